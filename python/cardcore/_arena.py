"""One bot against another, on duplicate deals."""

from __future__ import annotations

import functools
import math
import os
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from cardcore._chunks import carry_out
from cardcore._errors import OptionError
from cardcore._game import Game
from cardcore._lineup import checked_bot
from cardcore._matches import Match
from cardcore._simulate import (
    checked_deals,
    checked_game,
    checked_threads,
    counted_endings,
    play,
    playing,
    runs_layout,
)
from cardcore._work import Columns, Job, Layout, blank
from cardcore.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

# Payoffs are fractions such as 1/3, so a tie with their mean is not exact.
_DIGITS = 12

# One side's payoff, the mean of the other seats', and the ending.
SIDE_LAYOUT: Layout = [("f8", ()), ("f8", ()), ("u1", ())]


@dataclass(frozen=True)
class ArenaResult:
    """How a bot did.

    `mean` is its payoff per deal, and `interval` the 95% interval of that, as (low, high).
    `win_rate` is the share of `games` in which its payoff was above the other sides' mean, with a
    draw counting half. Each of the `deals` makes one game for each side. `endings` counts the
    games by how they ended. `seed` repeats the run.

    In a game of one seat, `win_rate` is the share of the deals that the bot won.
    """

    mean: float
    interval: tuple[float, float]
    win_rate: float
    win_rate_interval: tuple[float, float]
    deals: int
    games: int
    endings: dict[str, int]
    seed: int = field(default=0, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The result, ready for `json.dumps`. An interval's unknown ends are None."""
        return json_ready(asdict(self))

    def __str__(self) -> str:
        (low, high), (least, most) = self.interval, self.win_rate_interval
        return (
            f"payoff {self.mean:+.3f} a game (95%: {low:+.3f} to {high:+.3f}), "
            f"won {self.win_rate:.1%} (95%: {least:.1%} to {most:.1%}) of {self.games:,} games"
        )


def arena(
    game: Game | Match,
    bot: Bot,
    opponent: Bot | None = None,
    deals: int = 1000,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = False,
) -> ArenaResult:
    """Measure `bot`, in one seat or side, against `opponent` in all the others.

    Each deal is replayed with the bot on every side, so the luck of the cards cancels. The other
    arguments are as for `simulate`; with a `Match`, `deals` counts whole matches.

    A game of one seat needs no `opponent`, and makes no use of one.
    """
    game, bot = checked_game(game), checked_bot(bot)
    if opponent is None and game.players > 1:
        raise OptionError(
            "This game needs an opponent: an object with a choose(view) method, such as "
            "bots.Random()."
        )
    opponent = bot if opponent is None else checked_bot(opponent)
    deals, threads = checked_deals(deals), checked_threads(threads, executor)
    sides = game.sides
    lineups = [seated(game, side, bot, opponent) for side in sides]

    def job(series: int, numbers: range, seed: int) -> Job:
        lineup, side = lineups[series], sides[series]
        return functools.partial(play_side, game, lineup, side, seed, numbers, threads)

    bots = {"bot": bot} | ({"opponent": opponent} if game.players > 1 else {})
    work = playing("arena", game, bots, lineups, deals, threads, SIDE_LAYOUT, job)
    (own, others, endings), seed = carry_out(work, seed, executor, checkpoint, progress)
    own, others = own.reshape(-1, deals), others.reshape(-1, deals)
    # The replays of a deal share its cards, so a deal is the unit of the interval.
    by_deal = own.mean(axis=0).round(_DIGITS) + 0.0
    # A patience pays 1 or 0, and may be won so seldom that the spread says nothing.
    mean, interval = (mean_and_interval if game.players > 1 else share_and_interval)(by_deal)
    win_rate, win_interval = share_and_interval(wins(game, own, others).mean(axis=0))
    return ArenaResult(
        mean, interval, win_rate, win_interval, deals, own.size, counted_endings(endings), seed
    )


def seated(game: Game | Match, side: list[int], bot: Bot, opponent: Bot) -> list[Bot]:
    return [bot if seat in side else opponent for seat in range(game.players)]


def play_side(
    game: Game | Match,
    lineup: list[Bot],
    side: list[int],
    seed: int,
    numbers: range,
    threads: int,
    results: Columns,
) -> None:
    """Plays the numbered deals into the columns of `SIDE_LAYOUT`."""
    import numpy as np

    _, payoffs, _, endings = runs = blank(runs_layout(game), len(numbers))
    play(game, lineup, seed, numbers, threads, runs)
    results[0][:] = payoffs[:, side].mean(axis=1)
    results[1][:] = np.delete(payoffs, side, axis=1).mean(axis=1) if game.players > 1 else 0
    results[2][:] = endings


def beats(payoffs: NDArray[np.float64], others: NDArray[np.float64]) -> NDArray[np.float64]:
    """1 where the first is higher, 0 where it is lower, and a half for a tie."""
    import numpy as np

    return np.asarray((np.sign((payoffs - others).round(_DIGITS)) + 1) / 2)


def wins(
    game: Game | Match, own: NDArray[np.float64], others: NDArray[np.float64]
) -> NDArray[np.float64]:
    # A patience that pays nothing is lost, not drawn.
    return beats(own, others) if game.players > 1 else (own > 0).astype(float)


def share_and_interval(shares: NDArray[np.float64]) -> tuple[float, tuple[float, float]]:
    """The mean of numbers from 0 to 1, and its 95% interval."""
    import numpy as np

    # Two more wins and losses (Agresti and Coull) keep a clean sweep from passing for certainty.
    _, (least, most) = mean_and_interval(np.append(shares, [0, 0, 1, 1]))
    share = float(shares.mean())
    return share, (max(min(least, share), 0.0), min(max(most, share), 1.0))


def json_ready(fields: dict[str, Any]) -> dict[str, Any]:
    """Intervals become lists, with None for an end that is unknown."""
    return {
        name: [end if math.isfinite(end) else None for end in value]
        if isinstance(value, tuple)
        else value
        for name, value in fields.items()
    }


def mean_and_interval(samples: NDArray[np.float64]) -> tuple[float, tuple[float, float]]:
    """The mean, and its 95% interval by Student's t. One sample bounds nothing."""
    mean, freedom = float(samples.mean()), len(samples) - 1
    if freedom == 0:
        return mean, (-math.inf, math.inf)
    margin = t_quantile(freedom) * float(samples.std(ddof=1)) / math.sqrt(len(samples))
    if samples.min() == samples.max():
        # All alike shows only that the opposite result is rare.
        margin = 2 * abs(mean) * (1 - 0.05 ** (1 / len(samples)))
    return mean, (mean - margin, mean + margin)


def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t: tabulated up to 4, then by its series about the normal."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.959964 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.55585 / freedom**3
