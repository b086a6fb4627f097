"""Your Trumps. The moves are "7C" (to lead, cover or pile) and "take"."""

from .cover_game import HeapDeal

DEFAULT_TRUMPS = "SHDC"


class Deal(HeapDeal):
    winner = None  # There is one only with until="first".

    @property
    def scores(self):
        if self.winner is None:
            return super().scores
        return [int(seat == self.winner) for seat in range(self.players)]

    @property
    def payoffs(self):
        if self.winner is None:
            return super().payoffs
        loss = -1 / (self.players - 1)
        return [1.0 if seat == self.winner else loss for seat in range(self.players)]

    def _deal_from(self, deck):
        self.trump = None  # The table has no common trump.
        self._deal_all(deck)

    def _trump_of(self, seat):
        return (self.options.get("trumps") or DEFAULT_TRUMPS)[seat]

    def _end_turn(self, seat):
        if self.options["until"] == "first" and not self.hands[seat]:
            self.out = sorted([*self.out, seat])
            self.winner = seat
            self.ending = "played out"
        else:
            super()._end_turn(seat)
