"""Gypsy. The moves are "draw" in the ring, and "draw 3", "7C" and "take" in the fan."""

from .cards import covers, suit
from .loser_game import FanDeal

GYPSY = "QS"


class Deal(FanDeal):
    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        self.shown = None  # The card drawn from a fan, until it is covered or taken.
        if deck is not None:
            self.hands = [[] for _ in range(self.players)]
            self.piles = [[] for _ in range(self.players)]
            self.ring = list(deck)
            self.trump = suit(deck[-1])
            self.leader = None
            self.led = None
            self.mover = dealer if first is None else first
        else:
            self.hands = [list(hand) for hand in hands]
            self.ring = []
            self.trump = trump
            self._begin_fans(first)

    def _covers(self, card, other):
        return GYPSY not in (card, other) and covers(card, other, self.trump)

    def _moves(self, seat):
        if self.ring:
            return ["draw"]
        if self.shown is None:
            return self._fan_moves()
        return [card for card in self.hands[seat] if self._covers(card, self.shown)] + ["take"]

    def _apply(self, seat, text):
        if self.ring:
            self._draw_from_ring(seat)
            if not self.ring:
                self._end_ring()
        elif self.shown is None:
            self.shown = self._pick_from(self._fan())
        else:
            if text == "take":
                self.hands[seat].append(self.shown)
            else:
                self.hands[seat].remove(text)
            self.shown = None
            self._end_turn(seat)

    def _draw_from_ring(self, seat):
        card = self.ring.pop(0)
        if card == GYPSY or suit(card) == self.trump:
            self.hands[seat].append(card)
        elif self.led is None:
            self.leader = seat
            self.led = card
            self.mover = self._left_of(seat)
        else:
            winner = seat if self._covers(card, self.led) else self.leader
            self.piles[winner] += [self.led, card]
            self.led = None

    def _end_ring(self):
        if self.led is not None:
            self.hands[self.leader].append(self.led)
            self.led = None
        for hand, pile in zip(self.hands, self.piles, strict=True):
            hand.extend(pile)
            pile.clear()
        self._begin_fans()

    def _go_out(self):
        super()._go_out()
        in_play = [card for hand in self.hands for card in hand]
        # This stops early: any five cards but the gypsy include two of a suit.
        if not any(self._covers(card, other) for card in in_play for other in in_play):
            self._lose(self._holder(GYPSY))
