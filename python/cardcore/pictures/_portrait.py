"""A table with seats, for a phone: bands from the top down, each as high as it needs to be.

The other seats come first, in the order of play. Then come their open cards, the middle of the
table, and the viewer's own hand.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from cardcore.pictures._canvas import (
    FAINT,
    MIN_TEXT,
    PORTRAIT_HEIGHT,
    PORTRAIT_WIDTH,
    Canvas,
    Shown,
    fitted,
)
from cardcore.pictures._captions import Captions
from cardcore.pictures._felt import FELT, INNER_FELT, draw_narrow_heading
from cardcore.pictures._middle import Middle
from cardcore.pictures._plates import draw_plate, notes_on, seat_names
from cardcore.pictures._scene import HELD, Scene, Zone

# It draws itself at, or around, the height that it is given.
_Band: TypeAlias = Callable[[Canvas, float], object]

_CENTRE = PORTRAIT_WIDTH / 2
_ROOM = PORTRAIT_WIDTH - 12
_GAP = 7
_MAX_ABREAST = 4
# More would be a blur of edges. The badge has the count.
_MAX_BACKS = 10
# The width kept for the stock on one side of the play, and for the discards on the other.
_SIDE = 62
# The middle holds a whole trick without growing.
_MIN_MIDDLE = 172
# An auction leaves the rest of the screen to a bidding box, and other bidding to its buttons.
_AUCTION_HEIGHT, _BIDDING_HEIGHT = 425, 530


def draw(scene: Scene, captions: Captions, nearest: int) -> str:
    table = _Table(scene, captions, nearest)
    others = [(nearest + step) % len(table.names) for step in range(1, len(table.names))]
    rows = math.ceil(len(others) / _MAX_ABREAST)
    abreast = math.ceil(len(others) / rows) if rows else 1
    bands: list[_Band] = [
        partial(draw_narrow_heading, scene, captions),
        *(
            partial(table.draw_seats, others[start : start + abreast], _ROOM / abreast)
            for start in range(0, len(others), abreast)
        ),
        *(partial(table.draw_open_cards, seat) for seat in others if table.open_cards(seat)),
        table.draw_middle,
        table.draw_own_seat,
    ]
    extents = [_extent(band) for band in bands]
    heights = [bottom - top for top, bottom in extents]
    middle = len(bands) - 2
    is_bidding = scene.facts["phase"] == "bid"
    least = (
        _AUCTION_HEIGHT if table.is_auction else _BIDDING_HEIGHT if is_bidding else PORTRAIT_HEIGHT
    )
    spare = least - _GAP * (len(bands) + 1) - sum(heights) + heights[middle]
    has_play = not (table.is_auction or is_bidding) and scene.zones.keys() & {"table", "centre"}
    heights[middle] = max(heights[middle] + 12, spare, _MIN_MIDDLE if has_play else 0)

    canvas = Canvas(captions.language, is_portrait=True)
    y: float = _GAP
    for place, (band, (top, bottom), height) in enumerate(
        zip(bands, extents, heights, strict=True)
    ):
        if place == middle:
            canvas.box(4, y, PORTRAIT_WIDTH - 8, height, INNER_FELT, 24)
            # What is played stays where it is as more comes, for as long as all of it fits.
            band(canvas, y + min(max(height / 2, 6 - top), height - 6 - bottom))
        else:
            band(canvas, y - top)
        y += height + _GAP
    return canvas.finish(captions.words.title(scene.game), PORTRAIT_WIDTH, y, FELT)


def _extent(band: _Band) -> tuple[float, float]:
    """How far a band reaches above and below its own height, found by drawing it."""
    trial = Canvas("en", is_portrait=True)
    band(trial, 0)
    return trial.top, trial.bottom


class _Table:
    def __init__(self, scene: Scene, captions: Captions, nearest: int) -> None:
        self.scene, self.captions, self.nearest = scene, captions, nearest
        self.names = seat_names(scene, captions)
        facts = scene.facts
        self.is_auction = "auction" in facts and not (facts["contract"] or facts["ending"])

    def open_cards(self, seat: int) -> list[Shown]:
        """The cards of another hand that need the whole width: to be read, or to be drawn from."""
        sources = {move["source"] for move in self.scene.facts["legal_moves"]}
        return [shown for shown in self._held(seat) if shown.card or shown.zone in sources]

    def draw_seats(self, seats: list[int], width: float, canvas: Canvas, y: float) -> None:
        for place, seat in enumerate(seats):
            x = _CENTRE + (place - (len(seats) - 1) / 2) * width
            size = 14 if width > 100 else MIN_TEXT
            draw_plate(canvas, self.scene, seat, self.names[seat], x, y, size, width - 4)
            scale = 0.5 if width > 150 else 0.36
            # The backs of thirteen cards say nothing, and an auction needs their room.
            depth = 0 if self.is_auction else 140 * scale + 5
            if depth:
                self._draw_closed_cards(canvas, seat, x, y + 16 + 70 * scale, width - 12, scale)
            # A line is kept even for no note, so that the table stays still as roles change.
            canvas.lines(self._notes(seat) or [""], x, y + 22 + depth, MIN_TEXT, width - 2)

    def draw_open_cards(self, seat: int, canvas: Canvas, y: float) -> None:
        # The declarer's dummy lies just under its own seat, and needs no name.
        facts = self.scene.facts
        if facts["seat"] is None or facts["seat"] != facts.get("declarer"):
            canvas.text(fitted(self.names[seat], MIN_TEXT, _ROOM), _CENTRE, y - 12, MIN_TEXT, FAINT)
        canvas.rows(self.open_cards(seat), _CENTRE, y, _ROOM, 0.46, gap=48, hanging=True)

    def draw_middle(self, canvas: Canvas, y: float) -> None:
        middle = _NarrowMiddle(canvas, self.scene, self.captions, self.names, self.nearest, 0.7)
        left, right = 6 + _SIDE / 2, PORTRAIT_WIDTH - 6 - _SIDE / 2
        middle.draw_stock(left, y)
        middle.draw_side_pile("discard", right, y)
        zones = self.scene.zones
        if not zones.get("discard", {}).get("count"):
            middle.draw_last_trick(right - 2, y)
        has_sides = any(zones.get(name, {}).get("count") for name in ("stock", "turned", "discard"))
        middle.draw_play(_CENTRE, y, _ROOM - 8 - 2 * _SIDE * has_sides)

    def draw_own_seat(self, canvas: Canvas, y: float) -> None:
        seat, cards = self.nearest, self._held(self.nearest)
        if piles := self._piles(seat):
            self._draw_piles(canvas, piles, _CENTRE, y + 49, 90, 0.7)
            y += 108
        if hands := self._hands(seat):
            scale = 0.84 if len(cards) <= 9 else 0.64 if len(cards) <= 18 else 0.56
            for zone in hands:
                canvas.slot(zone["name"], _CENTRE, y + 6 + 70 * scale, scale, marked=False)
            # The margin is for a frontend to raise the cards that can be played.
            canvas.rows(cards, _CENTRE, y + 6, _ROOM, scale, gap=62 * scale, hanging=True)
            y = max(canvas.bottom_of_last, y + 6 + 140 * scale) + 6
        self._mark_closed_piles(canvas, seat, PORTRAIT_WIDTH - 40, y)
        draw_plate(canvas, self.scene, seat, self.names[seat], _CENTRE, y + 13, 14, _ROOM)
        canvas.lines(self._notes(seat) or [""], _CENTRE, y + 36, MIN_TEXT, _ROOM)

    def _hands(self, seat: int) -> list[Zone]:
        return [zone for zone in self.scene.owned_by(seat) if zone["kind"] in HELD]

    def _held(self, seat: int) -> list[Shown]:
        return [shown for zone in self._hands(seat) for shown in self.scene.spread(zone)]

    def _piles(self, seat: int) -> list[Zone]:
        """Those that are drawn. Beside a hand, a pile with no top card is only a note."""
        hands = self._hands(seat)
        piles = [zone for zone in self.scene.owned_by(seat) if zone not in hands]
        return [zone for zone in piles if zone["ordered"] or not hands]

    def _closed_piles(self, seat: int) -> list[Zone]:
        drawn = self._hands(seat) + self._piles(seat)
        return [zone for zone in self.scene.owned_by(seat) if zone not in drawn]

    def _mark_closed_piles(self, canvas: Canvas, seat: int, x: float, y: float) -> None:
        for zone in self._closed_piles(seat):
            canvas.slot(zone["name"], x, y, 0.2, marked=False)

    def _notes(self, seat: int) -> list[str]:
        counted = "taken" if "tricks_taken" in self.scene.facts else ""
        return notes_on(self.scene, self.captions, seat, self.names[seat]) + [
            f"{self.captions(zone['kind'])} {zone['count']}"
            for zone in self._closed_piles(seat)
            if zone["count"] and zone["kind"] != counted
        ]

    def _draw_closed_cards(
        self, canvas: Canvas, seat: int, x: float, y: float, room: float, scale: float
    ) -> None:
        hands, piles = self._hands(seat), self._piles(seat)
        pitch = 100 * scale + 6
        self._mark_closed_piles(canvas, seat, x, y)
        self._draw_piles(canvas, piles, x + pitch / 2 * bool(hands), y, pitch, scale)
        x -= len(piles) * pitch / 2
        for zone in hands:
            canvas.slot(zone["name"], x, y, scale, marked=False)
        held = self._held(seat)
        if backs := min(len(held) - len(self.open_cards(seat)), _MAX_BACKS):
            width = 100 * scale if piles else min(room - 8, (100 + 20 * (backs - 1)) * scale)
            canvas.fan([it for it in held if not it.card][:backs], x, y, width, scale, gap=20)
            canvas.count(len(held), x + width / 2 - 50 * scale, y, scale)

    def _draw_piles(
        self, canvas: Canvas, piles: list[Zone], x: float, y: float, pitch: float, scale: float
    ) -> None:
        for place, zone in enumerate(piles):
            across = x + (place - (len(piles) - 1) / 2) * pitch
            canvas.slot(zone["name"], across, y, scale)
            canvas.counted_pile(self.scene.squared(zone), across, y, scale)


class _NarrowMiddle(Middle):
    """Where the wide table would shrink its cards, this one takes more rows."""

    side_scale = 0.5
    auction_rows = 12
    auction_rise = 30

    def draw_turned(self, shown: Shown, x: float, y: float) -> None:
        is_covered = self.scene.zones.get("stock", {}).get("count")
        self.canvas.card(shown, x, y - 34 * bool(is_covered), self.side_scale)

    def draw_last_trick(self, x: float, y: float) -> None:
        facts = self.scene.facts
        if facts.get("tricks") and facts.get("trick") and len(self.names) <= 5:
            cards = [Shown(play["card"], dim=True) for play in facts["tricks"][-1]["plays"]]
            for place, shown in enumerate(cards):
                row, column = divmod(place, 2)
                self.canvas.card(shown, x - 15 + 30 * column, y - 44 + 24 * row, 0.29)
            below = self.canvas.bottom_of_last + 11
            self.canvas.lines([self.captions("last trick")], x, below, MIN_TEXT, _SIDE)

    def draw_row(self, cards: list[Shown], x: float, y: float, room: float, gap: float) -> None:
        scale = 0.66 if len(cards) <= 5 else 0.5
        self.canvas.rows(cards, x, y, room, scale, gap * scale)

    def draw_trick(
        self, plays: list[Any], x: float, y: float, scale: float, zone: str, dim: bool = False
    ) -> None:
        """So many seats do not sit in a ring, so each card has its player's name."""
        players = len(self.names)
        if players <= _MAX_ABREAST:
            return super().draw_trick(plays, x, y, scale, zone, dim)
        abreast = 3 if players <= 6 else 4
        pitch = (_ROOM - 2 * _SIDE) / abreast
        for place, play in enumerate(plays):
            row, column = divmod(place, abreast)
            across, down = x + (column - (abreast - 1) / 2) * pitch, y - 46 + 80 * row
            self.canvas.card(Shown(play["card"], zone, dim), across, down, 0.42)
            name = fitted(self.names[play["seat"]], MIN_TEXT, pitch)
            self.canvas.text(name, across, down + 39, MIN_TEXT, FAINT)

    def bout_grid(self, attacks: int, room: float) -> tuple[int, float]:
        abreast = min(attacks, 2 if attacks == 4 else 3 if attacks <= 9 or room < 300 else 4)
        rows = math.ceil(attacks / abreast)
        return rows, min(room / (abreast * 146), 0.8 if rows == 1 else 0.56)
