"""Numbered deals, played by a lineup: the work under every contest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._contests.series import play_series
from cardcore._core import State, View
from cardcore._errors import of_kind
from cardcore._game import Game
from cardcore._guided import GuidedPolicy
from cardcore._lineup import (
    any_searcher,
    choose_together,
    is_built_in,
    is_ours,
    native_of,
    takes_batches,
    with_default_seed,
)
from cardcore._match import Match
from cardcore._moves import AnyMove
from cardcore._work.fingerprint import fingerprint
from cardcore._work.rows import Columns, Job, Layout, Work
from cardcore.bots import Bot, Random

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The results of so many deals take a few gigabytes.
_MAX_DEALS = 100_000_000

# A worker's task, when Rust plays with no search, and otherwise.
_QUICK_DEALS_PER_TASK = 250_000
_SLOW_DEALS_PER_TASK = 32

# So many random deals show how far the payoffs of a user's game range.
_TRIAL_DEALS = 100

# With fewer, the threads would spend much of a chunk waiting for its last deal.
_DEALS_PER_THREAD = 8

# So many deals go side by side for a bot that takes batches.
_DEALS_TOGETHER = 512


def contest_work(
    call: str,
    game: Game | Match,
    bots: dict[str, Bot],
    lineups: list[list[Bot]],
    deals: int,
    threads: int,
    layout: Layout,
    job: Callable[[int, range, int], Job],
    start: Callable[[], dict[str, str]] = dict,
) -> Work:
    """The work of playing the same deals with each lineup, made up of `bots`.

    `start()` tells a checkpoint of the position that they start from.
    """
    user_bots = {name: bot for name, bot in bots.items() if not is_built_in(bot)}

    def identity() -> dict[str, Any]:
        played = f"a match of {game.game.id}" if isinstance(game, Match) else game.id
        if rules := (game.game if isinstance(game, Match) else game)._info._class:
            played += f" with the code {fingerprint(rules)}"
        # A built-in bot is known by its settings. A user's bot has a fingerprint too.
        labels = {
            n: type(bot).__name__ if n in user_bots else _label(bot) for n, bot in bots.items()
        }
        return {
            "call": call,
            "game": played,
            "options": game.options,
            "deals": deals,
            "bots": labels,
        } | start()

    def series_user_bots(series: int) -> frozenset[str]:
        seated = set(map(id, lineups[series]))
        return frozenset(name for name, bot in user_bots.items() if id(bot) in seated)

    def min_chunk_rows(series: int) -> int:
        if is_batched(lineups[series]):
            return _DEALS_TOGETHER
        is_threaded = threads > 1 and all(map(is_built_in, lineups[series]))
        return _DEALS_PER_THREAD * threads if is_threaded else 1

    is_in_rust = isinstance(game, Game) and not game._info._class
    is_quick = is_in_rust and not user_bots and not any_searcher(bots.values())
    max_task_rows = threads * (_QUICK_DEALS_PER_TASK if is_quick else _SLOW_DEALS_PER_TASK)
    if any(map(is_batched, lineups)):
        max_task_rows = max(max_task_rows, _DEALS_TOGETHER)
    return Work(
        "Playing",
        layout,
        len(lineups),
        deals,
        job,
        identity,
        min_chunk_rows,
        max_task_rows,
        user_bots,
        series_user_bots,
    )


def _label(bot: Bot) -> str:
    learned = getattr(bot, "evaluator", None) or getattr(bot, "weights", None)
    return repr(bot) if learned is None else f"{bot!r} with {learned!r}"


def is_batched(lineup: list[Bot]) -> bool:
    """A bot that takes one view at a time may remember the deal, so its deals must go in order."""
    in_python = [bot for bot in lineup if not is_built_in(bot)]
    return bool(in_python) and all(map(takes_batches, in_python))


def checked_deals(deals: int) -> int:
    return _core.whole_number(deals, "deals", 1, _MAX_DEALS)


def checked_game(value: Game | Match) -> Game | Match:
    return of_kind(value, Game | Match, "a Game, such as game('durak'), or a Match")


def count_endings(codes: NDArray[np.uint8]) -> dict[str, int]:
    counts = (int((codes == code).sum()) for code in range(len(_core.endings())))
    return {name: count for name, count in zip(_core.endings(), counts, strict=True) if count}


def move_limit_note(endings: dict[str, int]) -> str:
    """A line for a printed result, if any of its games were cut short."""
    count = endings.get("move limit", 0)
    games = sum(endings.values())
    return f"\n{count:,} of {games:,} games hit the move limit" if count else ""


def payoff_bounds(game: Game | Match, *seen: NDArray[np.float64]) -> tuple[float, float]:
    """A user's game states none, so they are the extremes of those `seen` and of random play."""
    if isinstance(game, Match):
        return -1 if game.players > 1 else 0, 1
    if game._info._payoff_bounds:
        return game._info._payoff_bounds(game._info._settings(game.options) | game.options)
    import numpy as np

    runs = [np.zeros((_TRIAL_DEALS, *shape), kind) for kind, shape in runs_layout(game)]
    play(game, [Random()] * game.players, 0, range(_TRIAL_DEALS), 1, runs)
    paid = np.concatenate([each.ravel() for each in (runs[1], *seen)])
    return float(min(paid.min(), 0)), float(max(paid.max(), 1))


def runs_layout(game: Game | Match) -> Layout:
    """The columns of `Runs`."""
    return [("i4", (game.players,)), ("f8", (game.players,)), ("i4", ()), ("u1", ())]


def play(
    game: Game | Match,
    lineup: list[Bot],
    seed: int,
    numbers: range,
    threads: int,
    runs: Columns,
    start: State | View | None = None,
    opening: AnyMove | None = None,
) -> None:
    """Plays the numbered deals or matches of a seeded series into the columns of `Runs`."""
    native = [native_of(bot) for bot in lineup]
    in_python = [bot for bot, own in zip(lineup, native, strict=True) if own is None]
    together = _DEALS_TOGETHER if in_python and is_batched(in_python) else 1
    if isinstance(game, Match):
        scores, payoffs, lengths, endings = runs
        for row, result in enumerate(play_series(game, lineup, seed, numbers, threads, together)):
            scores[row], payoffs[row], lengths[row], ending = result
            endings[row] = _core.endings().index(ending)
        return
    choosers = {id(bot): _chooser(bot, seed, start is not None) for bot in in_python}
    players = native, [choosers.get(id(bot)) for bot in lineup], together
    series = seed, numbers.start, threads
    _core.play_batch(game._engine, game, start, opening, *players, *series, tuple(runs))


def _chooser(bot: Bot, seed: int, views_recur: bool) -> Callable[[list[View], list[int]], object]:
    """A seeded bot repeats itself in a view, so where views recur, ours get a seed for each."""
    seeded = with_default_seed(bot, seed)
    if not views_recur or not is_ours(bot):
        return lambda views, _: choose_together(seeded, views)
    if isinstance(player := bot._player, GuidedPolicy):
        own = player.seed or 0
        return lambda views, seeds: player.choose_together(views, [it ^ own for it in seeds])
    return lambda views, seeds: [with_default_seed(bot, seeds[0]).choose(views[0])]
