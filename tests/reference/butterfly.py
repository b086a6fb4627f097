"""Butterfly. The moves are "7C" (to capture with it), "take 3D" and "pay"."""

from itertools import combinations

from .cards import rank
from .turn_game import TurnDeal

FULL_HAND = 3
LONGEST_SUM = 3
VALUES = {name: value for value, name in enumerate("A23456789T", 1)}


def captures(card, cards):
    """Whether `card` takes exactly these cards."""
    if len(cards) == 1:
        return rank(cards[0]) == rank(card)
    values = [VALUES.get(rank(other)) for other in cards]
    return None not in values and sum(values) == VALUES.get(rank(card))


def can_complete(card, taken, table):
    """Whether the cards taken so far, with none or more from the table, make a capture."""
    # Only cards that could be part of one are tried, since the table can grow long.
    room = VALUES.get(rank(card), 0) - sum(VALUES.get(rank(other), 0) for other in taken)
    useful = [
        other
        for other in table
        if rank(other) == rank(card) or (rank(other) in VALUES and VALUES[rank(other)] <= room)
    ]
    return any(
        captures(card, [*taken, *more])
        for count in range(LONGEST_SUM - len(taken) + 1)
        for more in combinations(useful, count)
    )


class Deal(TurnDeal):
    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        if deck is not None:
            hands, stock = self._deal(deck, FULL_HAND)
        stock = list(stock or [])
        face_up = 7 if self.players == 3 else 4
        self.hands = [list(hand) for hand in hands]
        self.table, self.stock = stock[:face_up], stock[face_up:]
        self.carried = options["carried"] or [0] * self.players
        self.paid = [1] * self.players
        self.won = [0] * self.players
        self.played = None  # The card that is capturing.
        self.taken = []
        self.starter = self.eldest if first is None else first
        self.mover = self.starter

    @property
    def scores(self):
        return [won - paid for won, paid in zip(self.won, self.paid, strict=True)]

    @property
    def payoffs(self):
        if self.ending != "played out":
            return [0.0] * self.players
        mean = sum(self.scores) / self.players
        return [score - mean for score in self.scores]

    def _moves(self, seat):
        if self.played:
            return [f"take {card}" for card in self.table if self._may_take(card)]
        return [card for card in self.hands[seat] if can_complete(card, [], self.table)] or ["pay"]

    def _may_take(self, card):
        rest = [other for other in self.table if other != card]
        return can_complete(self.played, [*self.taken, card], rest)

    def _apply(self, seat, text):
        if text == "pay":
            self.paid[seat] += len(self.hands[seat])
            self.table += self.hands[seat]
            self.hands[seat] = []
            self._end_turn(seat)
        elif self.played:
            self._take(seat, text.split()[1])
        else:
            self.hands[seat].remove(text)
            self.played = text

    def _take(self, seat, card):
        self.table.remove(card)
        self.taken.append(card)
        if not captures(self.played, self.taken):
            return
        self.played, self.taken = None, []
        if self.hands[seat]:
            self._end_turn(seat)
        else:
            # Paying costs the whole hand, so he has captured with all three.
            self.won[seat] = sum(self.carried) + sum(self.paid)
            self.ending = "played out"

    def _end_turn(self, seat):
        holders = [
            other for other in self._clockwise_from(self._left_of(seat)) if self.hands[other]
        ]
        if holders:
            self.mover = holders[0]
        elif len(self.stock) >= FULL_HAND * self.players:
            self.hands, self.stock = self._deal(self.stock, FULL_HAND)
            self.mover = self.starter
        else:
            if not self.options["carry"]:
                self.won = [old + new for old, new in zip(self.carried, self.paid, strict=True)]
            self.ending = "draw" if len(set(self.scores)) == 1 else "played out"
