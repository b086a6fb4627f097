"""The plain tools, for any game: a deck to shuffle, cut and deal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias, overload

from cardcore import _core
from cardcore._core import Card
from cardcore._errors import OptionError
from cardcore._public import public

Cards: TypeAlias = "str | Card | Iterable[str | Card]"


@public
class Deck(Sequence[Card]):
    """Cards in order, top card first. It is immutable: each method gives a new one.

    `Deck(36)` is the standard deck of 24, 32, 36, 52 or 54 cards, sorted. `Deck("AS KS")` holds
    the cards given.
    """

    __slots__ = ("_cards",)

    def __init__(self, cards: int | Cards = 52) -> None:
        if isinstance(cards, str | Card | Iterable):
            self._cards = _core.cards(cards)
        else:
            self._cards = _core.deck(_core.whole_number(cards, "A deck's size", 24, 54))

    def shuffled(self, seed: int | None = None) -> Deck:
        """The cards in random order. With no seed, the shuffle is secure."""
        return Deck(_core.shuffled(self._cards, seed))

    def cut(self, at: int) -> Deck:
        """The deck with its top `at` cards moved to the bottom."""
        at = _core.whole_number(at, "The place of a cut", 0, len(self))
        return Deck(self._cards[at:] + self._cards[:at])

    def deal(self, players: int, each: int) -> Hands:
        """Deal `each` cards to every player, one at a time, from seat 0."""
        players = _core.whole_number(players, "players", 1, max(len(self), 1))
        dealt = players * _core.whole_number(each, "each", 0, len(self))
        if dealt > len(self):
            raise OptionError(
                f"{players} hands of {each} take {dealt} cards, and the deck has {len(self)}."
            )
        return Hands((self._cards[seat:dealt:players] for seat in range(players)), self[dealt:])

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Deck: ...
    def __getitem__(self, index: int | slice) -> Card | Deck:
        return Deck(self._cards[index]) if isinstance(index, slice) else self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Deck) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cards)

    def __reduce__(self) -> tuple[type[Deck], tuple[str]]:
        return Deck, (str(self),)

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def __repr__(self) -> str:
        return f"Deck({str(self)!r})"


@public
class Hands(tuple[tuple[Card, ...], ...]):
    """What `Deck.deal` gives: a tuple of the hands by seat, with the rest as `stock`."""

    stock: Deck

    def __new__(cls, hands: Iterable[tuple[Card, ...]], stock: Cards = ()) -> Hands:
        dealt = super().__new__(cls, hands)
        dealt.stock = Deck(stock)
        return dealt
