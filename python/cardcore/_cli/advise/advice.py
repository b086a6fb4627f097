"""Ranked moves and odds, as lines of text."""

import math
import textwrap
from collections.abc import Sequence

import cardcore as cc
from cardcore._cli.advise.phrases import phrases
from cardcore._cli.drawing import aligned
from cardcore.words import Language

_MAX_MOVES = 6
_MIN_CARDS_WIDTH = 20


def draw_advice(analysis: cc.Analysis, words: Language, view: cc.View) -> list[str]:
    """The best moves, each with its mean payoff and its share of the search."""
    phrase = phrases(words.code)
    ranked = analysis.moves
    shown = [ranked[0], *(entry for entry in ranked[1:_MAX_MOVES] if entry.visits)]
    figures = [["", ""]] * (len(shown) + 1)
    if analysis.simulations:
        visits = sum(entry.visits for entry in ranked) or 1
        rows = ([f"{entry.value:+.2f}", f"{entry.visits / visits:.0%}"] for entry in shown)
        figures = [[phrase["value"], phrase["share"]], *rows]
    moves = [f"  {place}. {words.text(entry.move, view)}" for place, entry in enumerate(shown, 1)]
    lines = aligned(zip([phrase["advice"], *moves], aligned(figures, right=True), strict=True))
    why = f"  {words.text(ranked[0].move, view)} {words.advice(ranked[0])}."
    return [*lines, why] if analysis.simulations else lines


def draw_odds(view: cc.View, words: Language, names: Sequence[str], width: int) -> list[str]:
    """A column for each hidden place, and a row for each group of cards with the same odds."""
    phrase = phrases(words.code)
    columns = _hidden_places(view, words, names)
    groups: dict[tuple[str, ...], list[cc.Card]] = {}
    for card, chances in zip(view.game.deck, view.odds(), strict=True):
        shares = [chances[places].sum() for places in columns.values()]
        if any(shares):
            groups.setdefault(tuple(map(_percent, shares)), []).append(card)
    if not groups:
        return [phrase["all seen"]]
    rows = sorted(groups, key=lambda row: len(groups[row]))
    heading, *figures = aligned([[*columns], *rows], right=True)
    lines = [f"{heading}   {phrase['unseen']}"]
    indent = " " * (len(heading) + 3)
    for row, start in zip(rows, figures, strict=True):
        lines += textwrap.wrap(
            words.cards(groups[row]),
            max(width - 1, len(indent) + _MIN_CARDS_WIDTH),
            initial_indent=f"{start}   ",
            subsequent_indent=indent,
        )
    return lines


def _hidden_places(view: cc.View, words: Language, names: Sequence[str]) -> dict[str, list[int]]:
    """The zones to add up under each heading. A player's hidden zones share his name's column."""
    columns: dict[str, list[int]] = {}
    zones = enumerate(view.to_dict()["zones"])
    for place, zone in sorted(zones, key=lambda item: (item[1]["owner"] is None, item[1]["owner"])):
        if zone["count"] and not zone["visible"]:
            is_held = zone["owner"] is not None and zone["kind"] != "buried"
            heading = names[zone["owner"] or 0] if is_held else words.zone(zone["kind"])
            columns.setdefault(heading, []).append(place)
    return columns


def _percent(chance: float) -> str:
    """A chance is never rounded to 0% or 100%: those mean certainty."""
    if chance == 0 or math.isclose(chance, 1, rel_tol=1e-12):
        return "100%" if chance else "·"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded := f"{chance:.0%}", rounded)
