"""Many deals at once."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._chunks import carry_out
from cardcore._errors import OptionError, shown
from cardcore._game import Game
from cardcore._lineup import following, is_built_in, lineup_of, searches
from cardcore._matches import Match
from cardcore._matches.series import play_series
from cardcore._work import Columns, Job, Layout, Work
from cardcore.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

# The results of so many deals take a few gigabytes.
_MOST_DEALS = 100_000_000

# A worker's task, when Rust plays with no search, and otherwise.
_QUICK_DEALS_A_TASK = 250_000
_SLOW_DEALS_A_TASK = 32

# With fewer, the threads would spend much of a chunk waiting for its last deal.
_DEALS_A_THREAD = 8


@dataclass(frozen=True, eq=False)
class Runs:
    """The results of `simulate`, a row a deal.

    `scores` and `payoffs` have a column a seat. `lengths` counts each deal's moves. `seed`
    repeats the run.
    """

    scores: NDArray[np.int32]
    payoffs: NDArray[np.float64]
    lengths: NDArray[np.int32]
    _ending_codes: NDArray[np.uint8] = field(repr=False)
    seed: int

    @property
    def endings(self) -> dict[str, int]:
        """How many deals ended in each way that any did."""
        return counted_endings(self._ending_codes)


def simulate(
    game: Game | Match,
    deals: int = 1000,
    bots: Bot | Sequence[Bot] | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = False,
) -> Runs:
    """Play many deals, with one bot in every seat, a bot for each seat, or at random for None.

    Built-in bots play in Rust on `threads` (None is all cores). If any bot is your own, the deals
    are played in order on the calling thread. An `executor` is given the deals in chunks, each
    with `threads` (None is then 1). A `seed` gives the same results however the work is split.

    Finished deals are kept in the file `checkpoint`, and the same call goes on from there.
    `progress` shows a bar on standard error.

    Given a `Match`, it plays that many whole matches with the same options, and `scores` are
    their totals.
    """
    game = checked_game(game)
    lineup = lineup_of(bots, game.players)
    deals, threads = checked_deals(deals), checked_threads(threads, executor)

    def job(_series: int, numbers: range, seed: int) -> Job:
        return functools.partial(play, game, lineup, seed, numbers, threads)

    seated = {f"seat {seat}": bot for seat, bot in enumerate(lineup)}
    work = playing("simulate", game, seated, [lineup], deals, threads, runs_layout(game), job)
    (scores, payoffs, lengths, endings), seed = carry_out(
        work, seed, executor, checkpoint, progress
    )
    return Runs(scores, payoffs, lengths, endings, seed)


def playing(
    call: str,
    game: Game | Match,
    bots: dict[str, Bot],
    lineups: list[list[Bot]],
    deals: int,
    threads: int,
    layout: Layout,
    job: Callable[[int, range, int], Job],
) -> Work:
    """The work of playing the same deals with each lineup, made up of `bots`."""

    def identity() -> dict[str, Any]:
        from cardcore._identity import bot_identity, game_identity

        known = {name: bot_identity(bot) for name, bot in bots.items()}
        return {"call": call, **game_identity(game), "deals": deals, "bots": known}

    def fewest_rows(series: int) -> int:
        is_threaded = threads > 1 and all(map(is_built_in, lineups[series]))
        return _DEALS_A_THREAD * threads if is_threaded else 1

    is_quick = (
        isinstance(game, Game)
        and all(map(is_built_in, bots.values()))
        and not searches(bots.values())
    )
    rows_a_task = threads * (_QUICK_DEALS_A_TASK if is_quick else _SLOW_DEALS_A_TASK)
    return Work("Playing", layout, len(lineups), deals, job, identity, fewest_rows, rows_a_task)


def checked_deals(deals: int) -> int:
    return _core.whole_number(deals, "deals", 1, _MOST_DEALS)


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


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, _core.MAX_THREADS)


def counted_endings(codes: NDArray[np.uint8]) -> dict[str, int]:
    counts = (int((codes == code).sum()) for code in range(len(_core.endings())))
    return {name: count for name, count in zip(_core.endings(), counts, strict=True) if count}


def runs_layout(game: Game | Match) -> Layout:
    """The columns of `Runs`."""
    return [("i4", (game.players,)), ("f8", (game.players,)), ("i4", ()), ("u1", ())]


def play(
    game: Game | Match, lineup: list[Bot], seed: int, numbers: range, threads: int, runs: Columns
) -> None:
    """Plays the numbered deals or matches of a seeded series into the columns of `Runs`."""
    scores, payoffs, lengths, endings = runs
    if isinstance(game, Match):
        endings[:] = _core.endings().index("played out")
        for row, result in enumerate(play_series(game, lineup, seed, numbers, threads)):
            scores[row], payoffs[row], lengths[row] = result
    else:
        players = [
            bot._native if is_built_in(bot) else following(bot, seed).choose for bot in lineup
        ]
        game._engine.play_batch(game, players, seed, numbers.start, threads, *runs)
