"""An SVG picture being drawn: text, boxes, cards, fans and piles."""

import html
import itertools
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardcore.pictures import _faces
from cardcore.pictures._faces import HEIGHT, OUTLINE, WIDTH

CHALK, FAINT, GOLD, SHADE = "#f4f1e6", "#b5d3c1", "#f2c552", "#0c3524"
FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"

# A portrait picture is as wide as a small phone in CSS pixels, and at least so high. There a move's
# card offers a square of TARGET to a finger, and no text is smaller than MIN_TEXT.
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 360, 590
TARGET, MIN_TEXT = 32, 12

# Characters that XML forbids even when escaped, that a terminal obeys, or that reorder text.
_UNWRITABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# How much of a card must show for its corner to be read.
_CORNER_WIDTH, _CORNER_HEIGHT = 22, 47
# Below this scale, the usual corner of a card is smaller than MIN_TEXT would be.
_SMALL = 0.55


def escaped(text: object) -> str:
    """Anything as plain text, safe in an element or a quoted attribute."""
    return html.escape(_UNWRITABLE.sub(" ", str(text)))


def text_width(text: str, size: float) -> float:
    """A generous guess, since the reader's font is unknown."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" or c in "MWmw@ЖШЩЮМФжшщю" for c in text)
    return size * (0.6 * len(text) + 0.42 * wide)


def fitted(text: str, size: float, room: float) -> str:
    """The text, cut short if it would not fit."""
    if text_width(text, size) <= room:
        return text
    text = text[: int(room / size * 2)]
    while text and text_width(text + "…", size) > room:
        text = text[:-1]
    return text + "…"


def wrapped(parts: Iterable[str], size: float, room: float, joint: str = " · ") -> list[str]:
    """Lines that fit. A part is broken only if it is too long for a line of its own."""
    lines: list[str] = []
    for part in parts:
        if lines and text_width(lines[-1] + joint + part, size) <= room:
            lines[-1] += joint + part
        elif text_width(part, size) > room and " " in part:
            lines += wrapped(part.split(), size, room, " ")
        else:
            lines.append(fitted(part, size, room))
    return lines


class Shown(NamedTuple):
    """A card to draw, or None for a back. A `dim` one is known, but out of play for now."""

    card: str | None
    zone: str = ""
    dim: bool = False


class Canvas:
    """Later things lie on earlier ones. A card's place is its centre.

    `top` and `bottom` bound all that is drawn so far, and `bottom_of_last` the latest thing.
    """

    def __init__(self, language: str, is_portrait: bool = False) -> None:
        self.is_portrait = is_portrait
        self.top = self.bottom = self.bottom_of_last = 0.0
        self._language = language
        self._parts: list[str] = []
        self._used: set[str] = set()

    def reach(self, top: float, bottom: float) -> None:
        self.top, self.bottom = min(self.top, top), max(self.bottom, bottom)
        self.bottom_of_last = bottom

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0
    ) -> None:
        self.reach(y, y + height)
        self._parts.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'rx="{radius:g}" fill="{fill}"/>'
        )

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 15,
        fill: str = CHALK,
        anchor: str = "middle",
        bold: bool = False,
    ) -> None:
        """One line, with its middle at the height `y`."""
        self.reach(y - size * 0.6, y + size * 0.6)
        if not text:
            return
        weight = ' font-weight="600"' if bold else ""
        self._parts.append(
            f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" font-size="{size:g}" fill="{fill}" '
            f'text-anchor="{anchor}"{weight}>{escaped(text)}</text>'
        )

    def lines(
        self,
        notes: Iterable[str],
        x: float,
        y: float,
        size: float,
        room: float,
        anchor: str = "middle",
    ) -> None:
        """Faint notes, in as many lines as they need."""
        for number, line in enumerate(wrapped(notes, size, room)):
            self.text(line, x, y + number * (size + 3), size, FAINT, anchor)

    def suit(self, suit: str, x: float, y: float, size: float) -> None:
        self._used.add(f"suit-{suit}")
        ink = f' fill="{_faces.suit_colour(suit)}"'
        self._parts.append(_faces.use(f"suit-{suit}", x, y, size / 21, ink))

    def card(self, shown: Shown, x: float, y: float, scale: float = 1, angle: float = 0) -> None:
        name = f"face-{shown.card}-{self._language}" if shown.card else "back"
        if shown.card and self.is_portrait and scale < _SMALL:
            name += "-sideways" if angle == 90 else "-small"
        self._used.add(name)
        tags = f' data-card="{shown.card}"' if shown.card else ""
        tags += f' data-zone="{escaped(shown.zone)}"' if shown.zone else ""
        veil = f'<rect {OUTLINE} fill="{SHADE}" opacity=".25"/>' if shown.dim else ""
        placed = self._placed(x, y, scale, angle)
        self._parts.append(f'<g class="card"{tags} {placed}>{_faces.use(name)}{veil}</g>')

    def slot(
        self, zone: str, x: float, y: float, scale: float = 1, marked: bool = True, angle: float = 0
    ) -> None:
        """Where a zone lies, even while it is empty."""
        paint = f'stroke="{CHALK}" stroke-opacity=".25" stroke-width="2"' if marked else ""
        self._parts.append(
            f'<g class="slot" data-zone="{escaped(zone)}" {self._placed(x, y, scale, angle)}>'
            f'<rect {OUTLINE} fill="none" {paint}/></g>'
        )

    def fan(
        self, cards: Sequence[Shown], x: float, y: float, room: float, scale: float, gap: float
    ) -> None:
        """Cards side by side, `gap` apart if there is room, and in rows if corners would be hid."""
        spare = room / scale - WIDTH
        faces = any(shown.card for shown in cards)
        rows = math.ceil(len(cards) / (spare // _CORNER_WIDTH + 1)) if faces else 1
        each = math.ceil(len(cards) / rows)
        # More rows take no more height: the cards shrink instead.
        scale *= (HEIGHT + (_CORNER_HEIGHT / 2 if rows > 1 else 0)) / (
            HEIGHT + _CORNER_HEIGHT * (rows - 1)
        )
        step = min(gap * scale, (room - WIDTH * scale) / max(each - 1, 1))
        for place, shown in enumerate(cards):
            row, column = divmod(place, each)
            down = (row - (rows - 1) / 2) * _CORNER_HEIGHT * scale
            self.card(shown, x + (column - (each - 1) / 2) * step, y + down, scale)

    def rows(
        self,
        cards: Sequence[Shown],
        x: float,
        y: float,
        room: float,
        scale: float,
        gap: float,
        hanging: bool = False,
    ) -> None:
        """A fan whose cards never shrink, and each show a whole TARGET. It takes the rows that it
        needs: around the height `y`, or `hanging` from it."""
        spare = room - WIDTH * scale
        rows = _in_rows(cards, int(spare // TARGET) + 1)
        step = min(max(gap, TARGET), spare / max([1, *(len(row) - 1 for row in rows)]))
        drop = max(TARGET + 10, 68 * scale)
        y += HEIGHT * scale / 2 if hanging else -drop * (len(rows) - 1) / 2
        for number, row in enumerate(rows):
            for place, shown in enumerate(row):
                self.card(shown, x + (place - (len(row) - 1) / 2) * step, y + number * drop, scale)

    def pile(
        self, cards: Sequence[Shown], x: float, y: float, scale: float = 1, angle: float = 0
    ) -> None:
        """Cards squared up, listed top first. Only a few are drawn, to give it depth."""
        depth = min(len(cards), 1 + len(cards) // 6, 4)
        for layer, shown in enumerate(reversed(cards[:depth])):
            self.card(shown, x + layer * 1.6 * scale, y - layer * 1.6 * scale, scale, angle)

    def counted_pile(self, cards: Sequence[Shown], x: float, y: float, scale: float) -> None:
        if cards:
            self.pile(cards, x, y, scale)
            self.count(len(cards), x, y, scale)

    def count(self, number: int, x: float, y: float, scale: float = 1) -> None:
        """A badge on the lower right corner of the card at this place."""
        inset = 11 if self.is_portrait else 5
        x, y = x + WIDTH * scale / 2 - inset, y + HEIGHT * scale / 2 - 7
        self.box(x - 14, y - 10, 28, 20, SHADE, 10)
        self.text(str(number), x, y, 13, bold=True)

    def finish(self, title: str, width: float, height: float, ground: str | None) -> str:
        """The whole picture, on a background of the colour `ground`."""
        size = f'width="{width:.0f}" height="{height:.0f}"'
        under = f'<rect {size} rx="14" fill="{ground}"/>' if ground else ""
        # Browsers take `block-size` for `height`. CairoSVG draws nothing if that itself is auto.
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
            f'{size} style="max-width:100%;block-size:auto" font-family="{FONT}" role="img" '
            f'aria-label="{escaped(title)}"><defs>{_faces.definitions(self._used)}</defs>'
            f"{under}{''.join(self._parts)}</svg>"
        )

    def _placed(self, x: float, y: float, scale: float, angle: float) -> str:
        """The attribute that puts a card here."""
        half = (WIDTH if angle == 90 else HEIGHT) * scale / 2
        self.reach(y - half, y + half)
        turned = f" rotate({angle:.0f})" if angle else ""
        return f'transform="translate({x:.1f} {y:.1f}){turned} scale({scale:.3g})"'


def _in_rows(cards: Sequence[Shown], most: int) -> list[Sequence[Shown]]:
    """The fewest rows of at most so many cards, with no suit broken if that can be done."""
    if not cards:
        return []
    count = math.ceil(len(cards) / most)
    each = math.ceil(len(cards) / count)
    suits = [list(run) for _, run in itertools.groupby(cards, lambda it: (it.card or "")[1:])]
    for length in range(each, most + 1):
        rows: list[Sequence[Shown]] = []
        for suit in suits:
            if rows and len(rows[-1]) + len(suit) <= length:
                rows[-1] = [*rows[-1], *suit]
            else:
                rows.append(suit)
        if len(rows) == count and max(map(len, rows)) <= length:
            return rows
    return [cards[start : start + each] for start in range(0, len(cards), each)]
