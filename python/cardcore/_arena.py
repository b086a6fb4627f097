"""One bot against another, on duplicate deals."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._game import Game
from cardcore._lineup import checked_bot
from cardcore._matches import Match
from cardcore._simulate import checked_game, simulate
from cardcore.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

# Payoffs are fractions such as 1/3, so a tie with their mean is not exact.
_DIGITS = 12


@dataclass(frozen=True)
class ArenaResult:
    """How a bot did.

    `mean` is its payoff per deal, and `interval` the 95% interval of that, as (low, high).
    `win_rate` is the share of `games` in which its payoff was above the other sides' mean, with a
    draw counting half. Each of the `deals` makes one game for each side. `endings` counts the
    games by how they ended.
    """

    mean: float
    interval: tuple[float, float]
    win_rate: float
    win_rate_interval: tuple[float, float]
    deals: int
    games: int
    endings: dict[str, int]

    def to_dict(self) -> dict[str, Any]:
        """The result, ready for `json.dumps`. An interval's unknown ends are None."""
        return {
            name: [end if math.isfinite(end) else None for end in value]
            if isinstance(value, tuple)
            else value
            for name, value in asdict(self).items()
        }

    def __str__(self) -> str:
        (low, high), (least, most) = self.interval, self.win_rate_interval
        return (
            f"payoff {self.mean:+.3f} a game (95%: {low:+.3f} to {high:+.3f}), "
            f"won {self.win_rate:.1%} (95%: {least:.1%} to {most:.1%}) of {self.games:,} games"
        )


def arena(
    game: Game | Match,
    bot: Bot,
    opponent: Bot,
    deals: int = 1000,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
) -> ArenaResult:
    """Measure `bot`, in one seat or side, against `opponent` in all the others.

    Each deal is replayed with the bot on every side, so the luck of the cards cancels. The other
    arguments are as for `simulate`; with a `Match`, `deals` counts whole matches.
    """
    import numpy as np

    game, bot, opponent = checked_game(game), checked_bot(bot), checked_bot(opponent)
    seed = _core.seed_or_fresh(seed)
    payoffs, wins = [], []
    endings: dict[str, int] = {}
    for side in game.sides:
        lineup = [bot if seat in side else opponent for seat in range(game.players)]
        runs = simulate(game, deals, lineup, seed=seed, threads=threads, executor=executor)
        own = runs.payoffs[:, side].mean(axis=1)
        lead = own - np.delete(runs.payoffs, side, axis=1).mean(axis=1)
        payoffs.append(own)
        wins.append(np.where(lead.round(_DIGITS) == 0, 0.5, lead > 0))
        for ending, count in runs.endings.items():
            endings[ending] = endings.get(ending, 0) + count
    # The replays of a deal share its cards, so a deal is the unit of the interval.
    by_deal = np.mean(payoffs, axis=0).round(_DIGITS) + 0.0
    mean, interval = mean_and_interval(by_deal)
    shares = np.mean(wins, axis=0)
    # Two more wins and losses (Agresti and Coull) keep a clean sweep from passing for certainty.
    _, (least, most) = mean_and_interval(np.append(shares, [0, 0, 1, 1]))
    win_rate, played = float(shares.mean()), len(shares)
    win_interval = (max(min(least, win_rate), 0.0), min(max(most, win_rate), 1.0))
    return ArenaResult(mean, interval, win_rate, win_interval, played, played * len(wins), endings)


def mean_and_interval(samples: NDArray[np.float64]) -> tuple[float, tuple[float, float]]:
    """The mean, and its 95% interval by Student's t. One sample bounds nothing."""
    mean, freedom = float(samples.mean()), len(samples) - 1
    if freedom == 0:
        return mean, (-math.inf, math.inf)
    margin = _t_quantile(freedom) * float(samples.std(ddof=1)) / math.sqrt(len(samples))
    if samples.min() == samples.max():
        # All alike shows only that the opposite result is rare.
        margin = 2 * abs(mean) * (1 - 0.05 ** (1 / len(samples)))
    return mean, (mean - margin, mean + margin)


def _t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t: tabulated up to 4, then by its series about the normal."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.959964 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.55585 / freedom**3
