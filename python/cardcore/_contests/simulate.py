"""Many deals at once."""

from __future__ import annotations

import copy
import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardcore import _core
from cardcore._contests.playing import (
    checked_deals,
    contest_work,
    count_endings,
    move_limit_note,
    play,
    runs_layout,
)
from cardcore._core import State, View
from cardcore._errors import OptionError, of_kind
from cardcore._game import Game
from cardcore._lineup import lineup_of
from cardcore._match import Match
from cardcore._moves import AnyMove
from cardcore._public import public
from cardcore._work.chunks import run_work
from cardcore._work.fingerprint import fingerprint
from cardcore._work.rows import Job, allocate
from cardcore._work.threads import checked_threads
from cardcore.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray


@public
@dataclass(frozen=True, eq=False, repr=False)
class Runs:
    """The results of `simulate`, a row a deal.

    `scores` and `payoffs` have a column a seat. `lengths` counts the moves made in each deal.
    `seed` repeats the run.
    """

    scores: NDArray[np.int32]
    payoffs: NDArray[np.float64]
    lengths: NDArray[np.int32]
    _ending_codes: NDArray[np.uint8]
    seed: int

    @property
    def endings(self) -> dict[str, int]:
        """How many deals ended in each way that any did."""
        return count_endings(self._ending_codes)

    def __repr__(self) -> str:
        means = " ".join(f"{mean:+.3f}" for mean in self.payoffs.mean(axis=0))
        total = f"{len(self.payoffs):,} games, seed {self.seed}"
        return f"mean payoffs by seat {means} in {total}{move_limit_note(self.endings)}"


@public
def simulate(
    game: Game | Match | State | View,
    deals: int = 1000,
    bots: Bot | Sequence[Bot] | None = None,
    *,
    move: AnyMove | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = False,
) -> Runs:
    """Play many deals, with one bot in every seat, a bot for each seat, or at random for None.

    Built-in bots play in Rust on `threads` (None is all cores). If any bot is your own, the deals
    are played in order on the calling thread, or side by side if each has `choose_many`. An
    `executor` is given the deals in chunks, each with `threads` (None is then 1). A `seed` gives
    the same results however the work is split.

    Finished deals are kept in the file `checkpoint`, and the same call goes on from there.
    `progress` shows a bar on standard error.

    Given a `Match`, it plays that many whole matches with the same options, and `scores` are
    their totals. Given a `State`, it plays on from there, with new luck each time. Given a `View`,
    it does so in a newly sampled world each time. Each such playout starts with `move`, if given.
    """
    start = copy.copy(game) if isinstance(game, State | View) else None
    if isinstance(game, State | View):
        game = game.game
    elif move is not None:
        raise OptionError("move= is for playouts from a State or a View.")
    game = of_kind(game, Game | Match, "a Game, such as game('durak'), a Match, a State or a View")
    lineup = lineup_of(bots, game.players)
    deals = checked_deals(deals)
    threads = checked_threads(threads, executor)
    if executor is None and checkpoint is None and not progress:
        # A search may make thousands of small calls, so these skip the planning of a long run.
        seed = _core.seed_or_fresh(seed)
        scores, payoffs, lengths, endings = runs = allocate(runs_layout(game), deals)
        play(game, lineup, seed, range(deals), threads, runs, start, move)
        return Runs(scores, payoffs, lengths, endings, seed)

    def job(_series: int, numbers: range, seed: int) -> Job:
        return functools.partial(
            play, game, lineup, seed, numbers, threads, start=start, opening=move
        )

    def origin() -> dict[str, str]:
        text = start.to_json() if isinstance(start, State) else start and start.key().hex()
        return {"position": f"{fingerprint(text)} {move}"} if text else {}

    seated = {f"seat {seat}": bot for seat, bot in enumerate(lineup)}
    work = contest_work(
        "simulate", game, seated, [lineup], deals, threads, runs_layout(game), job, origin
    )
    (scores, payoffs, lengths, endings), seed = run_work(work, seed, executor, checkpoint, progress)
    return Runs(scores, payoffs, lengths, endings, seed)
