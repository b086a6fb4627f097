"""Pictures of cards, views, states, bridge deals, analyses and score sheets, as SVG or HTML.

>>> import cardcore as cc
>>> from cardcore import pictures
>>> pictures.save(cc.game("hearts").deal(seed=7).view(0), "hearts.svg")  # doctest: +SKIP

A picture stands alone: it has no script, and loads no font or image.
"""

import os
import sys
from collections.abc import Iterable

from cardcore import _core, words
from cardcore._analysis import Analysis
from cardcore._core import Card, State, View
from cardcore._disk import naming_the_file, write_atomically
from cardcore._errors import OptionError, shown
from cardcore._review import Review
from cardcore._scoring.sheet import Sheet
from cardcore.pictures import _grids, _layout, _pages, _seated
from cardcore.pictures._canvas import Canvas, Shown, escaped
from cardcore.pictures._captions import Captions
from cardcore.pictures._grids import Grid
from cardcore.pictures._scene import Scene

__all__ = ["back", "html", "save", "svg"]

_IN_A_ROW = 18


def svg(
    thing: object,
    *,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
) -> str:
    """The text of an SVG image.

    `thing` is a `View`, `State`, `Analysis` or `Sheet`; a bridge `Deal`, `Board`, `TrickTable` or
    `PlayAnalysis`; or any cards. `names` has a name for each seat, and they stay plain text.
    `language` is "en" or "ru". With `remember`, cards that were seen to enter a hidden hand are
    shown in it, dimmed.
    """
    drawn = _draw(thing, Captions(language, names), remember)
    return _grids.as_svg(drawn) if isinstance(drawn, Grid) else drawn


def html(
    thing: object,
    *,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
) -> str:
    """As `svg`, but a piece of HTML to put in a page. Analyses and sheets are real tables.

    It also takes a list of bridge boards or deals, for hand records, and a bridge `Event`.
    """
    if _pages.is_pages(thing := _pages.gathered(thing)):
        return _pages.draw(thing, Captions(language, names))
    drawn = _draw(thing, Captions(language, names), remember)
    return _grids.as_html(drawn) if isinstance(drawn, Grid) else f"<div>{drawn}</div>"


def save(
    thing: object,
    path: str | os.PathLike[str],
    *,
    names: Iterable[str] | None = None,
    language: str = "en",
    remember: bool = True,
) -> None:
    """Write an image or a whole page, as the name ends in .svg or .html.

    The file is replaced in one step, so a failure leaves the old one.
    """
    with naming_the_file("write", path):
        stem, ending = os.path.splitext(os.path.basename(os.fsdecode(path)))
        if ending.lower() == ".svg":
            text = svg(thing, names=names, language=language, remember=remember)
        elif ending.lower() in (".html", ".htm"):
            body = html(thing, names=names, language=language, remember=remember)
            text = (
                f'<!doctype html>\n<html lang="{words.language(language).code}">'
                '<head><meta charset="utf-8">'
                '<meta name="viewport" content="width=device-width, initial-scale=1">'
                f"<title>{escaped(stem)}</title></head>"
                f'<body style="font-family:system-ui,sans-serif">{body}</body></html>'
            )
        else:
            raise OptionError(f"A picture's file must end in .svg or .html, not {shown(ending)}.")
        write_atomically(path, [text.encode(), b"\n"])


def back() -> str:
    """The back of a card, as an SVG image the size of `svg(card)`."""
    return _draw_cards([Shown(None)], "en")


def _draw(thing: object, captions: Captions, remember: bool) -> str | Grid:
    if isinstance(thing, View | State):
        scene = Scene(thing, remember)
        if any(zone["spot"] for zone in scene.zones.values()):
            return _layout.draw(scene, captions)
        return _seated.draw(scene, captions, scene.facts["seat"] or 0)
    if isinstance(thing, Analysis):
        return _grids.of_analysis(thing, captions)
    if isinstance(thing, Review):
        return _grids.of_review(thing, captions)
    if isinstance(thing, Sheet):
        return _grids.of_sheet(thing, captions)
    # Nobody holds a thing of bridge's before it is imported, and that is slow.
    if "cardcore.bridge" in sys.modules:
        from cardcore import bridge
        from cardcore.pictures import _bridge

        if isinstance(thing, bridge.Deal):
            return _bridge.draw(bridge.Board(thing), captions)
        if isinstance(thing, bridge.Board):
            return _bridge.draw(thing, captions)
        if isinstance(thing, bridge.TrickTable):
            return _grids.of_trick_table(thing, captions)
        if _pages.is_pages(thing):
            raise OptionError("Hand records and events are pages. Use html, or save as .html.")
        if isinstance(thing, bridge.PlayAnalysis):
            return _grids.of_play_analysis(thing, captions)
    if isinstance(thing, Card | Iterable):
        return _draw_cards([Shown(str(card)) for card in _core.cards(thing)], captions.language)
    raise OptionError(
        f"Cannot draw {shown(thing)}. Give a view, a state, an analysis, a sheet, a bridge deal "
        "or board, or cards."
    )


def _draw_cards(cards: list[Shown], language: str) -> str:
    canvas = Canvas(language)
    rows = [cards[start : start + _IN_A_ROW] for start in range(0, len(cards), _IN_A_ROW)] or [[]]
    for number, row in enumerate(rows):
        for place, card in enumerate(row):
            canvas.card(card, 52 + 34 * place, 72 + 60 * number)
    title = " ".join(card.card or "?" for card in cards)
    return canvas.finish(title, 104 + 34 * max(len(rows[0]) - 1, 0), 84 + 60 * len(rows), None)
