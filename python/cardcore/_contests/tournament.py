"""All against all, on duplicate deals."""

from __future__ import annotations

import functools
import itertools
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from cardcore._columns import aligned
from cardcore._contests.entrant import entrant
from cardcore._contests.intervals import interval_text, json_ready, mean_and_interval
from cardcore._contests.playing import (
    checked_deals,
    checked_game,
    contest_work,
    count_endings,
    move_limit_note,
    payoff_bounds,
)
from cardcore._contests.sides import SIDE_LAYOUT, beats, play_side, seated, wins
from cardcore._errors import OptionError, nearest, shown
from cardcore._game import Game
from cardcore._lineup import checked_bot, is_built_in, with_default_seed
from cardcore._match import Match
from cardcore._public import public
from cardcore._work.chunks import run_work
from cardcore._work.rows import Job
from cardcore._work.threads import checked_threads
from cardcore.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

# A bot's name, and that of its opponent in all the other seats.
_Pair: TypeAlias = tuple[str, str]
_ByPair: TypeAlias = "dict[_Pair, NDArray[np.float64]]"

_MAX_BOTS = 200


@public
@dataclass(frozen=True)
class Rating:
    """One bot's row of a tournament. Each interval is a 95% one, as (low, high).

    `rating` is on the Elo scale, and the field's average is 0. `score` is the share of the
    duplicate deals in which it was paid more than its rival, with a tie counting half. `mean` and
    `win_rate` are as in `arena`, over all its `games`. Bots with the same score share a `rank`.
    """

    rank: int
    name: str
    rating: float
    interval: tuple[float, float]
    score: float
    score_interval: tuple[float, float]
    mean: float
    mean_interval: tuple[float, float]
    win_rate: float
    games: int


@public
@dataclass(frozen=True)
class HeadToHead:
    """How `bot` did against `opponent`: its `score`, and how much more it was paid a game."""

    bot: str
    opponent: str
    score: float
    score_interval: tuple[float, float]
    lead: float
    lead_interval: tuple[float, float]


@public
@dataclass(frozen=True, repr=False)
class TournamentResult:
    """The `ratings` by name, best first. It prints as a table.

    `pairs` has every two bots, both ways round. `endings` counts the `games` by how they ended,
    and `seed` repeats the run.
    """

    ratings: dict[str, Rating]
    pairs: dict[tuple[str, str], HeadToHead]
    deals: int
    games: int
    endings: dict[str, int]
    seed: int = field(compare=False)

    def __getitem__(self, name: str) -> Rating:
        if not isinstance(name, str) or name not in self.ratings:
            raise OptionError(f"No bot is named {shown(name)}. {nearest(str(name), self.ratings)}")
        return self.ratings[name]

    def __iter__(self) -> Iterator[Rating]:
        return iter(self.ratings.values())

    def __len__(self) -> int:
        return len(self.ratings)

    def to_records(self) -> list[dict[str, Any]]:
        """A flat dict for each bot, best first, for a data frame, `csv` or `json`.

        An interval is two columns, such as `rating_low` and `rating_high`; an unknown end is None.
        """
        records = []
        for row in self:
            record: dict[str, Any] = {}
            for name, value in json_ready(asdict(row)).items():
                if isinstance(value, list):
                    figure = "rating" if name == "interval" else name.removesuffix("_interval")
                    record[f"{figure}_low"], record[f"{figure}_high"] = value
                else:
                    record[name] = value
            records.append(record)
        return records

    def to_dict(self) -> dict[str, Any]:
        """The whole result, ready for `json.dumps`."""
        return {
            "ratings": self.to_records(),
            "pairs": [json_ready(asdict(pair)) for pair in self.pairs.values()],
            "deals": self.deals,
            "games": self.games,
            "endings": dict(self.endings),
            "seed": self.seed,
        }

    def __str__(self) -> str:
        rows = [["", "bot", "rating", "95% interval", "score", "payoff", "won"]]
        for row in self:
            interval = interval_text(row.interval, "+.{}f", 0)
            figures = [f"{row.score:.1%}", f"{row.mean:+.3f}", f"{row.win_rate:.1%}"]
            rows.append([str(row.rank), row.name, f"{row.rating:+.0f}", interval, *figures])
        total = f"{self.games:,} games on {self.deals:,} deals, seed {self.seed}"
        return f"{aligned(rows, left=[1])}\n{total}{move_limit_note(self.endings)}"

    __repr__ = __str__


@public
def tournament(
    game: Game | Match,
    bots: Mapping[str, Bot],
    deals: int = 1000,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
) -> TournamentResult:
    """Rate the named `bots`: each meets every other as in `arena`, and all on the same deals.

    In a game of one seat, each bot plays every deal once. One of your bots that raises or plays
    illegally stops the run with a `BotError`. The progress bar is shown by default if standard
    error is a terminal. The other arguments are as for `simulate`.
    """
    game = checked_game(game)
    bots = _checked_field(bots)
    deals = checked_deals(deals)
    threads = checked_threads(threads, executor)
    if progress is None:
        progress = sys.stderr is not None and sys.stderr.isatty()
    pairs = _pairs_to_play(game, list(bots))
    tables = list(itertools.product(pairs, game.sides))

    def job(series: int, numbers: range, seed: int) -> Job:
        pair, side = tables[series]
        bot, opponent = (
            bots[name]
            if is_built_in(bots[name])
            else entrant(name, with_default_seed(bots[name], seed), seed)
            for name in pair
        )
        lineup = seated(game, side, bot, opponent)
        return functools.partial(play_side, game, lineup, side, seed, numbers, threads)

    lineups = [seated(game, side, bots[one], bots[other]) for (one, other), side in tables]
    work = contest_work("tournament", game, bots, lineups, deals, threads, SIDE_LAYOUT, job)
    (own, others, endings), seed = run_work(work, seed, executor, checkpoint, progress)
    shape = (len(pairs), -1, deals)
    paid, won = _by_pair(game, list(bots), pairs, own.reshape(shape), others.reshape(shape))
    least, most = bounds = payoff_bounds(game, own, others)
    rows = _rows(game, list(bots), paid, won, bounds)
    meetings = {
        (one, other): _head_to_head(one, other, paid, most - least)
        for one, other in itertools.permutations(rows, 2)
    }
    return TournamentResult(rows, meetings, deals, len(own), count_endings(endings), seed)


def _checked_field(bots: object) -> dict[str, Bot]:
    """Sorted by name, so that the order in which they were given changes nothing."""
    if not isinstance(bots, Mapping):
        raise OptionError(
            f"A tournament takes bots by name, as in {{'a': bot, 'b': other}}; not {shown(bots)}."
        )
    if not 2 <= len(bots) <= _MAX_BOTS:
        raise OptionError(f"A tournament needs 2 to {_MAX_BOTS} bots, not {len(bots)}.")
    for name, bot in bots.items():
        if not isinstance(name, str) or not name.strip() or name.splitlines() != [name]:
            raise OptionError(f"A bot's name must be one line of text, not {shown(name)}.")
        try:
            checked_bot(bot)
        except OptionError as error:
            raise OptionError(f"Bot {name!r} cannot play. {error}") from None
    return {name: bots[name] for name in sorted(bots)}


def _pairs_to_play(game: Game | Match, names: list[str]) -> list[_Pair]:
    if game.players == 1:
        return [(name, name) for name in names]
    # With two sides, the pair the other way round would be the very same games.
    arranged = itertools.combinations if len(game.sides) == 2 else itertools.permutations
    return [(one, other) for one, other in arranged(names, 2)]


def _by_pair(
    game: Game | Match,
    names: list[str],
    pairs: list[_Pair],
    own: NDArray[np.float64],
    others: NDArray[np.float64],
) -> tuple[_ByPair, _ByPair]:
    """Each bot's payoff and share of wins against each other one, by deal, over all the sides."""
    played = dict(zip(pairs, zip(own, others, strict=True), strict=True))
    paid, won = {}, {}
    for one, other in itertools.permutations(names, 2):
        pair = (one, other) if game.players > 1 else (one, one)
        ours, theirs = played[pair] if pair in played else played[other, one][::-1]
        paid[one, other] = ours.mean(axis=0)
        won[one, other] = wins(game, ours, theirs).mean(axis=0)
    return paid, won


def _rows(
    game: Game | Match, names: list[str], paid: _ByPair, won: _ByPair, bounds: tuple[float, float]
) -> dict[str, Rating]:
    import numpy as np

    from cardcore._contests.ratings import ratings

    met = {name: [(name, other) for other in names if other != name] for name in names}
    points = np.array(
        [sum(beats(paid[one, other], paid[other, one]) for one, other in met[n]) for n in names]
    )
    totals = points.sum(axis=1)
    rivals = len(names) - 1
    games = points.shape[1] * (rivals * len(game.sides) if game.players > 1 else 1)
    means = {name: np.mean([paid[pair] for pair in met[name]], axis=0) for name in names}
    rows = [
        Rating(
            1 + int((totals > own.sum()).sum()),
            name,
            *rating,
            *mean_and_interval(own / rivals),
            *mean_and_interval(means[name], bounds),
            float(np.mean([won[pair] for pair in met[name]])),
            games,
        )
        for name, own, rating in zip(names, points, ratings(points), strict=True)
    ]
    return {row.name: row for row in sorted(rows, key=lambda row: row.rank)}


def _head_to_head(one: str, other: str, paid: _ByPair, max_lead: float) -> HeadToHead:
    ours, theirs = paid[one, other], paid[other, one]
    lead = mean_and_interval(ours - theirs, (-max_lead, max_lead))
    return HeadToHead(one, other, *mean_and_interval(beats(ours, theirs)), *lead)
