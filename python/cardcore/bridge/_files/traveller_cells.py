"""From the cells of a traveller's line to what they mean."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from cardcore._errors import ParseError, shown
from cardcore.bridge._board import Board
from cardcore.bridge._entries import (
    AVERAGE,
    IMPS_PER_PERCENT,
    Entry,
    award_of,
    is_artificial,
    result_of,
)
from cardcore.bridge._scoring import is_pass
from cardcore.bridge._terms import Vulnerability

_BLANK = re.compile(r"(?i)[-–—?:\s]*|bye|sit[ -]?out|phantom|n/a|null|nan")
_NUMBER = re.compile(r"(?i)(?:board|pair|table|round|no)?[ .#]*0*(\d{1,4})(?:[.,]0*)?")
# Scores are whole tens, so a separator before three digits parts the thousands.
_SCORE = re.compile(r"([-+(]?) ?(\d{1,2}[,.' ]\d{3}|\d{1,5})(?:[.,]0{1,2})?([-)]?)")
_SIGNED = re.compile(r"=|[-+] ?\d+")
_MAX_OVERTRICKS = 6


class Line(NamedTuple):
    """One table's board. A pair is its number, or else its names. `entry` is () if it is blank."""

    line: int
    board: int
    ns: int | str
    ew: int | str
    table: int | None
    round: int | None
    entry: "Entry | tuple[()]"


def tidied(cells: dict[str, str]) -> dict[str, str]:
    """Without the blank cells, with plain digits and signs, and with each pair's names in one."""
    tidy = {}
    for column, cell in cells.items():
        if "names" not in column and column not in ("north", "east", "south", "west"):
            cell = unicodedata.normalize("NFKC", cell[:100]).replace("−", "-").replace("–", "-")
        if not _BLANK.fullmatch(cell):
            tidy[column] = unicodedata.normalize("NFC", " ".join(cell.split()))
    for side, seats in {"ns": ("north", "south"), "ew": ("east", "west")}.items():
        if players := dict.fromkeys(tidy[seat] for seat in seats if seat in tidy):
            tidy.setdefault(f"{side} names", " & ".join(players))
    for column in ("tricks", "result"):
        if column in tidy:
            tidy[column] = re.sub(r"^\^|[.,]0+$", "", tidy[column])
    return tidy


def number_in(cell: str | None) -> int | None:
    found = _NUMBER.fullmatch(cell or "")
    return int(found[1]) if found else None


class Reader:
    """It sees every line first, since a whole column tells how to read one of its cells."""

    def __init__(self, rows: Iterable[dict[str, str]]) -> None:
        rows = list(rows)
        self.has_numbers = any(number_in(row.get(side)) for row in rows for side in ("ns", "ew"))
        results = {row.get("tricks") or row.get("result", "") for row in rows}
        counts = [int(result) for result in results if re.fullmatch(r"\d\d?", result)]
        is_low = max(counts, default=0) <= _MAX_OVERTRICKS
        # Whether a small number may not be the tricks taken.
        self.is_in_doubt = any(map(_SIGNED.fullmatch, results)) or (
            is_low and not any("tricks" in row for row in rows)
        )
        # A spreadsheet drops the plus from "+1".
        has_plus = any(result.startswith("+") for result in results)
        self.lost_its_plus = is_low and not has_plus and bool(results & {"=", "0"})
        self.boards: dict[tuple[int, str | None], Board] = {}

    def line_of(self, line: int, cells: dict[str, str]) -> Line | None:
        """None for a sit-out."""
        ns, ew = (self.pair(cells, side) for side in ("ns", "ew"))
        if not (ns and ew):
            told = (cells.get(column, "") for column in ("contract", "ns score", "ew score"))
            if any(cell and not is_artificial(cell) for cell in told):
                raise ParseError(f"The result lacks its {'EW' if ns else 'NS'} pair.")
            return None
        number = number_in(cells.get("board"))
        if not number:
            raise ParseError(
                f"Cannot read {shown(cells['board'])} as a board's number."
                if "board" in cells
                else "It has no board's number. Give a column named Board."
            )
        key = (number, cells.get("vulnerable"))
        if key not in self.boards:
            blank = Board.numbered(number)
            blank.vulnerable = Vulnerability(key[1]) if key[1] else blank.vulnerable
            self.boards[key] = blank
        where = (number_in(cells.get("table")), number_in(cells.get("round")))
        return Line(line, number, ns, ew, *where, self.entry(self.boards[key], cells))

    def pair(self, cells: dict[str, str], side: str) -> int | str:
        if not self.has_numbers:
            return cells.get(side) or cells.get(f"{side} names", "")
        number = number_in(cells.get(side, "0"))
        if number is None:
            raise ParseError(
                f"Cannot read {shown(cells[side])} as the {side.upper()} pair's number."
            )
        return number

    def entry(self, blank: Board, cells: dict[str, str]) -> "Entry | tuple[()]":
        contract = cells.get("contract")
        ns, ew = cells.get("ns score"), cells.get("ew score")
        if any(is_artificial(score.lstrip("^")) for score in (ns, ew) if score):
            return award_of(*(score.lstrip("^") for score in (ns, ew) if score))
        if contract and is_artificial(contract):
            return award_of(contract)
        if is_pass(ns) or is_pass(ew):
            return result_of(blank, contract or "pass", None, None, 0)
        points = _points(ns, ew)
        if "^" in f"{ns}{ew}" or (contract is None and points is not None):
            # A caret marks a director's score, which the contract need not bear out.
            return result_of(blank, None, None, None, points)
        if contract is None:
            return _given_shares(cells)
        tricks = cells.get("tricks") or cells.get("result")
        if is_pass(contract):
            return result_of(
                blank, contract, None, None if tricks in ("0", "=") else tricks, points
            )
        if tricks and self.is_in_doubt and re.fullmatch(f"[0-{_MAX_OVERTRICKS}]", tricks):
            if points is not None:
                tricks = None
            elif self.lost_its_plus:
                tricks = f"+{tricks}"
            else:
                raise ParseError(
                    f"The result {tricks} may be tricks, overtricks or the level that was made. "
                    "Write every result as +1, = or -2; or as the tricks taken, under Tricks."
                )
        return result_of(blank, contract, cells.get("declarer"), tricks, points)


def _points(ns: str | None, ew: str | None) -> int | None:
    """North-South's score, from the cell of either side or of both."""
    scores = []
    for cell, sign in ((ns, 1), (ew, -1)):
        if cell:
            found = _SCORE.fullmatch(cell.lstrip("^"))
            if found is None:
                raise ParseError(f"Cannot read {shown(cell)} as a score.")
            is_minus = found[1] in ("-", "(") or found[3] == "-"
            scores.append(int(re.sub(r"\D", "", found[2])) * (-sign if is_minus else sign))
    if len(set(scores) - {0}) > 1:
        raise ParseError(f"NS score {ns} and EW score {ew} cannot both be true.")
    return max(scores, key=abs, default=None)


def _given_shares(cells: dict[str, str]) -> "Entry | tuple[()]":
    """A line with no result, but with what each side got for it, is an artificial score."""
    if cells.keys() & {"declarer", "tricks", "result"}:
        if is_artificial(told := cells.get("tricks") or cells.get("result", "")):
            return award_of(told)
        raise ParseError("The result lacks its contract.")
    if cells.keys() >= {"ns percent", "ew percent"}:
        return award_of(cells["ns percent"], cells["ew percent"])
    if cells.keys() >= {"ns imps", "ew imps"}:
        try:
            imps = [float(cells[f"{side} imps"].replace(",", ".")) for side in ("ns", "ew")]
        except ValueError:
            raise ParseError("Cannot read its IMPs.") from None
        return award_of(*(round(AVERAGE + each / IMPS_PER_PERCENT, 6) for each in imps))
    return ()
