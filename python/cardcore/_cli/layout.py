"""Draws a patience's layout, with each zone at its `spot`."""

import itertools
from typing import NamedTuple

from cardcore._cli.phrases import phrases
from cardcore.schema import ViewDict, ZoneDict
from cardcore.words import Language

# Characters from one card to the next; the narrow pitch is for a layout wider than the screen.
_PITCH = 6
_NARROW_PITCH = 5
_MAX_CARDS_AT_FULL_PITCH = 12
_FANNED = 3
_GAP = "  ·"


class _Stack(NamedTuple):
    """What lies at one spot: lines of text, from the bottom card down the screen."""

    layer: int
    y: float
    x: float
    lines: list[str]


def draw_layout(seen: ViewDict, words: Language) -> list[str]:
    """Layers that would hide each other are drawn apart, the top one first."""
    zones = {zone["name"]: zone for zone in seen["zones"] if zone["kind"] != "discard"}
    under = {spot["after"] for zone in zones.values() if (spot := zone["spot"])}
    marks = _marks(seen)
    stacks = []
    for name, zone in zones.items():
        if (spot := zone["spot"]) and name not in under:
            below = _lines(zones[spot["after"]], words) if spot["after"] else []
            lines = _caption(zone, words) + ([*below, *_lines(zone, words)] or [_gap(zone)])
            lines[-1] += marks.get(name, "")
            stacks.append(_Stack(spot["layer"], spot["y"], spot["x"], lines))
    stacks = _scale_to_columns(stacks)
    places = [spot for zone in zones.values() if zone["kind"] == "place" and (spot := zone["spot"])]
    layers, rows = {it["layer"] for it in places}, {(it["layer"], it["y"]) for it in places}
    if len(layers) in (1, len(rows)):
        return _canvas(stacks)
    lines = []
    for layer in sorted(layers, reverse=True):
        own = [stack for stack in stacks if stack.layer == layer]
        if any(stack.lines != [_GAP] for stack in own):
            lines += [phrases(words.code)["layer"].format(layer + 1), *_canvas(own)]
    return lines


def _marks(seen: ViewDict) -> dict[str, str]:
    """A star for each free card, or the apostrophe by which moves name the second of twins."""
    if "free" not in seen:
        return {}
    zones = {zone["name"]: zone["cards"] for zone in seen["zones"]}
    free = [*(f"place {number}" for number in seen["free"]), "turned", "waste"]
    tops = {name: zones[name][0] for name in free if zones.get(name)}
    first = {card: name for name, card in reversed(tops.items())}
    return {name: "*" if first[card] == name else "'" for name, card in tops.items()}


def _scale_to_columns(stacks: list[_Stack]) -> list[_Stack]:
    """Scales x so that neighbours are evenly spaced, whatever gap the layout leaves."""
    steps = (b.x - a.x for a, b in itertools.pairwise(sorted(stacks)) if a[:2] == b[:2])
    step = max(min(steps, default=1), 1)
    left = min(stack.x for stack in stacks)
    across = (max(stack.x for stack in stacks) - left) / step
    pitch = _PITCH if across < _MAX_CARDS_AT_FULL_PITCH else _NARROW_PITCH
    return [stack._replace(x=round((stack.x - left) / step * pitch + 0.1)) for stack in stacks]


def _caption(zone: ZoneDict, words: Language) -> list[str]:
    """Moves name a column by its number."""
    return [f"{words.zone(zone['name']).split()[-1]:>2}"] if zone["kind"] == "column" else []


def _gap(zone: ZoneDict) -> str:
    return _GAP if zone["kind"] == "place" else "[ ]"


def _lines(zone: ZoneDict, words: Language) -> list[str]:
    spread = zone["spot"]["spread"] if zone["spot"] else "stack"
    form = "{:>3}" if zone["face_up"] else "({})"
    cards = [form.format(words.short(card)) for card in reversed(zone["cards"])]
    if spread == "down":
        return cards or ["░░░"] * zone["count"]
    if not zone["face_up"]:
        return [f"[{zone['count']}]"] if zone["count"] else []
    return ["".join(cards[-_FANNED if spread == "right" else -1 :])] if cards else []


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
                    line = f"{line} ".ljust(int(stack.x) + 2) + stack.lines[depth]
            lines.append(line)
    return lines
