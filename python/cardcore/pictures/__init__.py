"""Pictures of cards, views, states, bridge deals, analyses and sheets, as SVG, PNG or HTML.

>>> import cardcore as cc
>>> from cardcore import pictures
>>> pictures.save(cc.game("hearts").deal(seed=7).view(0), "hearts.svg")  # doctest: +SKIP

A picture stands alone: it has no script, and loads no font or image.
"""

import os
import sys
from collections.abc import Iterable
from typing import Literal, TypeAlias

from cardcore import _core, words
from cardcore._analysis import Analysis
from cardcore._core import Card, State, View
from cardcore._disk import naming_the_file, write_atomically
from cardcore._errors import OptionError, shown
from cardcore._review import Review
from cardcore._scoring.sheet import Sheet
from cardcore.pictures import _grids, _layout, _pages, _png, _portrait, _seated
from cardcore.pictures._canvas import Canvas, Shown, escaped
from cardcore.pictures._captions import Captions
from cardcore.pictures._grids import Grid
from cardcore.pictures._scene import Scene

__all__ = ["back", "html", "png", "save", "svg"]

_Shape: TypeAlias = Literal["landscape", "portrait"]


def svg(
    thing: object,
    *,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
    shape: _Shape = "landscape",
) -> str:
    """The text of an SVG image.

    `thing` is a `View`, `State`, `Analysis` or `Sheet`; a bridge `Deal`, `Board`, `TrickTable` or
    `PlayAnalysis`; or any cards. `names` has a name for each seat, and they stay plain text.
    `language` is "en" or "ru". With `remember`, cards that were seen to enter a hidden hand are
    shown in it, dimmed. The `shape` "portrait" is laid out for a phone.
    """
    drawn = _draw(thing, Captions(language, names), remember, _is_portrait(shape))
    return _grids.as_svg(*_panels(drawn, shape)) if isinstance(drawn, Grid) else drawn


def png(
    thing: object,
    *,
    width: int = 1080,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
    shape: _Shape = "landscape",
) -> bytes:
    """As `svg`, but a PNG image, `width` pixels across. It needs the extra "png", and no fonts."""
    drawn = svg(thing, names=names, language=language, remember=remember, shape=shape)
    return _png.render(drawn, width)


def html(
    thing: object,
    *,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
    shape: _Shape = "landscape",
) -> str:
    """As `svg`, but a piece of HTML to put in a page. Analyses and sheets are real tables.

    It also takes a list of bridge boards or deals, for hand records, and a bridge `Event`.
    """
    if _pages.is_pages(thing := _pages.gathered(thing)):
        return _pages.draw(thing, Captions(language, names))
    drawn = _draw(thing, Captions(language, names), remember, _is_portrait(shape))
    if isinstance(drawn, Grid):
        return "".join(map(_grids.as_html, _panels(drawn, shape)))
    return f"<div>{drawn}</div>"


def save(
    thing: object,
    path: str | os.PathLike[str],
    *,
    width: int = 1080,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
    shape: _Shape = "landscape",
) -> None:
    """Write an image or a whole page, as the name ends in .svg, .png or .html. `width` is a PNG's.

    The file is replaced in one step, so a failure leaves the old one.
    """
    with naming_the_file("write", path):
        stem, ending = os.path.splitext(os.path.basename(os.fsdecode(path)))
        if ending.lower() in (".svg", ".png"):
            text = svg(thing, names=names, language=language, remember=remember, shape=shape)
        elif ending.lower() in (".html", ".htm"):
            body = html(thing, names=names, language=language, remember=remember, shape=shape)
            text = (
                f'<!doctype html>\n<html lang="{words.language(language).code}">'
                '<head><meta charset="utf-8">'
                '<meta name="viewport" content="width=device-width, initial-scale=1">'
                f"<title>{escaped(stem)}</title></head>"
                f'<body style="font-family:system-ui,sans-serif">{body}</body></html>'
            )
        else:
            raise OptionError(
                f"A picture's file must end in .svg, .png or .html, not {shown(ending)}."
            )
        is_png = ending.lower() == ".png"
        write_atomically(path, [_png.render(text, width)] if is_png else [text.encode(), b"\n"])


def back() -> str:
    """The back of a card, as an SVG image the size of `svg(card)`."""
    return _draw_cards([Shown(None)], "en", is_portrait=False)


def _is_portrait(shape: object) -> bool:
    if not isinstance(shape, str) or shape not in ("landscape", "portrait"):
        raise OptionError(f"shape must be 'landscape' or 'portrait', not {shown(shape)}.")
    return shape == "portrait"


def _panels(grid: Grid, shape: _Shape) -> list[Grid]:
    return _grids.in_panels(grid) if shape == "portrait" else [grid]


def _draw(thing: object, captions: Captions, remember: bool, is_portrait: bool) -> str | Grid:
    if isinstance(thing, View | State):
        scene = Scene(thing, remember)
        if any(zone["spot"] for zone in scene.zones.values()):
            return _layout.draw(scene, captions, is_portrait)
        draw = _portrait.draw if is_portrait else _seated.draw
        return draw(scene, captions, scene.facts["seat"] or 0)
    if isinstance(thing, Analysis):
        return _grids.of_analysis(thing, captions)
    if isinstance(thing, Review):
        return _grids.of_review(thing, captions, is_portrait)
    if isinstance(thing, Sheet):
        return _grids.of_sheet(thing, captions)
    # Nobody holds a thing of bridge's before it is imported, and that is slow.
    if "cardcore.bridge" in sys.modules:
        from cardcore import bridge
        from cardcore.pictures import _bridge

        if isinstance(thing, bridge.Deal):
            return _bridge.draw(bridge.Board(thing), captions, is_portrait)
        if isinstance(thing, bridge.Board):
            return _bridge.draw(thing, captions, is_portrait)
        if isinstance(thing, bridge.TrickTable):
            return _grids.of_trick_table(thing, captions)
        if _pages.is_pages(thing):
            raise OptionError("Hand records and events are pages. Use html, or save as .html.")
        if isinstance(thing, bridge.PlayAnalysis):
            return _grids.of_play_analysis(thing, captions)
    if isinstance(thing, Card | Iterable):
        cards = [Shown(str(card)) for card in _core.cards(thing)]
        return _draw_cards(cards, captions.language, is_portrait)
    raise OptionError(
        f"Cannot draw {shown(thing)}. Give a view, a state, an analysis, a sheet, a bridge deal "
        "or board, or cards."
    )


def _draw_cards(cards: list[Shown], language: str, is_portrait: bool) -> str:
    canvas = Canvas(language)
    each = 8 if is_portrait else 18
    rows = [cards[start : start + each] for start in range(0, len(cards), each)] or [[]]
    for number, row in enumerate(rows):
        for place, card in enumerate(row):
            canvas.card(card, 52 + 34 * place, 72 + 60 * number)
    title = " ".join(card.card or "?" for card in cards)
    return canvas.finish(title, 104 + 34 * max(len(rows[0]) - 1, 0), 84 + 60 * len(rows), None)
