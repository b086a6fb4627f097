"""Bulk. The moves are "7C" (to lead, cover or pile) and "take"."""

from .cards import suit
from .cover_game import HeapDeal

FULL_HAND = 5


class Deal(HeapDeal):
    def _is_closed(self):
        return self.options["form"] == "closed"

    def _deal_from(self, deck):
        # The card seen at the cut is the bottom one.
        self.trump = suit(deck[-1])
        if self._is_closed():
            self.hands, self.stock = self._deal(deck, FULL_HAND)
        else:
            self._deal_all(deck)

    def _trump_of(self, seat):
        return self.trump

    def _take(self, seat):
        if self._is_closed():
            super()._take(seat)
        else:
            self.hands[seat].append(self.heap.pop())
            self._discard_heap()

    def _refill(self, seat):
        if self._is_closed():
            self._draw(seat, FULL_HAND)
