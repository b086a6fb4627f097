"""A table with seats around it: any game whose zones have no spots of their own."""

import math
from typing import NamedTuple

from cardcore.pictures._canvas import FAINT, Canvas, Shown, fitted, text_width
from cardcore.pictures._captions import Captions
from cardcore.pictures._felt import FELT, INNER_FELT, draw_heading
from cardcore.pictures._middle import Middle
from cardcore.pictures._plates import draw_plate, notes_on, seat_names
from cardcore.pictures._scene import HELD, Scene, Zone

_WIDTH = 1120
_SIDE = 290
_ROW = 176
_TOP = 62
_MAX_ON_TOP = 4


class _Chair(NamedTuple):
    """The middle of a seat's cards, the width that they may take, and their size."""

    x: float
    y: float
    room: float
    scale: float


def draw(scene: Scene, captions: Captions, nearest: int) -> str:
    """The seat `nearest` is at the bottom, and the others follow clockwise."""
    names = seat_names(scene, captions)
    others = len(names) - 1
    a_side = 0 if others < 3 else max(1, math.ceil((others - _MAX_ON_TOP) / 2))
    band = max(a_side * _ROW, 250)
    top, bottom = _TOP + _ROW, _TOP + _ROW + band
    height = bottom + 232
    chairs = _chairs(others - 2 * a_side, a_side, top, band)
    chairs = chairs[-nearest:] + chairs[:-nearest]

    canvas = Canvas(captions.language)
    inset = _SIDE + 4 if a_side else 220
    canvas.box(inset, top, _WIDTH - 2 * inset, band, INNER_FELT, 70)
    draw_heading(canvas, scene, captions, _WIDTH)
    for seat, chair in enumerate(chairs):
        _draw_name(canvas, scene, captions, seat, names[seat], chair, seat == nearest)
        _draw_holdings(canvas, scene, captions, scene.owned_by(seat), chair)
    middle = Middle(canvas, scene, captions, names, nearest)
    middle.draw_play(_WIDTH / 2, top + band / 2, _WIDTH - 2 * inset - 40)
    level = bottom + 100 if a_side else top + band / 2 - 8
    middle.draw_stock(84, level)
    middle.draw_side_pile("discard", _WIDTH - 84, level)
    if others - 2 * a_side == 1:
        middle.draw_last_trick(_WIDTH - 130, _TOP + 76)
    return canvas.finish(captions.words.title(scene.game), _WIDTH, height, FELT)


def _chairs(on_top: int, a_side: int, top: float, band: float) -> list[_Chair]:
    """Clockwise from the bottom."""
    levels = [top + band * (row + 0.5) / a_side + 24 for row in range(a_side)]
    each = (_WIDTH - 20) / max(on_top, 1)
    return [
        _Chair(_WIDTH / 2, top + band + 92, 690, 1),
        *(_Chair(_SIDE / 2 + 4, y, _SIDE - 24, 0.7) for y in reversed(levels)),
        *(
            _Chair(10 + each * (place + 0.5), _TOP + 108, min(each - 20, 580), 0.76)
            for place in range(on_top)
        ),
        *(_Chair(_WIDTH - _SIDE / 2 - 4, y, _SIDE - 24, 0.7) for y in levels),
    ]


def _draw_name(
    canvas: Canvas,
    scene: Scene,
    captions: Captions,
    seat: int,
    name: str,
    chair: _Chair,
    below: bool,
) -> None:
    note = " · ".join(notes_on(scene, captions, seat, name))
    # The score comes last, so smaller letters are better than a cut.
    size = next((size for size in range(13, 9, -1) if text_width(note, size) <= chair.room), 9)
    y = chair.y + (100 if below else -92)
    draw_plate(canvas, scene, seat, name, chair.x, y, 17, min(chair.room, 300))
    canvas.text(fitted(note, size, chair.room), chair.x, y + 24, size, FAINT)


def _draw_holdings(
    canvas: Canvas, scene: Scene, captions: Captions, zones: list[Zone], chair: _Chair
) -> None:
    """A seat's hand, with its piles small beside it; in a game with no hands, just its piles."""
    x, y, room, scale = chair
    held = [zone for zone in zones if zone["kind"] in HELD]
    piles = [zone for zone in zones if zone["kind"] not in HELD]
    if not held:
        for place, zone in enumerate(piles):
            across = x + (place - (len(piles) - 1) / 2) * 125 * scale
            canvas.slot(zone["name"], across, y, scale)
            canvas.counted_pile(scene.squared(zone), across, y, scale)
        return
    small = 0.55 * scale
    filled = [zone for zone in piles if zone["count"]]
    cards: list[Shown] = [shown for zone in held for shown in scene.spread(zone)]
    aside = len(filled) * (100 * small + 18)
    width = min(room - aside, (100 + 56 * max(len(cards) - 1, 0)) * scale)
    is_open = any(shown.card for shown in cards)
    width = width if is_open else min(width, (100 + 20 * max(len(cards) - 1, 0)) * scale)
    centre = x - max(0, width / 2 + aside - room / 2)
    for zone in held:
        canvas.slot(zone["name"], centre, y, scale, marked=False)
    if cards:
        canvas.fan(cards, centre, y, width, scale, gap=56)
        if any(shown.card is None for shown in cards):
            canvas.count(len(cards), centre + width / 2 - 50 * scale, y, scale)
    across = centre + width / 2 + 50 * small + 16
    for zone in piles:
        canvas.slot(zone["name"], min(across, x + room / 2), y, small, marked=False)
        if zone["count"]:
            canvas.counted_pile(scene.squared(zone), across, y, small)
            canvas.text(captions(zone["kind"]), across, y + 70 * small + 13, 12, FAINT)
            across += 100 * small + 18
