"""CSV as spreadsheets save it and people type it, and CSV that is safe to open."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator

from cardcore._errors import ParseError, shown

_DELIMITERS = ",;\t|"
# How a cell is marked as text: with an apostrophe, or as a formula that gives that text.
_MARKED = re.compile(r"(?s)'(?![^\W\d_])(.*)|=\"(.*)\"")


def rows_of(
    text: str,
    column_named: Callable[[str], str | None],
    is_header: Callable[[Collection[str]], bool],
) -> Iterator[tuple[int, dict[str, str]]] | None:
    """Each row that is not empty, with its line, by the names that `column_named` gives to the
    headings. A row above the header, or with one cell, has just that cell, under "". The delimiter
    is the one that yields a header; if none does, the result is None."""
    for delimiter in _DELIMITERS:
        try:
            for _, cells in _cells(text, delimiter):
                if is_header({column_named(cell) or "" for cell in cells}):
                    return _rows(_cells(text, delimiter), delimiter, column_named, is_header)
        except ParseError:
            continue
    return None


def _cells(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [_unmarked(cell.strip()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise ParseError(f"It is not CSV, or a quote is not closed: {error}.", line) from None


def _unmarked(cell: str) -> str:
    return found[found.lastindex or 0] if (found := _MARKED.fullmatch(cell)) else cell


def _rows(
    lines: Iterator[tuple[int, list[str]]],
    delimiter: str,
    column_named: Callable[[str], str | None],
    is_header: Callable[[Collection[str]], bool],
) -> Iterator[tuple[int, dict[str, str]]]:
    columns: list[str] = []
    for line, cells in lines:
        filled = list(filter(None, cells))
        named = [column_named(cell) or "" for cell in cells]
        if any("\n" in cell and cell.count(delimiter) > 2 for cell in filled):
            raise ParseError("A quote that opens here is not closed.", line)
        if is_header(named):
            columns = named
            for at, name in enumerate(columns):
                if name and name in columns[:at]:
                    twins = f"{shown(cells[columns.index(name)])} and {shown(cells[at])}"
                    raise ParseError(f"The columns {twins} say the same. Rename one.", line)
        elif len(filled) == 1:
            yield line, {"": filled[0]}
        elif filled and columns:
            if any(cells[len(columns) :]):
                words = f"It has more cells than the header. Quote any text with {delimiter!r}."
                raise ParseError(words, line)
            row = itertools.zip_longest(columns, cells, fillvalue="")
            yield line, {name: cell for name, cell in row if name}


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """With the byte-order mark by which Excel knows UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return "\ufeff" + file.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date."""
    # Where the delimiter is a semicolon, what follows one is a cell of its own.
    line = re.sub(r"([;,] *)(?=[\"=+@-])", r"\1'", " ".join(cell.split()))
    line = "".join(char if char.isprintable() else " " for char in line).strip()
    is_plain = not line or line[0].isalpha() or re.fullmatch(r"[1-7](NT|[CDHS])X{0,2}", line)
    return line if is_plain else f"'{line}"
