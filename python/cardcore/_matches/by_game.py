"""Which scorer keeps the sheet of which game."""

from __future__ import annotations

from collections.abc import Callable

from cardcore._catalog.options import Resolved
from cardcore._matches import alone, carried, joker, losses, points
from cardcore._matches.scorer import Scorer


def _bridge(options: Resolved) -> Scorer:
    # cardcore.bridge is built on this package.
    from cardcore.bridge._match import Rubbers

    return Rubbers(options)


_SCORERS: dict[str, Callable[[Resolved], Scorer]] = {
    "durak": losses.Durak,
    **dict.fromkeys(("flocked", "king", "millers", "bulk", "chukhny", "gypsy"), losses.Losses),
    **dict.fromkeys(("onlookers", "eroshki", "fofany"), losses.Losses),
    **dict.fromkeys(("drunkard", "pig"), losses.Wins),
    "giveaway": losses.Giveaway,
    "butterfly": points.Butterfly,
    "your_trumps": losses.your_trumps,
    "bridge": _bridge,
    "hearts": points.Hearts,
    "joker": joker.Joker,
    "goat": points.Goat,
    "kings": carried.Kings,
    "socks": carried.Socks,
    "three_leaves": points.ThreeLeaves,
    **dict.fromkeys(("klondike", "spider", "double_pyramid", "mahjong"), alone.Alone),
}


def scorer_of(game: str, options: Resolved) -> Scorer:
    """In a game that is not listed, the scores simply add up."""
    return _SCORERS.get(game, Scorer)(options)
