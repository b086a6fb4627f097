"""Many deals at once."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._errors import CardcoreError, OptionError, shown
from cardcore._game import Game
from cardcore._lineup import is_built_in, lineup_of
from cardcore._matches import Match
from cardcore._matches.series import play_series
from cardcore.bots import Bot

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
    game: Game | Match,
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

    Given a `Match`, it plays that many whole matches with the same options, and `scores` are
    their totals.
    """
    game = checked_game(game)
    lineup = lineup_of(bots, game.players)
    deals = _core.whole_number(deals, "deals", 1, _MOST_DEALS)
    seed = _core.seed_or_fresh(seed)
    threads = checked_threads(threads, executor)
    if executor is None:
        return _play(game, lineup, seed, range(deals), threads)
    return _play_on(executor, game, lineup, seed, deals, threads)


def checked_game(value: object) -> Game | Match:
    if not isinstance(value, Game | Match):
        raise OptionError(
            f"Expected a Game, such as game('durak'), or a Match; not {shown(value)}."
        )
    return value


def checked_threads(threads: int | None, executor: object) -> int:
    """None is all cores, or one for each of an executor's tasks."""
    if threads is None:
        threads = _cores() if executor is None else 1
    return _core.whole_number(threads, "threads", 1, _core.MAX_THREADS)


def checked_executor(executor: Executor) -> Executor:
    if not callable(getattr(executor, "submit", None)):
        raise OptionError(f"executor must be a concurrent.futures.Executor, not {shown(executor)}.")
    return executor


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


def _play(game: Game | Match, lineup: list[Bot], seed: int, deals: range, threads: int) -> Runs:
    runs = _blank(len(deals), game.players)
    if isinstance(game, Match):
        runs._ending_codes[:] = _core.endings().index("played out")
        for row, result in enumerate(play_series(game, lineup, seed, deals, threads)):
            runs.scores[row], runs.payoffs[row], runs.lengths[row] = result
    else:
        players = [bot._native if is_built_in(bot) else bot.choose for bot in lineup]
        game._engine.play_batch(game, players, seed, deals.start, threads, *runs._columns())
    return runs


def _play_on(
    executor: Executor, game: Game | Match, lineup: list[Bot], seed: int, deals: int, threads: int
) -> Runs:
    checked_executor(executor)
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
