"""What a scorer enters for one table: a result, a bare score, or a director's artificial score."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import itertools
import numbers
import re
from typing import Any, NamedTuple, TypeAlias

from cardcore import _core
from cardcore._errors import OptionError, ParseError, shown
from cardcore.bridge._board import Board
from cardcore.bridge._files.record import read_contract
from cardcore.bridge._scoring import check_no_tricks, is_pass, score
from cardcore.bridge._terms import SEATS, Contract, Seat, Strain, Vulnerability

# Law 12C2: the percentages of the matchpoints, and what 10% more is worth in IMPs.
AVERAGE_MINUS, AVERAGE, AVERAGE_PLUS = 40.0, 50.0, 60.0
IMPS_PER_PERCENT = 0.3

_NAMED = {AVERAGE_MINUS: "A-", AVERAGE: "A", AVERAGE_PLUS: "A+"}
_SHARE = r"(?:A(?:VERAGE|VE|VG|V)?(?:[ -]?PLUS|[ -]?MINUS| ?[-+=])?|\d{1,3}(?:[.,]\d{1,9})? ?%?)"
_SHARES = re.compile(rf"({_SHARE})(?: ?[-/:] ?| )({_SHARE})")
_NOT_PLAYED = ("NOT PLAYED", "NOTPLAYED", "UNPLAYED", "NP", "N/P", "NO PLAY")
_MAX_SCORE = 7600


class Award(NamedTuple):
    """An artificial score: the percentage that each side gets."""

    ns: float
    ew: float

    def __str__(self) -> str:
        return "/".join(_NAMED.get(share, f"{share:g}%") for share in self)


# A whole number is North-South's score with no contract. None is a board that was not played.
Entry: TypeAlias = "Board | int | Award | None"


def _plain(text: str) -> str:
    return " ".join(text[:100].replace("−", "-").replace("–", "-").upper().split())


def _both_shares(plain: str) -> tuple[str, str] | None:
    """Bare numbers must add up to about 100, since "1 100" is a score and "4-1" a slip."""
    found = _SHARES.fullmatch(plain)
    if found and not re.search("[A%]", plain):
        total = sum(float(share.replace(",", ".")) for share in found.groups())
        if not (re.search("[-/:]", plain) and 2 * AVERAGE_MINUS <= total <= 2 * AVERAGE_PLUS):
            return None
    return (found[1], found[2]) if found else None


def is_artificial(text: str) -> bool:
    """Whether text is meant for an artificial score, and not for a contract or its points."""
    plain = _plain(text)
    is_share = re.fullmatch(_SHARE, plain) and re.search("[A%]", plain)
    return bool(plain in _NOT_PLAYED or is_share or _both_shares(plain))


def award_of(ns: object, ew: object = None) -> Award | None:
    """From each side's share, or from text for both: "A+/A-", "60/40", "average", "not played"."""
    plain = _plain(ns) if isinstance(ns, str) else ""
    if plain in _NOT_PLAYED and (ew is None or (isinstance(ew, str) and _plain(ew) == plain)):
        return None
    if ew is not None:
        return Award(_share(ns), _share(ew))
    if both := _both_shares(plain):
        return Award(*map(_share, both))
    if _share(ns) != AVERAGE:
        raise OptionError(f"{shown(ns)} is one side's score. Give both sides', as in A+/A-.")
    return Award(AVERAGE, AVERAGE)


def _share(given: Any) -> float:
    share = given
    if isinstance(given, str) and re.fullmatch(_SHARE, plain := _plain(given)):
        if plain[0] != "A":
            share = float(plain.rstrip("% ").replace(",", "."))
        elif plain.endswith(("+", "PLUS")):
            share = AVERAGE_PLUS
        else:
            share = AVERAGE_MINUS if plain.endswith(("-", "MINUS")) else AVERAGE
    is_number = isinstance(share, numbers.Real) and not isinstance(share, bool)
    if not (is_number and 0 <= share <= 100):
        raise OptionError(
            f"An artificial score is A+, A, A- or a percentage from 0 to 100, not {shown(given)}."
        )
    return float(share)


def result_of(
    blank: Board, contract: object, declarer: Any, tricks: Any, points: int | None
) -> Board | int:
    """The `blank` board with its result. Whatever is given twice must agree: the declarer and the
    tricks may be part of the contract, as in "4S+1 by N", and `points` is North-South's score."""
    vulnerable = blank.vulnerable or Vulnerability.NONE
    if points is not None:
        points = _core.whole_number(points, "A score", -_MAX_SCORE, _MAX_SCORE)
    if contract is None:
        if points is None or declarer is not None or tricks is not None:
            raise OptionError(
                "A result needs a contract, or 'pass' if the board was passed out. "
                "To remove a result, use clear(board, table)."
            )
        if points not in _possible_scores(vulnerable):
            raise OptionError(f"No contract scores NS {points:+} with {vulnerable} vulnerable.")
        return points
    if is_pass(contract):
        check_no_tricks(tricks)
        if points:
            raise OptionError(f"A board that was passed out scores 0, not {points}.")
        return dataclasses.replace(blank, passed_out=True)
    bid, seat, taken = _contract_in(contract)
    if declarer is not None and seat not in (None, Seat(declarer)):
        raise OptionError(f"{shown(contract)} is played by {seat}, not by {Seat(declarer)}.")
    seat = seat if declarer is None else Seat(declarer)
    if tricks is not None:
        tricks = _tricks_in(tricks, bid)
        if taken not in (None, tricks):
            raise OptionError(f"{shown(contract)} is {taken} tricks, not {tricks}.")
        taken = tricks
    if points is None and (seat is None or taken is None):
        raise OptionError("A result needs the contract, the declarer and his tricks.")
    scores = {
        (by, count): _score(bid, by, count, vulnerable)
        for by in ([seat] if seat else SEATS)
        for count in (range(14) if taken is None else [taken])
    }
    for (by, count), scored in scores.items():
        if points is None or scored == points:
            result: dict[str, Any] = {"contract": bid, "declarer": by, "tricks": count}
            return dataclasses.replace(blank, **result) if seat else scored
    told = f"{bid}{'' if taken is None else bid.result(taken)}{f' by {seat}' * bool(seat)}"
    right = f"scores NS {scored:+}, not" if len(scores) == 1 else "cannot score NS"
    raise OptionError(f"With {vulnerable} vulnerable, {told} {right} {points:+}.")


def _contract_in(text: object) -> tuple[Contract, Seat | None, int | None]:
    if isinstance(text, str) and len(text) <= 40:
        word = re.sub(r"BY|ORTH|AST|OUTH|EST|[ \ufe0f]", "", _plain(text)).replace("*", "X")
        # The declarer may come first or last, and goes before the result.
        word = re.sub(r"^([NESW])(\d.*?)(=|[-+]\d+|)$", r"\2\1\3", word)
        word = re.sub(r"(=|[-+]\d+)([NESW])$", r"\2\1", word)
        try:
            if len(word) < 12 and not is_pass(word):
                return read_contract(word)
        except ParseError as error:
            if "tricks" in str(error):
                raise
    raise ParseError(f"Cannot read {shown(text)} as a contract, such as 3NT, 4SX or 4S+1.")


def _tricks_in(tricks: Any, contract: Contract) -> int:
    """A count, or text such as "+1" and "=" for how the contract went."""
    if isinstance(tricks, str):
        plain = _plain(tricks).replace(" ", "")
        if re.fullmatch(r"=|[-+]\d\d?", plain):
            return read_contract(contract + plain)[2] or 0
        with contextlib.suppress(ValueError):
            tricks = int(plain)
    return _core.whole_number(tricks, "tricks", 0, 13)


def _score(contract: Contract, declarer: Seat, tricks: int, vulnerable: Vulnerability) -> int:
    points = score(contract, tricks, vulnerable.includes(declarer))
    return points if declarer.side == "NS" else -points


@functools.cache
def _possible_scores(vulnerable: Vulnerability) -> set[int]:
    bids = itertools.product("1234567", Strain, ("", "X", "XX"))
    results = itertools.product((Contract("".join(bid)) for bid in bids), SEATS[:2], range(14))
    return {0} | {_score(*result, vulnerable) for result in results}
