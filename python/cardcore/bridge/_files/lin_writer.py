"""LIN, a board to a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import quote

from cardcore.bridge._board import Board
from cardcore.bridge._files.lin_reader import DEALERS, EXTRA, KEYS, ROOMS, SEAT_TAGS, VULNERABLE
from cardcore.bridge._files.pbn_writer import one_line, other_tags, own_tags
from cardcore.bridge._hands import Hand

HEADER = ""

_CALLS = {"pass": "p", "X": "d", "XX": "r"}


def _key_for(value: object, table: dict[str, str]) -> str:
    return next((key for key, known in table.items() if known == value), "")


def _plain(text: str) -> str:
    """LIN has no escapes, so what would end a field is replaced."""
    return one_line(text).replace("|", "/")


def _hand(hand: Hand | None) -> str:
    return "" if hand is None else "".join(map(str.__add__, "SHDC", str(hand).split(".")))


def text_of(board: Board, _count: int) -> str:
    return "".join(f"{key}|{value}|" for key, value in _fields(board)) + "\n"


def _fields(board: Board) -> Iterator[tuple[str, str]]:
    tags, own = other_tags(board), own_tags(board)
    # What the usual fields will say. The rest goes in fields of our own, which others pass over.
    said = {name: _plain(tags.get(name, "")).replace(",", " ").strip() for name in SEAT_TAGS}
    yield "pn", ",".join(said.values())
    said = {name: value for name, value in said.items() if value}
    number = board.number if board.number is not None and board.number < 10**9 else None
    if number is not None and (room := _key_for(tags.get("Room"), ROOMS)):
        said["Room"] = tags["Room"]
        yield "qx", f"{room}{number}"
    hands = [_hand(board.deal[name] if board.deal else None) for name in SEAT_TAGS]
    yield "st", ""
    yield "md", (_key_for(board.dealer, DEALERS) or "3") + ",".join(hands)
    yield "rh", ""
    if number is not None:
        said["Board"] = str(number)
        yield "ah", f"Board {number}"
    if board.vulnerable:
        yield "sv", _key_for(board.vulnerable, VULNERABLE)
    extras = {} if board.dealer else {"_no.Dealer": ""}
    for place, call in enumerate(board.auction):
        yield "mb", _CALLS.get(call, call[:2]) + "!" * call.alert
        if call.note:
            yield "an", _plain(call.note)
            if _plain(call.note) != call.note:
                extras[f"_call.{place}"] = call.note
    for place, card in enumerate(board.play):
        if place % 4 == 0:
            yield "pg", ""
        yield "pc", str(card)[::-1]
    if not board._auction_is_over() or board.is_adjusted:
        extras |= {
            name: own[name] for name in ("Contract", "Declarer", "Result") if own[name] != "?"
        }
    elif board.tricks is not None and len(board.play) < 52:
        yield "mc", str(board.tricks)
    if board.leader:
        extras["Play"] = board.leader
    for name, value in tags.items():
        if re.fullmatch("[a-z]{2}", name) and name not in KEYS and _plain(value) == value:
            yield name, value
        elif said.get(name) != value:
            extras[name] = value
    extras |= {f"_card.{place}": note for place, note in board.play_notes.items()}
    rows = [
        (f"_row.{name}", "\t".join(map(one_line, row)))
        for name, table in board.tables.items()
        for row in table
    ]
    for name, value in [*extras.items(), *rows, *(("_comment", text) for text in board.comments)]:
        yield EXTRA, f"{name}:{quote(str(value), errors='replace')}"
    yield "pg", ""
