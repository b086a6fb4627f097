"""Deals that meet constraints."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from cardcore import _core
from cardcore._errors import OptionError, shown
from cardcore.bridge._constraints import ALL_POINTS, Constraint, SideConstraint
from cardcore.bridge._hands import Deal, Hand

_MAX_DEALS = 10_000_000
_MAX_TRIES = 10**9
# The parties are the seats from North, and then the two sides. Each total is the sum of its parts.
_DECK = 6
_SUMS = ((_DECK, (0, 1, 2, 3)), (4, (0, 2)), (5, (1, 3)), (_DECK, (4, 5)))


def deals(
    count: int = 1,
    *,
    north: Constraint | Hand | str | None = None,
    east: Constraint | Hand | str | None = None,
    south: Constraint | Hand | str | None = None,
    west: Constraint | Hand | str | None = None,
    ns: str | None = None,
    ew: str | None = None,
    where: Callable[[Deal], object] | None = None,
    tries: int = 50_000,
    seed: int | None = None,
) -> list[Deal]:
    """Random deals, drawn exactly uniformly from all that meet the constraints.

    Each seat takes a `Constraint`, its text, or a `Hand` of cards that it must hold. `ns` and `ew`
    take such text for a side's two hands together: "25+ 8+H". `where` is a last test of each deal,
    and is given up if it refuses `tries` in a row. With no seed, the draws are secure.
    """
    wanted = [*map(_constraint, (north, east, south, west))]
    wanted += [SideConstraint("" if side is None else side) for side in (ns, ew)]
    count = _core.whole_number(count, "count", 0, _MAX_DEALS)
    seed = None if seed is None else _core.seed_or_fresh(seed)
    accept = _counting_refusals(where, _core.whole_number(tries, "tries", 1, _MAX_TRIES))

    def dealt(points: list[tuple[int, int]]) -> list[Deal]:
        wishes = [(*span, *each._wish()[2:]) for span, each in zip(points, wanted, strict=True)]
        return list(map(Deal._of, _core.wished_deals(wishes, count, seed, accept)))

    points = [each._points for each in wanted]
    has_sides = ns is not None or ew is not None
    narrowed = _implied(points, _SUMS * 3 if has_sides else _SUMS[:1])
    is_plain = not (has_sides or where or any(each._limits or each._choices for each in wanted))
    if seed is not None and is_plain and narrowed != points:
        # What a seed gives never changes, so the narrowed limits are only a fallback.
        with contextlib.suppress(OptionError):
            return dealt(points)
    return dealt(narrowed)


def _constraint(wanted: Constraint | Hand | str | None) -> Constraint:
    if isinstance(wanted, Hand):
        return Constraint(cards=wanted)
    return (
        wanted if isinstance(wanted, Constraint) else Constraint("" if wanted is None else wanted)
    )


def _implied(
    points: list[tuple[int, int]], sums: tuple[tuple[int, tuple[int, ...]], ...]
) -> list[tuple[int, int]]:
    """Three weak hands make the fourth strong, and once that is said it is drawn directly."""
    least, most = (list(bounds) for bounds in zip(*points, (ALL_POINTS, ALL_POINTS), strict=True))
    for total, parts in sums:
        low, high = (sum(bounds[part] for part in parts) for bounds in (least, most))
        if low > most[total] or high < least[total]:
            if total == _DECK and len(parts) == 4:
                # The dealer refuses it, with figures that allow for the shapes.
                return points
            whose = "the deck has" if total == _DECK else "their side is to have"
            asked = "-".join(map(str, dict.fromkeys((least[total], most[total]))))
            raise OptionError(
                f"No deal can meet that: the hands would have from {low} to {high} points, "
                f"and {whose} {asked}."
            )
        for part in parts:
            others_low, others_high = low - least[part], high - most[part]
            least[part] = max(least[part], least[total] - others_high)
            if len(parts) == 2:
                most[part] = min(most[part], most[total] - others_low)
        if len(parts) == 2:
            least[total], most[total] = max(least[total], low), min(most[total], high)
    return list(zip(least, most, strict=True))[:_DECK]


def _counting_refusals(where: Any, tries: int) -> Callable[[list[int]], bool] | None:
    if where is None:
        return None
    if not callable(where):
        raise OptionError(f"where is a function that tests a Deal, not {shown(where)}.")
    refused = 0

    def accept(hands: list[int]) -> bool:
        nonlocal refused
        refused = 0 if where(Deal._of(hands)) else refused + 1
        if refused >= tries:
            raise OptionError(
                f"where refused {tries:,} deals in a row. If what it asks is possible, "
                "say more of it in the hands' constraints, or give more tries."
            )
        return not refused

    return accept
