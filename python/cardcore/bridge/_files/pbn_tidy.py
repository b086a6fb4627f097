"""A short cut for the usual board of PBN: a paragraph of plain tags, a line each.

It gives up at anything unusual or wrong, and leaves that to the full reader.
"""

from __future__ import annotations

import re

from cardcore._errors import ParseError
from cardcore.bridge._files.pbn_sections import Sections
from cardcore.bridge._files.record import Record, board_of, spelt
from cardcore.bridge._hands import PLACES
from cardcore.bridge._terms import Call, Strain

_TAG = re.compile(r'\[(\w+) "([^"\n]*)"\]\n')
_UNUSUAL = ("{", "}", '"#', "\\\\", '\\"', '"?"')
_CARDS: dict[str, int | None] = {str(card)[::-1]: place for card, place in PLACES.items()}
_CARDS["-"] = None
_BIDS = [level + strain for level in "1234567" for strain in Strain]
_CALLS = {text: Call(text) for text in ("Pass", "X", "XX", *_BIDS)}
_REFERENCE = re.compile(r"=\d{1,9}=")


def tidy_record(paragraph: str) -> Record | None:
    """The record of a paragraph that ends with its last line, and with its board already made."""
    pieces = _TAG.split(paragraph)
    if pieces[0] or any(sign in paragraph for sign in _UNUSUAL):
        return None
    record, names, values = Record(0), list(map(spelt, pieces[1::3])), pieces[2::3]
    record.tags, record.in_columns = dict(zip(names, map(str.strip, values), strict=True)), True
    if "Deal" not in record.tags or len(record.tags) != len(names) - max(
        names.count("Note") - 1, 0
    ):
        return None
    sections = Sections(record)
    try:
        for name, value, text in zip(names, values, pieces[3::3], strict=True):
            if text:
                _read_section(sections, name, text)
            elif name == "Note":
                sections.add_note(value, 0)
        sections.finish()
        record.board = board_of(record)
    except (ParseError, LookupError):
        return None
    return None if record.remarks else record


def _read_section(sections: Sections, name: str, text: str) -> None:
    record = sections.record
    if name == "Play":
        sections.section = name
        record.cards = list(map(_CARDS.__getitem__, text.removesuffix("*\n").split()))
    elif name == "Auction":
        sections.section = name
        for token in text.split():
            if call := _CALLS.get(token):
                record.calls.append(call)
            elif _REFERENCE.fullmatch(token) and record.calls:
                sections.annotate(token, len(record.calls) - 1)
            else:
                raise LookupError(token)
    else:
        rows = record.tables[name] = list(map(str.split, text[:-1].split("\n")))
        is_plain = (
            name.endswith("Table") and name != "Table" and not any(sign in text for sign in '";%[')
        )
        if (
            not is_plain
            or set(map(len, rows)) != {record.tags[name].count(";") + 1}
            or sections.is_statistics(rows[-1][0])
        ):
            raise LookupError(name)
