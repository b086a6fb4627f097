"""A file of travellers, read as an event."""

from __future__ import annotations

import collections
import contextlib
import os
import re
import statistics
import warnings
from collections.abc import Iterator
from typing import Any

from cardcore._disk import naming_the_file
from cardcore._errors import CardcoreError, OptionError, ParseError, one_line, shown
from cardcore.bridge._board import Board
from cardcore.bridge._event import Event
from cardcore.bridge._files import Errors, ParseWarning, Source
from cardcore.bridge._files.decoding import chunks_of
from cardcore.bridge._files.traveller_cells import Line, Reader, number_in, tidied
from cardcore.bridge._files.traveller_lines import Sheets, from_csv, from_pbn, names_in_csv
from cardcore.bridge._movements import Movement, Sitting

_MAX_LENGTH = 1 << 22
_MAX_FAULTS_TOLD = 3
_PBN = re.compile(r'(?im)^\s{0,9}\[\s*(?:Board|Deal|ScoreTable)\s*["“„]')
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")

_Notes = list[tuple[int, str]]


def read_travellers(
    source: Source,
    *,
    scoring: str | None = None,
    names: Source | None = None,
    errors: Errors = "raise",
    encoding: str | None = None,
) -> Event:
    """The event whose results are in a CSV or PBN file. It takes a path or an open file.

    `scoring` overrules a PBN file's own, and `names` is a CSV of the pairs' names. A line that
    cannot be true is a `ParseError` that names it, or with `errors="skip"` a `ParseWarning`.
    """
    if errors not in ("raise", "skip"):
        raise OptionError(f"errors must be 'raise' or 'skip', not {shown(errors)}.")
    with _text_of(source, encoding) as (text, file):
        sheets = from_pbn(text) if _PBN.search(text) else from_csv(text)
    rows = {at: tidied(cells) for at, (_, cells) in enumerate(sheets.lines)}
    reader = Reader(rows.values())
    faults = sheets.faults
    read = []
    for at, cells in rows.items():
        try:
            if line := reader.line_of(sheets.lines[at][0], cells):
                read.append((line, cells))
        except CardcoreError as error:
            faults.append((sheets.lines[at][0], str(error)))
    named, read = _numbered(read)
    lines = list(_sound((line for line, _ in read), faults))
    if faults and errors == "raise":
        told = " ".join(f"Line {n}: {words}" for n, words in sorted(faults)[1:_MAX_FAULTS_TOLD])
        more = f" In all, {len(faults):,} lines cannot be true." * (len(faults) > _MAX_FAULTS_TOLD)
        first, words = min(faults)
        raise ParseError(one_line(f"{file}, line {first}: {words} {told}{more}".strip()), first)
    if all(line.entry == () for line in lines):
        raise ParseError(one_line(f"{file}: It has no results."))
    event = _event(lines, sheets, scoring)
    doubts = _name_pairs(event, named, sheets, read) + _doubts(lines)
    if names is not None:
        with _text_of(names, encoding) as (text, _):
            _name_from_list(event, names_in_csv(text))
    for number, words in sorted([(n, f"{why} The line is skipped.") for n, why in faults] + doubts):
        warning = ParseWarning(one_line(f"{file}, line {number}: {words}"))
        warning.line = number
        warnings.warn(warning, stacklevel=2)
    return event


@contextlib.contextmanager
def _text_of(source: Any, encoding: str | None) -> Iterator[tuple[str, str]]:
    """A file's text and name. An error within gets the name too."""
    with contextlib.ExitStack() as stack:
        if not hasattr(source, "read"):
            stack.enter_context(naming_the_file("read", source))
            source = stack.enter_context(open(os.fsdecode(source), "rb"))
        name = str(getattr(source, "name", "The text"))
        try:
            if name.lower().endswith(_WORKBOOKS):
                raise ParseError("It is a workbook. Save its sheet as CSV.")
            text = ""
            for chunk in chunks_of(source, encoding):
                text += chunk
                if len(text) > _MAX_LENGTH:
                    raise ParseError(f"It has over {_MAX_LENGTH:,} characters.")
            if not text.strip():
                raise ParseError("It is empty.")
            yield text, name
        except ParseError as error:
            line = f", line {error.line}" if error.line else ""
            raise ParseError(one_line(f"{name}{line}: {error}"), error.line) from None


_Read = list[tuple[Line, dict[str, str]]]


def _numbered(read: _Read) -> tuple[dict[int, str], _Read]:
    """Gives each pair a number of its own, and returns the names of those that had none."""
    pairs = dict.fromkeys(pair for line, _ in read for pair in (line.ns, line.ew))
    given = {pair: number_in(str(pair)) for pair in pairs}
    if all(given.values()):
        numbers = {pair: number or 0 for pair, number in given.items()}
    else:
        ordinals: dict[frozenset[str], int] = {}
        numbers = {
            pair: ordinals.setdefault(_words(str(pair)), len(ordinals) + 1) for pair in pairs
        }
    # Many clubs number each direction of a Mitchell from 1. A typo makes only one number clash.
    north_south = {(line.board, numbers[line.ns]) for line, _ in read}
    east_west = {(line.board, numbers[line.ew]) for line, _ in read}
    clashes = {pair for _, pair in north_south & east_west}
    is_twice = len(clashes) > max(1, len({pair for _, pair in east_west}) / 2)
    sign = -1 if is_twice and all(given.values()) else 1
    return (
        {numbers[pair]: str(pair) for pair in reversed(pairs) if not given[pair]},
        [(line._replace(ns=numbers[line.ns], ew=sign * numbers[line.ew]), c) for line, c in read],
    )


def _words(names: str) -> frozenset[str]:
    """Partners may be named in either order, and in any case."""
    return frozenset(re.findall(r"\w+", names.casefold())) - {"and"} or frozenset([names])


def _sound(lines: Iterator[Line], faults: _Notes) -> Iterator[Line]:
    played: dict[tuple[int, object], int] = {}
    for line in lines:
        again = [pair for pair in (line.ns, line.ew) if (line.board, pair) in played]
        if line.ns == line.ew:
            faults.append((line.line, f"Pair {line.ns} cannot play against itself."))
        elif again:
            words = f"Pair {str(again[0]).lstrip('-')} has played board {line.board} already"
            faults.append((line.line, f"{words}, on line {played[line.board, again[0]]}."))
        else:
            played[line.board, line.ns] = played[line.board, line.ew] = line.line
            yield line


def _event(lines: list[Line], sheets: Sheets, scoring: str | None) -> Event:
    places = {(line.board, line.table) for line in lines if line.table}
    counts: collections.Counter[int] = collections.Counter()
    sittings = []
    for line in lines:
        counts[line.board] += 1
        table = line.table if line.table and len(places) == len(lines) else counts[line.board]
        pairs = ((int(line.ns),), (int(line.ew),))
        sittings.append(Sitting(line.round or 1, table, *pairs, (line.board,)))
    in_order = tuple(sorted(sittings, key=lambda it: (it.round, it.table, it.boards)))
    movement = Movement("Travellers", in_order, _fields(sittings))
    event = Event(movement, scoring=sheets.scoring if scoring is None else scoring)
    for label, deal in sheets.deals.items():
        if deal.is_complete and deal.size == 13 and (number := number_in(label)) in counts:
            event._deals[number or 0] = deal
    for line, sitting in zip(lines, sittings, strict=True):
        if isinstance(entry := line.entry, Board):
            entry.deal = event._deals.get(line.board)
        if entry != ():
            event._results[line.board, sitting.table] = entry  # type: ignore[assignment]
    return event


def _fields(sittings: list[Sitting]) -> tuple[tuple[int, ...], ...]:
    """Two, if most pairs kept to one direction: a table may have sat the wrong way by mistake."""
    ns = collections.Counter(sitting.ns[0] for sitting in sittings)
    ew = collections.Counter(sitting.ew[0] for sitting in sittings)
    pairs = sorted(ns | ew, key=abs)
    if 2 * len(ns & ew) >= len(pairs):
        return (tuple(pairs),)
    fields = (tuple(n for n in pairs if ns[n] >= ew[n]), tuple(n for n in pairs if ns[n] < ew[n]))
    return tuple(filter(None, fields))


def _name_pairs(event: Event, names: dict[int, str], sheets: Sheets, read: _Read) -> _Notes:
    """Names the event's pairs, and returns the lines that give one another name."""
    doubts: dict[int, tuple[int, str]] = {}
    for line, cells in read:
        for pair, side in ((int(line.ns), "ns"), (int(line.ew), "ew")):
            name = cells.get(f"{side} names")
            if name and _words(names.setdefault(pair, name)) != _words(name):
                words = f"Pair {abs(pair)} is {shown(name)} here, but {shown(names[pair])} above."
                doubts.setdefault(pair, (line.line, words))
    for cells in map(tidied, sheets.names):
        if "names" in cells:
            names.setdefault(_pair_in(cells, event._names), cells["names"])
    for pair in names.keys() & event._names.keys():
        event.rename(pair, names[pair])
    return list(doubts.values())


def _pair_in(cells: dict[str, str], pairs: dict[int, str]) -> int:
    """The pair that a row of names is for, or 0."""
    number = number_in(cells.get("pair")) or 0
    if -number not in pairs:
        return number
    if "direction" not in cells:
        return 0 if number in pairs else -number
    return number if cells["direction"].upper().startswith("N") else -number


def _name_from_list(event: Event, rows: list[tuple[int, dict[str, str]]]) -> None:
    named = set()
    for line, cells in ((line, tidied(cells)) for line, cells in rows):
        if "names" not in cells:
            continue
        pair = _pair_in(cells, event._names)
        if not pair and number_in(cells.get("pair")):
            raise ParseError("Two pairs have this number. Add a column Direction: NS or EW.", line)
        if pair not in event._names or pair in named:
            fault = "is named twice" if pair in named else "has no line on the travellers"
            raise ParseError(f"Pair {shown(cells.get('pair', ''))} {fault}.", line)
        named.add(pair)
        event.rename(pair, cells["names"])


def _doubts(lines: list[Line]) -> _Notes:
    """What may be true, but is more likely a slip."""
    doubts = []
    if blank := [line.line for line in lines if line.entry == ()]:
        others = f" Nor have {len(blank) - 1:,} more." * (len(blank) > 1)
        doubts.append((blank[0], f"It has no result, and does not count.{others}"))
    by_pair = collections.defaultdict(list)
    for line in lines:
        for pair in (line.ns, line.ew):
            by_pair[int(pair)].append(line.line)
    usual = statistics.median_high(map(len, by_pair.values()))
    for pair, own in by_pair.items():
        if 3 * len(own) < usual:
            words = f"Pair {abs(pair)} is on {len(own)} of the lines, and most pairs on {usual}."
            doubts.append((own[0], f"{words} Is the number right?"))
    return doubts
