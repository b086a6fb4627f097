"""Socks. A move is a card."""

from .cards import suit
from .tricks import RaceDeal

FULL_HAND = 7
TRICKS_TO_LEAVE = 7


class Deal(RaceDeal):
    """One deal, from a `deck` (top first) or from a position of `hands` and `trump`."""

    follow = "overtake"

    def __init__(self, options, dealer, deck=None, hands=None, stock=None, trump=None, first=None):
        super().__init__(options, dealer)
        if deck is not None:
            hands, rest = self._deal_to(self._still_in_from(self.eldest), deck, FULL_HAND)
            trump = suit(rest[0])
        self.hands = [list(hand) for hand in hands]
        self.trump = trump
        self._begin(first)

    def _still_in(self):
        return [seat for seat in range(self.players) if self._total(seat) < TRICKS_TO_LEAVE]
