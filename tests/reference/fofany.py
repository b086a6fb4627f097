"""Fofany. The moves are "draw 0", "draw 1" and so on."""

from .cards import rank, suit
from .loser_game import FanDeal


def add_or_pair(hand, card):
    """Add the card to the hand, or discard it together with its mate."""
    mate = next((held for held in hand if rank(held) == rank(card)), None)
    if mate is None:
        hand.append(card)
    else:
        hand.remove(mate)


class Deal(FanDeal):
    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        if deck is not None:
            hands = [[] for _ in range(self.players)]
            # The top card is hidden, and plays no part.
            for place, card in enumerate(deck[1:]):
                hands[(self.eldest + place) % self.players].append(card)
        self.hands = [[] for _ in range(self.players)]
        for seat, dealt in enumerate(hands):
            # Suit order is alphabetical, and of three cards of a rank the last is kept.
            for card in sorted(dealt, key=suit):
                add_or_pair(self.hands[seat], card)
        self._begin_fans(first)

    def _moves(self, seat):
        return self._fan_moves()

    def _apply(self, seat, text):
        add_or_pair(self.hands[seat], self._pick_from(self._fan()))
        self._end_turn(seat)
