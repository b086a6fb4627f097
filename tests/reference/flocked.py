"""Flocked. The moves are "7C", "pass", "9C/7C" and "take"."""

from .cards import rank
from .cover_game import BoutDeal


class Deal(BoutDeal):
    """One deal. The stock only shows trumps: no one draws from it."""

    hand_size = 9

    @property
    def pack_size(self):
        return 36 if self.players == 4 else 32

    def _laying_moves(self, seat):
        hand = self.hands[seat]
        if not self.attacks:
            return hand
        of_led_rank = [card for card in hand if rank(card) == rank(self.attacks[0])]
        # The leader is free to keep some back.
        if of_led_rank and seat != self.attacker and self.options["flock"] == "must":
            return of_led_rank
        return [*of_led_rank, "pass"]

    def _after_pass(self):
        # The defender sits next to the leader, so he is the first to be asked.
        self.mover = self._next_in(self.mover)
        if self.mover == self.attacker:
            self._begin_defence()

    def _may_cover(self, card, attack):
        has_enough = len(self.hands[self.defender]) >= len(self._uncovered())
        return has_enough and super()._may_cover(card, attack)

    def _take(self):
        self.hands[self.defender] += self._table()
