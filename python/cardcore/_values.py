"""Plain values that the core hands out."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, cast

from cardcore._public import public

if TYPE_CHECKING:
    from cardcore._core import Card, Move
    from cardcore.schema import Ending, EventDict, EventKind


@public
class Suit(str, enum.Enum):
    """A suit. It equals its letter: `Suit.SPADES == "S"`."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __str__(self) -> str:
        return self.value

    @property
    def symbol(self) -> str:
        """The suit's sign, such as "♠"."""
        return "♣♦♥♠"["CDHS".index(self.value)]


@public
class Rank(enum.IntEnum):
    """A rank, from 2 up to 14 for the ace and 15 for a joker."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    def __str__(self) -> str:
        return "joker" if self is Rank.JOKER else "23456789TJQKA"[self - 2]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@public
class Play(NamedTuple):
    """An entry of `State.history`."""

    seat: int
    move: Move


@public
@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, as one seat saw it.

    `kind` is "move", "show", "trump", "out" or "end"; or, where cards went from the zone `source`
    to the zone `target`, why they did: "deal", "play", "pass", "give", "draw", "take", "trick",
    "discard", "flip", "turn over", "shuffle" or "spread". Cards that went face down leave `cards`
    empty, and `count` says how many. Another seat's secret move has `move` None. `index` is the
    same for every seat. A deal that is cut short has "concede", "concede match" or "claim" just
    before its "end"; the `count` of a claim is its tricks. Only an "end" has `payoffs`.
    """

    index: int
    kind: EventKind
    seat: int | None
    move: Move | None
    cards: tuple[Card, ...]
    count: int
    source: str | None
    target: str | None
    suit: Suit | None
    ending: Ending | None
    payoffs: tuple[float, ...] = ()

    def to_dict(self) -> EventDict:
        """The event, ready for `json.dumps`."""
        entries = {name: getattr(self, name) for name in self.__slots__}
        entries["move"] = self.move and str(self.move)
        entries["cards"] = [str(card) for card in self.cards]
        entries["payoffs"] = list(self.payoffs)
        entries["suit"] = self.suit and self.suit.value
        return cast("EventDict", entries)
