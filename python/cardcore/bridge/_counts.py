"""The counts by which a hand is valued. Each is a sum over its suits."""

import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple

SUITS = "SHDC"
# A holding's ace, king, queen, jack and ten are its top five bits.
_HONOURS = 5
_SPOTS = 8


def _of_top(honours: int, count: int) -> int:
    return (honours >> _HONOURS - count).bit_count()


def _top(count: int) -> Callable[[int, int], int]:
    return lambda honours, _: _of_top(honours, count)


_OF_A_HOLDING: dict[str, Callable[[int, int], int]] = {
    "POINTS": lambda honours, _: sum(_of_top(honours, count) for count in range(1, 5)),
    "CONTROLS": lambda honours, _: _of_top(honours, 1) + _of_top(honours, 2),
    "LOSERS": lambda honours, length: min(length, 3) - _of_top(honours, min(length, 3)),
    "QUALITY": lambda honours, length: length + honours.bit_count(),
    "GOOD": lambda honours, _: _of_top(honours, 3) >= 2 or honours.bit_count() >= 3,
    "STOPPER": lambda honours, length: _of_top(honours, min(length, 4)) > 0,
    **{f"TOP{count}": _top(count) for count in range(1, _HONOURS + 1)},
}


class Count(NamedTuple):
    """One of the counts, taken over some of the suits."""

    name: str
    suits: str = SUITS

    def of(self, holdings: Iterable[int]) -> int:
        """The holdings are bits, and spades come first."""
        return sum(
            _table(self.name)[holding.bit_count() << _HONOURS | holding >> _SPOTS]
            for suit, holding in zip(SUITS, holdings, strict=True)
            if suit in self.suits
        )

    def tables(self) -> bytes:
        """For the dealer, from clubs up."""
        table = _table(self.name)
        return b"".join(table if suit in self.suits else bytes(len(table)) for suit in SUITS[::-1])


@functools.cache
def _table(name: str) -> bytes:
    """The count of every holding, by its length and then by its honours."""
    count = _OF_A_HOLDING[name]
    return bytes(count(honours, length) for length in range(14) for honours in range(1 << _HONOURS))
