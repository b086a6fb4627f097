"""Where `solve` and `score` get their boards: files, Handviewer links and saved games."""

from __future__ import annotations

import contextlib
import os
import re
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import cardcore as cc
from cardcore._cli.output import print_error
from cardcore._cli.play.settings import read_save
from cardcore._disk import naming_the_file
from cardcore._errors import OptionError

if TYPE_CHECKING:
    from cardcore.bridge import Board

_SEATS = ("North", "East", "South", "West")


@contextlib.contextmanager
def telling_warnings() -> Iterator[None]:
    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always")
        yield
    for remark in remarks:
        print_error(remark.message)


def is_link(source: str) -> bool:
    return bool(re.match(r"(?i)https?://|.*handviewer\.html?\?", source)) and not os.path.exists(
        source
    )


def is_saved_game(source: str) -> bool:
    # A pipe cannot be read again.
    if not os.path.isfile(source):
        return False
    with naming_the_file("read", source), open(source, "rb") as file:
        start = file.read(1000).replace(b"\0", b"")
    return bool(re.match(rb'[\xef\xbb\xbf\xfe\xff\s]*\{\s*"\w+"\s*:', start))


def boards_of(source: str, errors: Any, encoding: str | None) -> list[Board]:
    from cardcore import bridge
    from cardcore.bridge._files.handviewer import LINK

    if is_saved_game(source):
        return _saved_boards(source)
    with telling_warnings():
        if not is_link(source):
            return bridge.read(source, errors=errors, encoding=encoding)
        if not LINK.search(source) or "linurl=" in source.lower():
            raise OptionError(
                "That link does not hold the cards, and nothing is downloaded. Open it, and copy "
                "the long Handviewer link or save the LIN file."
            )
        return bridge.parse(source, errors=errors)


def _saved_boards(path: str) -> list[Board]:
    from cardcore import bridge

    saved = cc.load(path)
    if isinstance(saved, bridge.Event):
        return saved.boards
    if isinstance(saved, cc.Tracker) or saved.game.id != "bridge":
        raise OptionError(f"{path} is not a saved deal, match or event of bridge.")
    table, settings = read_save(path, None)
    people = dict(zip(settings.people, settings.names, strict=False))
    if isinstance(table, cc.State):
        return [bridge.Board.from_state(table, {_SEATS[seat]: n for seat, n in people.items()})]
    if not table.deals:
        raise OptionError(f"No deal of {path} has been finished yet.")
    sheet = table.sheet.to_dict()
    # Those who keep their seats need no other names.
    is_named = table.options["names"] or table.options["scoring"] == "tour"
    names = dict(enumerate(sheet["names"] if is_named else ())) | people
    boards = []
    for deal, row in zip(table.deals, sheet["rows"], strict=True):
        seating = sheet["rubbers"][row["rubber"] - 1]["seating"]
        tags = {seat: names[n] for seat, n in zip(_SEATS, seating, strict=True) if n in names}
        boards.append(bridge.Board.from_state(deal, {"Board": str(row["deal"])} | tags))
    return boards
