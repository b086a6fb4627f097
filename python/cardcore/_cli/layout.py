"""Draws the zones of a patience where their spots put them."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from cardcore._cli.phrases import phrases
from cardcore.schema import ViewDict, ZoneDict
from cardcore.words import Language

# Characters to a card's width, which leaves whole ones to half a card.
_WIDTH = 6
_FANNED = 3


class _Stack(NamedTuple):
    """What lies at one spot: lines of text, from the bottom card down the screen."""

    layer: int
    y: float
    x: int
    lines: list[str]


def draw_layout(seen: ViewDict, words: Language) -> list[str]:
    """Layers that would hide each other are drawn apart, the top one first."""
    zones = {zone["name"]: zone for zone in seen["zones"]}
    under = {spot["after"] for zone in zones.values() if (spot := zone["spot"])}
    stacks = []
    for zone in zones.values():
        if (spot := zone["spot"]) and zone["name"] not in under:
            below = _lines(zones[spot["after"]], words) if spot["after"] else []
            lines = _caption(zone) + ([*below, *_lines(zone, words)] or [_gap(zone)])
            stacks.append(_Stack(spot["layer"], spot["y"], round(spot["x"] * _WIDTH), lines))
    if not any(_collide(*pair) for pair in itertools.combinations(stacks, 2)):
        return _canvas(stacks)
    lines = []
    for layer in sorted({stack.layer for stack in stacks}, reverse=True):
        own = [stack for stack in stacks if stack.layer == layer]
        if any(stack.lines != [" ·"] for stack in own):
            lines += [phrases(words.code)["layer"].format(layer + 1), *_canvas(own)]
    return lines


def _caption(zone: ZoneDict) -> list[str]:
    """Moves name a column by its number."""
    return [f"{zone['name'].split()[-1]:>2}"] if zone["kind"] == "column" else []


def _gap(zone: ZoneDict) -> str:
    return " ·" if zone["kind"] == "place" else "[ ]"


def _lines(zone: ZoneDict, words: Language) -> list[str]:
    spread = zone["spot"]["spread"] if zone["spot"] else "stack"
    form = "{:>3}" if zone["face_up"] else "({})"
    cards = [form.format(words.short(card)) for card in reversed(zone["cards"])]
    if spread == "down":
        return cards or ["░░░"] * zone["count"]
    if not zone["face_up"] or zone["kind"] == "discard":
        return [f"[{zone['count']}]"] if zone["count"] else []
    return [" ".join(cards[-_FANNED if spread == "right" else -1 :])] if cards else []


def _collide(one: _Stack, other: _Stack) -> bool:
    return one.layer != other.layer and one.y == other.y and abs(one.x - other.x) < _WIDTH


def _canvas(stacks: list[_Stack]) -> list[str]:
    """A band of lines for each height at which something lies."""
    lines = []
    for _, group in itertools.groupby(sorted(stacks, key=lambda it: (it.y, it.x)), lambda it: it.y):
        band = list(group)
        height = max(len(stack.lines) for stack in band)
        lines += [""] * (height > 1)
        for depth in range(height):
            line = ""
            for stack in band:
                if depth < len(stack.lines):
                    line = f"{line} ".ljust(stack.x + 2) + stack.lines[depth]
            lines.append(line)
    return lines
