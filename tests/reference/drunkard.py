"""Drunkard. The only move is "flip"."""

from .cards import height, pack, rank
from .flip_game import FlipDeal


class Deal(FlipDeal):
    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        size = {2: 32, 3: 36}.get(self.players, 52)
        self.lowest = rank(pack(size)[0])
        if deck is not None:
            hands, _ = self._deal(deck, size // self.players)
        self._begin(hands, dealer if first is None else first)
        self._begin_trick()

    def _kind(self, card):
        return rank(card)

    def _with_cards(self, seats):
        return [seat for seat in seats if self.hands[seat]]

    def _begin_trick(self):
        self.contest = []  # The seats and cards being compared, earliest first.
        self.waiting = self._with_cards(self._clockwise_from(self.mover))
        self.mover = self.waiting[0]

    def _apply(self, seat, text):
        self.contest.append((seat, self._flip(seat)))
        self.waiting.pop(0)
        if not self.waiting:
            self._compare()
        if self.waiting:
            self.mover = self.waiting[0]

    def _compare(self):
        ranks = [rank(card) for _, card in self.contest]
        if self.options["low_beats_ace"] and self.lowest in ranks and "A" in ranks:
            self._end_trick(self.contest[ranks.index(self.lowest)][0])
            return

        best = rank(max((card for _, card in self.contest), key=height))
        tied = [(seat, card) for seat, card in self.contest if rank(card) == best]
        if len(tied) > 1 and best != "A":
            standing = 1 if self.options["ties"] == "standing" else 0
            self.contest = tied[:standing]
            self.waiting = self._with_cards(seat for seat, _ in tied[standing:])
        if not self.waiting:
            self._end_trick(tied[0][0])

    def _end_trick(self, winner):
        self._take_heap(winner)
        empty = [seat for seat in range(self.players) if not self.hands[seat]]
        if self.options["goal"] == "shed" and empty:
            self._end(empty)
        elif len(empty) == self.players - 1:
            self._end([winner])
        else:
            self._check_for_cycle()
            self._begin_trick()
