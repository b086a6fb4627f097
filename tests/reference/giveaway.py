"""Giveaway. The only move is "flip"."""

from .cards import rank
from .flip_game import FlipDeal


class Deal(FlipDeal):
    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        if deck is not None:
            half = len(deck) // 2
            if options["decks"] == 1:
                hands, _ = self._deal(deck, half)
            else:
                hands = [deck[:half] if seat == self.eldest else deck[half:] for seat in (0, 1)]
        self.owed = 0  # What the mover has still to pay.
        self._begin(hands, 0 if first is None else first)
        self._end_if_empty(self.mover)

    def _kind(self, card):
        """The card's penalty."""
        return self.options["penalties"].get(rank(card), 0)

    def _apply(self, seat, text):
        other = self._left_of(seat)
        penalty = self._kind(self._flip(seat))
        if not self.owed or (penalty and self.options["counter"]):
            self.owed = penalty
            self.mover = other
        else:
            self.owed -= 1
            if not self.owed:
                self._take_heap(other)
                self._check_for_cycle()
                self._end_if_empty(seat)
        self._end_if_empty(self.mover)

    def _end_if_empty(self, seat):
        if not self.hands[seat]:
            self._end([seat if self.options["goal"] == "shed" else self._left_of(seat)])
