"""A layout such as a patience's, where each zone has a spot of its own."""

import itertools
from typing import NamedTuple

from cardcore.pictures._canvas import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, TARGET, Canvas, Shown
from cardcore.pictures._captions import Captions
from cardcore.pictures._faces import HEIGHT, WIDTH
from cardcore.pictures._felt import FELT, draw_heading, draw_narrow_heading
from cardcore.pictures._scene import Scene, Zone

_LEFT, _TOP = 76, 136
_MARGIN = 4
# On a phone, the most that a card's scale may be, and the least room from one card to the next.
_MAX_SCALE, _PITCH = 0.7, 1.04
# Rows that each lie on the one before may be drawn this much further apart.
_MAX_STRETCH = 1.75


class _Frame(NamedTuple):
    """Where the spot (0, 0) lies, how far one unit of x and of y goes, and how piles spread."""

    left: float
    top: float
    across: float = WIDTH
    down: float = HEIGHT
    scale: float = 1
    # Turned a quarter clockwise, so that x runs down the picture.
    is_sideways: bool = False
    face_step: float = 34
    back_step: float = 13
    right_step: float = 26
    # Longer columns close up to this, but by no more than `min_squeeze`.
    column_room: float = 380
    min_squeeze: float = 0

    def place(self, zone: Zone) -> tuple[float, float]:
        x, y = zone["spot"]["x"] * self.across, zone["spot"]["y"] * self.down
        return (self.left - y, self.top + x) if self.is_sideways else (self.left + x, self.top + y)


def draw(scene: Scene, captions: Captions, is_portrait: bool) -> str:
    captions.names(scene.facts["players"])
    zones = [zone for zone in scene.zones.values() if zone["spot"]]
    zones.sort(key=lambda zone: (zone["spot"]["layer"], zone["spot"]["y"], zone["spot"]["x"]))
    canvas = Canvas(captions.language, is_portrait)
    if is_portrait:
        draw_narrow_heading(scene, captions, canvas, 24)
        frame = _narrow_frame(zones, canvas.bottom + 8)
        width, height = float(PORTRAIT_WIDTH), float(PORTRAIT_HEIGHT)
    else:
        frame = _Frame(_LEFT, _TOP)
        used = _reach(zones, "x", WIDTH, "right", 2 * frame.right_step) + 2 * _LEFT
        width, height = max(used, 640), _reach(zones, "y", HEIGHT, "down", frame.column_room)
        height += _TOP + 92
        frame = frame._replace(left=_LEFT + (width - used) / 2)
        draw_heading(canvas, scene, captions, width)
    under = {zone["spot"]["after"] for zone in zones}
    for zone in zones:
        if zone["name"] not in under:
            _draw_zone(canvas, scene, zone, frame)
    height = max(height, canvas.bottom + _MARGIN)
    return canvas.finish(captions.words.title(scene.game), width, height, FELT)


def _reach(zones: list[Zone], axis: str, unit: float, spread: str = "", room: float = 0) -> float:
    """The furthest that the middle of a card can lie, if such a spread takes so much room."""
    spots = [zone["spot"] for zone in zones]
    return float(max(spot[axis] * unit + room * (spot["spread"] == spread) for spot in spots))


def _narrow_frame(zones: list[Zone], top: float) -> _Frame:
    """The cards are as large as the width allows, once the gaps between them are closed."""
    spots = [zone["spot"] for zone in zones]
    room, depth = PORTRAIT_WIDTH - 2 * _MARGIN, PORTRAIT_HEIGHT - top - 2 * _MARGIN
    gaps = (
        abs(one["x"] - other["x"])
        for one, other in itertools.combinations(spots, 2)
        if abs(one["y"] - other["y"]) < 0.25 and one["x"] != other["x"]
    )
    across = WIDTH * _PITCH / max(min(gaps, default=0), _PITCH)
    wide = _reach(zones, "x", across, "right", WIDTH) + WIDTH
    high = _reach(zones, "y", HEIGHT) + HEIGHT
    scale = min(room / wide, _MAX_SCALE)
    is_flat = all(spot["spread"] == "stack" for spot in spots)
    if is_flat and scale * WIDTH < TARGET and wide > high:
        # Cards of a higher layer jut over their neighbours, so a bare target would be too small.
        scale = min(room / high, max(depth / wide, 1.2 * TARGET / WIDTH))
        left = (PORTRAIT_WIDTH + (high - HEIGHT) * scale) / 2
        return _Frame(left, top + WIDTH * scale / 2, across * scale, HEIGHT * scale, scale, True)
    rows = {(zone["spot"]["layer"], zone["spot"]["y"]) for zone in zones if zone["kind"] == "place"}
    is_shingled = is_flat and len(rows) == len(dict(rows))
    stretch = min(max(depth / (high * scale), 1), _MAX_STRETCH) if is_shingled else 1
    spare = max(depth - (HEIGHT + (high - HEIGHT) * stretch) * scale, 0)
    return _Frame(
        left=(PORTRAIT_WIDTH - (wide - WIDTH) * scale) / 2,
        top=top + HEIGHT * scale / 2 + spare / 2 * is_flat,
        across=across * scale,
        down=HEIGHT * scale * stretch,
        scale=scale,
        face_step=TARGET,
        back_step=10,
        right_step=WIDTH * scale / 2,
        column_room=spare,
        # The top of a small card, with its rank and suit, must still show.
        min_squeeze=min(52 * scale / TARGET, 1),
    )


def _draw_zone(canvas: Canvas, scene: Scene, zone: Zone, frame: _Frame) -> None:
    spot, scale = zone["spot"], frame.scale
    x, y = frame.place(zone)
    beneath = scene.spread(scene.zones[spot["after"]]) if spot["after"] else []
    own = scene.spread(zone) if zone["kind"] != "discard" else scene.squared(zone)
    cards = own + beneath
    is_place = zone["kind"] == "place"
    free = scene.facts.get("free")
    if is_place and free is not None and int(zone["name"].split()[1]) not in free:
        cards = [shown._replace(dim=True) for shown in cards]
    # In our own games the place of a single card is not used again, so it leaves no mark.
    is_marked = not is_place or "data" in scene.facts
    angle = 90 * frame.is_sideways
    canvas.slot(zone["name"], x, y, scale, is_marked, angle)
    if spot["spread"] == "down":
        moves = scene.facts["legal_moves"] if canvas.is_portrait else []
        movable = {move["card"] for move in moves if move["source"] == zone["name"]} - {None}
        _draw_column(canvas, cards[::-1], movable, x, y, frame)
    elif spot["spread"] == "right":
        for place, shown in enumerate(reversed(cards[:3])):
            canvas.card(shown, x + place * frame.right_step, y, scale)
    else:
        canvas.pile(cards, x, y, scale, angle)
        if len(cards) > 1 and zone["kind"] != "foundation":
            canvas.count(len(cards), x, y, scale)


def _draw_column(
    canvas: Canvas, cards: list[Shown], movable: set[str], x: float, y: float, frame: _Frame
) -> None:
    """A long column closes up, except at the `movable` cards, which a finger must find."""
    steps = [frame.face_step if shown.card else frame.back_step for shown in cards]
    fixed = frame.face_step * sum(shown.card in movable for shown in cards[:-1])
    squeeze = (frame.column_room - fixed) / max(sum(steps[:-1]) - fixed, 1)
    squeeze = min(max(squeeze, frame.min_squeeze), 1)
    for shown, step in zip(cards, steps, strict=True):
        canvas.card(shown, x, y, frame.scale)
        y += step if shown.card in movable else step * squeeze
