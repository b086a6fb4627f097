"""Putting double-dummy results into a file, and leaving every other byte as it is."""

import codecs
import contextlib
import io
import itertools
import re
from array import array
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardcore._errors import OptionError, ParseError
from cardcore.bridge._board import Board
from cardcore.bridge._files import lin_writer, pbn_writer
from cardcore.bridge._files.as_read import scores_in
from cardcore.bridge._files.decoding import UNSEEN, chunks_of, encoding_of
from cardcore.bridge._files.formats import detect_format, records_of
from cardcore.bridge._files.record import Record, board_of, export_order
from cardcore.bridge._solver import Par, TrickTable

_TABLE = "OptimumResultTable"
_COLUMNS = ["Declarer", "Denomination", "Result"]


class _Edit(NamedTuple):
    """Replaces the characters from `start` to `end` of the text as the readers see it."""

    start: int
    end: int
    text: str


def add_results(board: Board, table: TrickTable, par: Par | None) -> None:
    """Sets the tags that do not already say the same, however they spell it."""
    tags = board.tags
    tricks = "".join(f"{tricks:x}" for tricks in table.values())
    if tags.get("DoubleDummyTricks", "").lower() != tricks:
        tags["DoubleDummyTricks"] = tricks
    rows = [[*map(str, key), str(n)] for key, n in table.items()]
    columns = re.findall(r"(?:^|;)[-+ ]*(\w+)", tags.get(_TABLE, "").title())
    old = [dict(zip(columns, row, strict=False)) for row in board.tables.get(_TABLE, [])]
    if sorted([row.get(name, "").upper() for name in _COLUMNS] for row in old) != sorted(rows):
        if old and (others := set(columns) - set(_COLUMNS)):
            raise OptionError(
                f"Board {tags.get('Board', '?')}'s {_TABLE} is out of date, and a new one would "
                f"lose its column {min(others)}."
            )
        tags[_TABLE], board.tables[_TABLE] = "Declarer;Denomination\\2R;Result\\2R", rows
    if par is None:
        return
    if scores_in(tags.get("OptimumScore")) != {par.score}:
        tags["OptimumScore"] = f"NS {par.score}"
    named = (
        f"{''.join(c.declarers)} {c.contract}{c.contract.result(c.tricks)}" for c in par.contracts
    )
    contracts = "; ".join(named) or "Pass"
    if _contracts_in(tags.get("ParContract", "")) != _contracts_in(contracts):
        tags["ParContract"] = contracts


def _contracts_in(text: str) -> set[str]:
    return set(re.sub(r"[\s=]|(?<=N)T", "", text.upper()).split(";"))


def check_takes_results(format: str) -> None:
    if what := {"links": "link", "saved": "saved game"}.get(format):
        raise OptionError(f"A {what} has no place for results. Use --output with another file.")


def with_results(data: bytes, encoding: str | None, solve: Callable[[Board], object]) -> bytes:
    """The file, with the tags that `solve` sets on each sound board."""
    encoding = encoding_of(data, encoding)
    text = "".join(chunks_of(io.BytesIO(data), encoding))
    format, _ = detect_format(iter([text]))
    check_takes_results(format)
    edits: list[_Edit] = []
    wanted = []
    for record, board in _boards(text):
        solve(board)
        wanted.append(board)
        edits += _edits(text, record, board, format == "lin")
    changed = _applied(edits, data, encoding, text)
    with contextlib.suppress(ParseError):
        again = "".join(chunks_of(io.BytesIO(changed), encoding))
        if [board for _, board in _boards(again)] == wanted:
            return changed
    raise OptionError("The results cannot be added without changing what else the file says.")


def _boards(text: str) -> Iterator[tuple[Record, Board]]:
    for record in records_of(iter([text])):
        if isinstance(record, Record):
            with contextlib.suppress(ParseError):
                yield record, board_of(record)


def _edits(text: str, record: Record, board: Board, is_lin: bool) -> Iterator[_Edit]:
    write, joint = (lin_writer.extras_of, "|xt|") if is_lin else (pbn_writer.lines_of, "\n")
    order = {name: export_order(name, name in board.tables) for name in board.tags}
    for name in sorted(board.tags, key=order.__getitem__):
        value, rows = board.tags[name], board.tables.get(name)
        if value == record.tags.get(name) and rows == record.tables.get(name):
            continue
        spans = record.spans.get(name, [])
        # After the tags that come first in an export file, and after their comments.
        earlier = [end for place, end in record.ends if place <= order[name]]
        end = max(earlier, default=record.ends[-1][1])
        if spans:
            own = (end for place, end in record.ends if place[1] == name)
            end = max(spans[-1][1], next(own, 0))
        for span, item in itertools.zip_longest(spans, write(name, value, rows or [])):
            if span is None:
                yield _Edit(end, end, joint + item)
            elif item is not None:
                yield _Edit(span[0], span[1], item)
            else:
                start = span[0]
                while text[start - 1].isspace():
                    start -= 1
                yield _Edit(start, span[1], "")


def _applied(edits: list[_Edit], data: bytes, encoding: str, text: str) -> bytes:
    # Text cannot always be encoded back to the bytes it came from, so those are copied.
    decoder = codecs.getincrementaldecoder(encoding)()
    offsets = array("Q", [0])
    last = ""
    for at in range(len(data)):
        for char in decoder.decode(data[at : at + 1], final=at + 1 == len(data)):
            if char == "\n" and last == "\r":
                offsets.pop()
            if char not in UNSEEN:
                offsets.append(at + 1)
                last = char
    # What is inserted must bring no byte-order mark of its own.
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data[0] == 0xFF else "-be"
    encoding = encoding.removesuffix("-sig")
    pieces = []
    done = 0
    at = -1
    for edit in sorted(edits, key=lambda edit: edit.start):
        if at < edit.end:
            at = text.find("\n", edit.end) % (len(text) + 1)
            near = text.rfind("\n") if at == len(text) else at
            ending = data[offsets[near] : offsets[near + 1]] if near >= 0 else b""
            newline = re.sub("[^\r\n]", "", ending.decode(encoding, "ignore")) or "\n"
        pieces += [
            data[done : offsets[edit.start]],
            edit.text.replace("\n", newline).encode(encoding),
        ]
        done = offsets[edit.end]
    return b"".join([*pieces, data[done:]])
