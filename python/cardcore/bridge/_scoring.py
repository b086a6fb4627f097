"""Duplicate scores, and the ways to compare them."""

import bisect
import collections
from collections.abc import Iterable, Mapping, Set

from cardcore import _core
from cardcore._errors import OptionError, shown
from cardcore.bridge._terms import Contract

_MAX_POINTS = 10**9


def score(contract: Contract | str | None, tricks: int, vulnerable: bool = False) -> int:
    """The declaring side's duplicate score for taking so many tricks. None or "pass" scores 0."""
    # numpy's booleans will do too.
    if not type(vulnerable).__name__.startswith("bool"):
        raise OptionError(f"vulnerable is True or False for the declarer, not {shown(vulnerable)}.")
    tricks = _core.whole_number(tricks, "tricks", 0, 13)
    if contract is None or is_pass(contract):
        return 0
    return _core.duplicate_score(Contract(contract)._terms, tricks, bool(vulnerable))


def is_pass(text: object) -> bool:
    words = ("pass", "p", "ap", "passed", "passout", "pass out", "passed out", "all pass", "пас")
    return isinstance(text, str) and text.strip().lower() in words


def check_no_tricks(tricks: int | None) -> None:
    """Tricks beside a pass-out mean that the contract was left out by mistake."""
    if tricks is not None and _core.whole_number(tricks, "tricks", 0, 13):
        raise OptionError(
            f"A deal that was passed out has no tricks, not {tricks}. Give the contract."
        )


def imps(difference: int) -> int:
    """The IMPs for a difference in points, with its sign."""
    points = _core.whole_number(difference, "A difference", -_MAX_POINTS, _MAX_POINTS)
    return _core.imps(points)


def matchpoints(scores: Iterable[int]) -> list[int]:
    """For each score on a board, 2 for every score that it beats and 1 for every one that it ties.

    That is the scale of the Laws; North American clubs halve it.
    """
    given = _checked(scores)
    ranked = sorted(given)
    return [bisect.bisect_left(ranked, s) + bisect.bisect_right(ranked, s) - 1 for s in given]


def cross_imps(scores: Iterable[int]) -> list[float]:
    """For each score on a board, the mean of its IMPs against each of the others."""
    given = _checked(scores)
    counts = collections.Counter(given)
    total = {own: sum(imps(own - other) * n for other, n in counts.items()) for own in counts}
    return [total[own] / max(len(given) - 1, 1) for own in given]


def butler(scores: Iterable[int]) -> list[int]:
    """For each score on a board, its IMPs against the datum.

    The datum is the mean, to the nearest 10, without the highest and the lowest tenth of the
    scores. Of three or more, at least one is left out at each end.
    """
    given = _checked(scores)
    middle = datum(given)
    return [imps(own - middle) for own in given]


def datum(scores: list[int]) -> int:
    dropped = max(len(scores) // 10, 1) if len(scores) > 2 else 0
    kept = sorted(scores)[dropped : len(scores) - dropped] or [0]
    # Halves go away from zero, so that the two sides have the same datum.
    tens = (abs(sum(kept)) + 5 * len(kept)) // (10 * len(kept))
    return 10 * tens if sum(kept) > 0 else -10 * tens


def _checked(scores: object) -> list[int]:
    if not isinstance(scores, Iterable) or isinstance(scores, str | bytes | Mapping | Set):
        raise OptionError(f"Expected a list of scores, not {shown(scores)}.")
    return [_core.whole_number(s, "A score", -_MAX_POINTS // 2, _MAX_POINTS // 2) for s in scores]
