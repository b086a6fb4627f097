"""Hands and deals."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from cardcore import _core
from cardcore._catalog.checks import listed
from cardcore._core import Card
from cardcore._deck import Cards
from cardcore._drawn import Drawn
from cardcore._errors import OptionError, ParseError, shown
from cardcore._values import Rank, Suit
from cardcore.bridge._counts import Count
from cardcore.bridge._terms import SEATS, Seat, SeatLike, Strain

# A hand is an int with a bit for each card, in this order.
CARDS = _core.deck(52)
PLACES = {card: place for place, card in enumerate(CARDS)}
WHOLE_DECK = (1 << 52) - 1

_RANKS = "23456789TJQKA"
# As hands are written.
_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
# The lowest bit of each suit, by its letter and by its sign.
SHIFTS = {sign: 13 * index for index, suit in enumerate(Suit) for sign in (suit.value, suit.symbol)}
# The place of a joker, which no hand holds.
NO_PLACE = len(CARDS)


def places_of(cards: Cards) -> list[int]:
    return [PLACES.get(card, NO_PLACE) for card in _core.cards(cards)]


@functools.lru_cache(maxsize=1 << 14)
def read_holding(text: str) -> int:
    """The ranks of one suit, such as AK103."""
    bits = 0
    for sign in text.upper().replace("10", "T").strip("-—"):
        if sign not in _RANKS:
            raise ParseError(f"Cannot read {shown(sign)} in {shown(text)} as a rank.")
        if bits >> _RANKS.find(sign) & 1:
            raise ParseError(f"{shown(text)} has the rank {sign} twice.")
        bits |= 1 << _RANKS.find(sign)
    return bits


def _read_dotted(text: str) -> int:
    suits = text.split(".", 4)
    if len(suits) != 4:
        raise ParseError(f"The hand {shown(text)} needs four suits, with a dot between each two.")
    bits = 0
    for shift, ranks in zip((39, 26, 13, 0), suits, strict=True):
        # People write each suit's letter or sign before it.
        bits |= (
            read_holding(ranks[1:] if SHIFTS.get(ranks[:1].upper()) == shift else ranks) << shift
        )
    return bits


@functools.cache
def _written(holding: int) -> str:
    return "".join(_RANKS[rank] for rank in range(12, -1, -1) if holding >> rank & 1)


def _suit(value: object) -> Suit:
    if Strain(value) is Strain.NO_TRUMP:
        raise OptionError("No trump is not a suit.")
    return Suit(Strain(value).value)


class Hand(Sequence[Card], Drawn):
    """A bridge hand: `Hand("AKQJ.T98.765.432")`, spades first, or any cards.

    It is immutable, and lists its cards from the ace of spades down.
    """

    __slots__ = ("_bits",)
    _bits: int

    def __init__(self, cards: Cards) -> None:
        if isinstance(cards, str) and "." in cards:
            self._bits = _read_dotted("".join(cards.split(None, 100)))
        else:
            self._bits = 0
            for card in _core.cards(cards):
                if card not in PLACES:
                    raise ParseError("Bridge has no jokers.")
                if card in self:
                    raise ParseError(f"{card} is in the hand twice.")
                self._bits |= 1 << PLACES[card]
        if len(self) > 13:
            raise ParseError(f"A hand has at most 13 cards, and {self} has {len(self)}.")

    @classmethod
    def _of(cls, bits: int) -> Hand:
        hand = object.__new__(cls)
        hand._bits = bits
        return hand

    def _holdings(self) -> list[int]:
        return [self._bits >> SHIFTS[suit] & 0x1FFF for suit in _SUITS]

    @property
    def hcp(self) -> int:
        """High-card points: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."""
        return Count("POINTS").of(self._holdings())

    @property
    def controls(self) -> int:
        """2 for an ace and 1 for a king."""
        return Count("CONTROLS").of(self._holdings())

    @property
    def losers(self) -> int:
        """The losing-trick count: which of each suit's top three it lacks, up to its length."""
        return Count("LOSERS").of(self._holdings())

    @property
    def shape(self) -> tuple[int, ...]:
        """The lengths of spades, hearts, diamonds and clubs."""
        return tuple(holding.bit_count() for holding in self._holdings())

    @property
    def pattern(self) -> tuple[int, ...]:
        """The lengths of the suits, longest first."""
        return tuple(sorted(self.shape, reverse=True))

    def suit(self, suit: Suit | str) -> tuple[Card, ...]:
        """The cards of one suit, highest first."""
        wanted = _suit(suit)
        return tuple(card for card in self if card.suit is wanted)

    def length(self, suit: Suit | str) -> int:
        """How many cards it has of a suit."""
        return self.shape[_SUITS.index(_suit(suit))]

    def _suits_of(self, least: int, most: int) -> tuple[Suit, ...]:
        return tuple(s for s, n in zip(_SUITS, self.shape, strict=True) if least <= n <= most)

    @property
    def voids(self) -> tuple[Suit, ...]:
        """The suits of which it has no card."""
        return self._suits_of(0, 0)

    @property
    def singletons(self) -> tuple[Suit, ...]:
        """The suits of which it has one card."""
        return self._suits_of(1, 1)

    @property
    def doubletons(self) -> tuple[Suit, ...]:
        """The suits of which it has two cards."""
        return self._suits_of(2, 2)

    @property
    def short_suits(self) -> tuple[Suit, ...]:
        """The suits of three cards or fewer."""
        return self._suits_of(0, 3)

    @property
    def long_suits(self) -> tuple[Suit, ...]:
        """The suits of four cards or more."""
        return self._suits_of(4, 13)

    @property
    def majors(self) -> tuple[Card, ...]:
        """Its spades and hearts."""
        return self.suit("S") + self.suit("H")

    @property
    def minors(self) -> tuple[Card, ...]:
        """Its diamonds and clubs."""
        return self.suit("D") + self.suit("C")

    @property
    def honours(self) -> tuple[Card, ...]:
        """Its cards from the ace down to the ten."""
        return tuple(card for card in self if card.rank >= Rank.TEN)

    @property
    def senior_honours(self) -> tuple[Card, ...]:
        """Its aces, kings and queens."""
        return tuple(card for card in self if card.rank >= Rank.QUEEN)

    @property
    def is_balanced(self) -> bool:
        """Whether its pattern is 4333, 4432 or 5332."""
        return self.pattern in ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))

    @property
    def is_regular(self) -> bool:
        """Whether no suit is longer than four."""
        return max(self.shape) <= 4

    @property
    def is_two_suited(self) -> bool:
        """Whether its two longest suits have nine or more cards."""
        return sum(self.pattern[:2]) >= 9

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return tuple(iter(self))[index]

    def __iter__(self) -> Iterator[Card]:
        bits = self._bits
        while bits:
            place = bits.bit_length() - 1
            yield CARDS[place]
            bits ^= 1 << place

    def __contains__(self, card: object) -> bool:
        wanted = Card(card) if isinstance(card, str) else card
        return isinstance(wanted, Card) and bool(self._bits >> PLACES.get(wanted, NO_PLACE) & 1)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bits)

    def __reduce__(self) -> tuple[type[Hand], tuple[str]]:
        return Hand, (str(self),)

    def __str__(self) -> str:
        return ".".join(map(_written, self._holdings()))

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"


_FIRST_SEAT = re.compile(r"\s*([A-Za-z]+)\s*:")


class Deal(Drawn):
    """Four hands: `Deal("N:AKQJ.T98.765.432 ...")` as in PBN, or a list from North, or a dict.

    Hands of fewer than 13 cards, all alike, are an ending. A hand that is "-" or None is unknown,
    unless three full hands leave no doubt of it. `deal["N"]` is a `Hand`, or None if unknown.
    """

    __slots__ = ("_bits",)
    _bits: tuple[int | None, ...]

    def __init__(self, hands: Deal | str | Iterable[Cards | None] | Mapping[Any, Cards]) -> None:
        if isinstance(hands, str):
            bits = _read_deal(hands)
        else:
            if isinstance(hands, Mapping):
                by_seat = {Seat(seat): hand for seat, hand in hands.items()}
                hands = [by_seat.get(seat) for seat in SEATS]
            given = listed("A deal", hands, 4)
            bits = [None if hand is None else Hand(hand)._bits for hand in given]
        self._bits = checked(bits)

    @classmethod
    def _of(cls, bits: Iterable[int | None]) -> Deal:
        deal = object.__new__(cls)
        deal._bits = tuple(bits)
        return deal

    @classmethod
    def random(cls, seed: int | None = None) -> Deal:
        """The cards of `game("bridge").deal(seed)`."""
        cards = _core.shuffled(CARDS, seed)
        return cls(cards[start : start + 13] for start in range(0, 52, 13))

    @property
    def is_complete(self) -> bool:
        """Whether every hand is known."""
        return None not in self._bits

    @property
    def size(self) -> int:
        """The cards in a hand: 13, or fewer in an ending."""
        return next((bits.bit_count() for bits in self._bits if bits is not None), 13)

    def _known(self, purpose: str) -> list[int]:
        if None in self._bits:
            seat = SEATS[self._bits.index(None)]
            raise OptionError(f"{purpose} needs every hand, and {seat.name.title()}'s is unknown.")
        return [bits or 0 for bits in self._bits]

    def diagram(self) -> str:
        """The usual picture, with North at the top. `f"{deal:diagram}"` gives it too."""

        def lines(hand: Hand | None) -> list[str]:
            holdings = ["?"] * 4 if hand is None else str(hand).split(".")
            return [f"{s.symbol} {ranks or '-'}" for s, ranks in zip(_SUITS, holdings, strict=True)]

        north, east, south, west = map(lines, self)
        width = max(10, *(len(line) + 1 for line in west))
        middle = [f"{w:<{2 * width}}{e}" for w, e in zip(west, east, strict=True)]
        indent = " " * width
        return "\n".join([*(indent + n for n in north), *middle, *(indent + s for s in south)])

    def __getitem__(self, seat: SeatLike) -> Any:
        bits = self._bits[operator.index(Seat(seat))]
        return None if bits is None else Hand._of(bits)

    def __iter__(self) -> Iterator[Any]:
        return (None if bits is None else Hand._of(bits) for bits in self._bits)

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if isinstance(other, Deal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bits)

    def __reduce__(self) -> tuple[type[Deal], tuple[str]]:
        return Deal, (str(self),)

    def __format__(self, spec: str) -> str:
        return self.diagram() if spec == "diagram" else format(str(self), spec)

    def __str__(self) -> str:
        return "N:" + " ".join("-" if hand is None else str(hand) for hand in self)

    def __repr__(self) -> str:
        return f"Deal({str(self)!r})"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(self.diagram())


UNKNOWN_DEAL = Deal._of([None] * 4)


def _read_deal(text: str) -> list[int | None]:
    first = _FIRST_SEAT.match(text)
    hands = text[first.end() :].split(None, 4) if first else []
    if first is None or len(hands) != 4:
        raise ParseError(
            f"Cannot read {shown(text)} as a deal: it is a seat, a colon and four hands clockwise, "
            "such as N:AKQJ.T98.765.432 and three more."
        )
    try:
        start = operator.index(Seat(first[1]))
    except OptionError as error:
        raise ParseError(str(error)) from None
    bits = [None if hand == "-" else _read_dotted(hand) for hand in hands]
    return bits[-start:] + bits[:-start]


def checked(hands: Sequence[int | None]) -> tuple[int | None, ...]:
    """The hands from North, with a fourth that is implied filled in."""
    if len(hands) != 4:
        raise ParseError(f"A deal has four hands, not {len(hands)}.")
    north, east, south, west = (bits or 0 for bits in hands)
    if north | east | south | west == WHOLE_DECK and {b and b.bit_count() for b in hands} == {13}:
        return tuple(hands)
    dealt = 0
    sizes: dict[Seat, int] = {}
    for seat, bits in zip(SEATS, hands, strict=True):
        if bits is not None:
            if bits & dealt:
                card = Hand._of(bits & dealt)[0]
                other = next(s for s in sizes if card in Hand._of(hands[operator.index(s)] or 0))
                raise ParseError(
                    f"{card} is in two hands: {other.name.title()}'s and {seat.name.title()}'s."
                )
            dealt = dealt | bits
            sizes[seat] = bits.bit_count()
    if len(set(sizes.values())) > 1 or 0 in sizes.values():
        usual = 13 if max(sizes.values()) > 12 else max(1, *sizes.values())
        odd = next(seat for seat in sizes if sizes[seat] != usual)
        raise ParseError(f"{odd.name.title()} has {sizes[odd]} cards, not {usual}.")
    if max(sizes.values(), default=0) > 13:
        raise ParseError(f"A hand has at most 13 cards, not {max(sizes.values())}.")
    rest = WHOLE_DECK & ~dealt
    return tuple(rest if bits is None and rest.bit_count() == 13 else bits for bits in hands)
