"""Many deals at once."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._errors import CardcoreError, OptionError, shown
from cardcore._game import Game, checked_game
from cardcore.bots import Bot, Random, _BuiltIn

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

# The results of so many deals take a few gigabytes.
_MOST_DEALS = 100_000_000

# An executor is given at most so many tasks.
_CHUNKS = 64


@dataclass(frozen=True, eq=False)
class Runs:
    """The results of `simulate`, a row a deal.

    `scores` and `payoffs` have a column a seat. `lengths` counts each deal's moves.
    """

    scores: NDArray[np.int32]
    payoffs: NDArray[np.float64]
    lengths: NDArray[np.int32]
    _ending_codes: NDArray[np.uint8] = field(repr=False)

    @property
    def endings(self) -> dict[str, int]:
        """How many deals ended in each way that any did."""
        counts = (int((self._ending_codes == code).sum()) for code in range(len(_core.endings())))
        return {name: count for name, count in zip(_core.endings(), counts, strict=True) if count}

    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.scores, self.payoffs, self.lengths, self._ending_codes


def simulate(
    game: Game,
    deals: int = 1000,
    bots: Bot | Sequence[Bot] | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Runs:
    """Play many deals, with one bot in every seat, a bot for each seat, or at random for None.

    Built-in bots play in Rust on `threads` (None is all cores). If any bot is your own, the deals
    are played in order on the calling thread. An `executor` is given the deals in chunks, each
    with `threads` (None is then 1). A `seed` gives the same results however the work is split.
    """
    game = checked_game(game)
    lineup = _lineup(bots, game.players)
    deals = _core.whole_number(deals, "deals", 1, _MOST_DEALS)
    seed = _core.seed_or_fresh(seed)
    if threads is None:
        threads = _cores() if executor is None else 1
    threads = _core.whole_number(threads, "threads", 1, _core.MAX_THREADS)
    if executor is None:
        return _play(game, lineup, seed, range(deals), threads)
    return _play_on(executor, game, lineup, seed, deals, threads)


def checked_bot(value: object) -> Bot:
    if isinstance(value, type):
        raise OptionError(f"{value.__name__} is a class; a bot is made by {value.__name__}().")
    if not isinstance(value, Bot) or not callable(value.choose):
        raise OptionError(f"A bot is an object with a choose(view) method, not {shown(value)}.")
    return value


def _lineup(bots: object, players: int) -> list[Bot]:
    if isinstance(bots, Bot | str) or not isinstance(bots, Sequence):
        return [Random() if bots is None else checked_bot(bots)] * players
    if len(bots) != players:
        raise OptionError(f"The game has {players} seats, and there are {len(bots)} bots.")
    return [checked_bot(bot) for bot in bots]


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, _core.MAX_THREADS)


def _blank(deals: int, players: int) -> Runs:
    import numpy as np

    try:
        return Runs(
            np.empty((deals, players), np.int32),
            np.empty((deals, players), np.float64),
            np.empty(deals, np.int32),
            np.empty(deals, np.uint8),
        )
    except MemoryError:
        raise CardcoreError(f"There is no memory for the results of {deals:,} deals.") from None


def _play(game: Game, lineup: list[Bot], seed: int, deals: range, threads: int) -> Runs:
    runs = _blank(len(deals), game.players)
    # A subclass with a `choose` of its own is a guest like any other.
    players = [
        bot._native
        if isinstance(bot, _BuiltIn) and type(bot).choose is _BuiltIn.choose
        else bot.choose
        for bot in lineup
    ]
    game._engine.play_batch(game, players, seed, deals.start, threads, *runs._columns())
    return runs


def _play_on(
    executor: Executor, game: Game, lineup: list[Bot], seed: int, deals: int, threads: int
) -> Runs:
    if not callable(getattr(executor, "submit", None)):
        raise OptionError(f"executor must be a concurrent.futures.Executor, not {shown(executor)}.")
    runs = _blank(deals, game.players)
    size = -(-deals // _CHUNKS)
    chunks = [range(start, min(start + size, deals)) for start in range(0, deals, size)]
    futures = [executor.submit(_play, game, lineup, seed, chunk, threads) for chunk in chunks]
    try:
        for chunk, future in zip(chunks, futures, strict=True):
            for whole, part in zip(runs._columns(), future.result()._columns(), strict=True):
                whole[chunk.start : chunk.stop] = part
    finally:
        for future in futures:
            future.cancel()
    return runs
