"""The lines of travellers in CSV and in PBN, as cells of text under our own names for columns."""

import bisect
import contextlib
import functools
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from cardcore._errors import CardcoreError, ParseError
from cardcore.bridge._files import pbn_reader
from cardcore.bridge._files.as_read import scores_in
from cardcore.bridge._files.record import Record, board_of
from cardcore.bridge._files.spreadsheets import rows_of
from cardcore.bridge._hands import Deal

_NUMBER = "(?:no|nr|num|number|id)?"
_HEADINGS = {
    "board": f"(?:board|bd|brd|deal|hand){_NUMBER}",
    "table": f"(?:table|tbl){_NUMBER}",
    "round": f"(?:round|rnd){_NUMBER}",
    "vulnerable": "vul|vuln|vulnerable|vulnerability",
    "contract": "contract|ctr|cont|bid",
    "declarer": "declarer|decl?|by",
    "tricks": "(?:total)?tricks(?:made|taken|won)?",
    "result": "result|res|plusminus",
    "ns score": "score",
    "pair": f"pair{_NUMBER}|no|nr|number",
    "names": "(?:pair)?names?|players",
    "direction": "direction|dir|field",
    **{seat: seat for seat in ("north", "east", "south", "west")},
}
# These are for one side, which is named before or after.
_SIDE_HEADINGS = {
    "": f"(?:pair)?{_NUMBER}",
    " score": "score|plus",
    " names": "(?:pair)?names?|players",
    " percent": "percent(?:age)?",
    " imps": "imps?",
}
_BOARD_HEADING = re.compile(r"(?i)(?:board|bd)\W*(?:no\W*)?(\d+)\b.*|(\d+)")
# The first cell of a comment, or of a row of sums.
_NO_RESULT = re.compile(r"(?i)# +\D.*|(?:grand )?totals?:?|sum:?")
_SCORINGS = (("butler", "butler"), ("imp", "imps"))


@dataclass
class Sheets:
    """All that a file of travellers says. `lines` has each row's line in the file and its cells."""

    lines: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    names: list[dict[str, str]] = field(default_factory=list)
    deals: dict[str, Deal] = field(default_factory=dict)
    scoring: str | None = None


@functools.lru_cache(maxsize=1024)
def _column_named(heading: str) -> str | None:
    word = unicodedata.normalize("NFKC", heading[:40]).lower()
    word = word.replace("%", "percent").replace("+/-", "plusminus").replace("+", "plus")
    word = re.sub(r"[\W_]", "", word).replace("northsouth", "ns").replace("eastwest", "ew")
    for name, spellings in _HEADINGS.items():
        if re.fullmatch(spellings, word):
            return name
    for side in ("ns", "ew"):
        for name, spellings in _SIDE_HEADINGS.items():
            if re.fullmatch(f"{side}(?:{spellings})|(?:{spellings}){side}", word):
                return side + name
    return None


def _heads_travellers(columns: Collection[str]) -> bool:
    sides = (("ns", "ew"), ("ns names", "ew names"), ("north", "east"))
    has_pairs = any(ns in columns and ew in columns for ns, ew in sides)
    return has_pairs and any(name in columns for name in ("contract", "ns score", "ew score"))


def from_csv(text: str) -> Sheets:
    rows = rows_of(text, _column_named, _heads_travellers)
    if rows is None:
        raise ParseError(
            "It is neither PBN nor a table of travellers. A header must name the columns, such as "
            "Board, NS, EW, Contract, Declarer, Tricks; or Board, NS, EW, Score."
        )
    sheets = Sheets()
    board = ""
    for line, cells in rows:
        if heading := _BOARD_HEADING.fullmatch(cells.get("", "")):
            board = heading[1] or heading[2]
        elif "" in cells:
            # Words alone are a title or a note. Figures would be a result that is being lost.
            if sheets.lines and re.match(r"\W*\d+\W+\d+\W+\d", cells[""]):
                sheets.faults.append((line, "Its cells are not parted as the header's are."))
        elif not _NO_RESULT.fullmatch(next(iter(cells.values()))):
            # A board's number is often written once, on its first line.
            board = cells.get("board") or board
            sheets.lines.append((line, cells | {"board": board}))
    return sheets


def names_in_csv(text: str) -> list[tuple[int, dict[str, str]]]:
    rows = rows_of(text, _column_named, lambda columns: "pair" in columns and "names" in columns)
    if rows is None:
        raise ParseError("A list of names needs a header with the columns Pair and Names.")
    return [(line, cells) for line, cells in rows if "" not in cells]


def from_pbn(text: str) -> Sheets:
    """A board's results are its ScoreTable (PBN 2.1, 5.7), or else one game for each table."""
    records = [item for item in pbn_reader.records([text]) if isinstance(item, Record)]
    has_tables = any(record.tables.get("ScoreTable") for record in records)
    line_ends = [found.start() for found in re.finditer("\n", text)]
    sheets = Sheets()
    seen = set()
    for record in records:
        tags = record.tags
        known = {"board": tags.get("Board", ""), "vulnerable": tags.get("Vulnerable", "")}
        scoring = tags.get("Scoring", "").lower()
        sheets.scoring = sheets.scoring or next((to for s, to in _SCORINGS if s in scoring), None)
        sheets.names += (cells for _, cells in _table(record, "TotalScoreTable", line_ends))
        # The scores do not depend on the cards.
        with contextlib.suppress(CardcoreError):
            sheets.deals.setdefault(known["board"], Deal(tags.get("Deal", "")))
        try:
            if record.fault:
                raise record.fault
            if not has_tables:
                sheets.lines += [(record.line, known | cells) for cells in _own_result(record)]
            # Each game of a board may repeat its table.
            elif (table := (known["board"], repr(record.tables.get("ScoreTable")))) not in seen:
                seen.add(table)
                for line, cells in _table(record, "ScoreTable", line_ends):
                    tricks = {"tricks": cells.pop("result", "")}
                    sheets.lines.append((line, known | tricks | cells))
                    if "" in cells:
                        raise ParseError("This row of the ScoreTable lacks cells.", line)
        except ParseError as error:
            sheets.faults.append((error.line or record.line, str(error)))
    return sheets


def _table(record: Record, name: str, line_ends: list[int]) -> Iterator[tuple[int, dict[str, str]]]:
    """A row that is too short has a cell under ""."""
    rows = record.tables.get(name, [])
    headings = record.tags.get(name, "").split(";")
    columns = [_column_named(heading.lstrip("+- ").partition("\\")[0]) for heading in headings]
    spans = record.spans.get(name, [])[1:]
    for at, row in enumerate(rows):
        cells = {
            column: _unquoted(cell) for column, cell in zip(columns, row, strict=False) if column
        }
        line = record.lines[name]
        if len(spans) == len(rows):
            line = bisect.bisect(line_ends, spans[at][0]) + 1
        yield line, cells | ({"": ""} if len(row) < len(columns) else {})


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = re.sub(r'\\(["\\])', r"\1", cell[1:-1])
    # Two players' names are parted by a semicolon.
    return re.sub(" ?; ?", " & ", cell.strip())


def _own_result(record: Record) -> list[dict[str, str]]:
    """One line, or none if the game is only a hand record."""
    board = board_of(record)
    cells = {seat.name.lower(): name for seat, name in board.players.items()}
    for tag, column in {"PairNS": "ns", "PairEW": "ew", "Table": "table", "Round": "round"}.items():
        cells[column] = board.tags.get(tag, "")
    shares = re.fullmatch(r"NS (\S+) EW (\S+)", board.tags.get("ScorePercentage", ""))
    scores = scores_in(board.tags.get("Score"), board.declarer)
    if board.passed_out or board.tricks is not None:
        result = {"contract": board.contract or "pass", "declarer": board.declarer or ""}
        cells |= result | {"tricks": "" if board.tricks is None else str(board.tricks)}
    elif shares:
        cells |= {"ns percent": shares[1], "ew percent": shares[2]}
    elif scores and len(scores) == 1:
        cells["ns score"] = str(min(scores))
    else:
        return []
    return [cells]
