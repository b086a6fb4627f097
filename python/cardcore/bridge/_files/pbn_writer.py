"""PBN 2.1's export form."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator

from cardcore import _core
from cardcore._errors import OptionError, shown
from cardcore.bridge._board import Board
from cardcore.bridge._files.pbn_sections import ALERT
from cardcore.bridge._files.record import MANDATORY, OWN_TAGS
from cardcore.bridge._hands import PLACES

HEADER = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"

_BREAKS = re.compile("\r\n|[\x00-\x1f\x7f\x85\u2028\u2029]")
# A lone backslash stands for itself, as in the headings of tables.
_TO_ESCAPE = re.compile(r'"|\\(?=["\\]|\Z)')
_PLAIN_CELL = re.compile(r'"(?:\\.|[^"\\])*"|[^\s"\[\]{};%]+')


def one_line(text: object) -> str:
    return _BREAKS.sub(" ", str(text)).strip()


def own_tags(board: Board) -> dict[str, str]:
    """The board's fields as tags. Other programs take "" for no dealer, and ? for no contract."""
    unplayed = "" if board.passed_out else "?"
    return {
        "Dealer": board.dealer or "",
        "Vulnerable": board.vulnerable or "",
        "Deal": str(board.deal or "N:- - - -"),
        "Declarer": board.declarer or unplayed,
        "Contract": "Pass" if board.passed_out else board.contract or "?",
        "Result": unplayed if board.tricks is None else "^" * board.is_adjusted + str(board.tricks),
    }


def other_tags(board: Board) -> dict[str, str]:
    for name in (*board.tags, *board.tables):
        if not isinstance(name, str) or not re.fullmatch(r"\w+", name) or name.title() in OWN_TAGS:
            raise OptionError(f"{shown(name)} cannot be the name of a tag.")
    return {name: str(value) for name, value in board.tags.items()}


def text_of(board: Board, count: int) -> str:
    tags = {"Board": str(count)} | other_tags(board) | own_tags(board)
    lines = [_tag(name, tags.pop(name, "?")) for name in MANDATORY]
    for comment in board.comments:
        text = str(comment).replace("}", ")").replace("\r", "")
        lines.append(f"{{\n{text}\n}}" if "\n" in text else f"{{{text}}}")
    lines += [_tag(name, tags[name]) for name in sorted(tags) if name not in board.tables]
    notes: list[str] = []
    lines += _auction(board, notes)
    lines += _play(board, notes)
    for name in sorted(board.tables.keys() & tags):
        lines += [
            _tag(name, tags[name]),
            *(" ".join(map(_cell, row)) for row in board.tables[name] if row),
        ]
    return "\n".join(lines) + "\n\n"


def _quoted(text: str) -> str:
    return '"' + _TO_ESCAPE.sub(r"\\\g<0>", text) + '"'


def _tag(name: str, value: str) -> str:
    text = one_line(value)
    # A space keeps a name that starts with # from meaning "as before".
    return f"[{name} {_quoted(' ' + text if text.startswith('#') else text)}]"


def _cell(value: object) -> str:
    text = one_line(value)
    return text if _PLAIN_CELL.fullmatch(text) else _quoted(text)


def _noted(text: str, note: str | None, notes: list[str]) -> str:
    if not note:
        return text
    notes.append(_tag("Note", f"{len(notes) + 1}:{note}"))
    return f"{text} ={len(notes)}="


def _rows(tokens: list[str]) -> Iterator[str]:
    return (" ".join(tokens[at : at + 4]) for at in range(0, len(tokens), 4))


def _auction(board: Board, notes: list[str]) -> list[str]:
    if not board.auction:
        return []
    tokens = []
    for call in board.auction:
        note = ": ".join(filter(None, (ALERT if call.alert else None, call.note)))
        tokens.append(_noted("Pass" if call == "pass" else str(call), note, notes))
    end = [] if board._auction_is_over() else ["*"]
    return [_tag("Auction", str(board.dealer)), *_rows(tokens), *end, *notes]


def _play(board: Board, notes: list[str]) -> list[str]:
    if not (board.play and board.contract and board.declarer):
        return []
    leader, earlier = board.leader or board.declarer.left, len(notes)
    cells = ["-"] * (len(board.play) + -len(board.play) % 4)
    cards = [PLACES[card] for card in board.play]
    for place, seat in enumerate(_core.seats_of_play(operator.index(board.contract.strain), cards)):
        text = _noted(str(board.play[place])[::-1], board.play_notes.get(place), notes)
        cells[place // 4 * 4 + seat] = text
    end = [] if len(board.play) == 52 else ["*"]
    return [_tag("Play", leader), *_rows(cells), *end, *notes[earlier:]]
