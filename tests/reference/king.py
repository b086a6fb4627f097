"""King. The moves are "7C", "pass", "9C/7C" and "take"."""

from .cards import in_suit, suit
from .cover_game import BoutDeal

KING = "QS"


class Deal(BoutDeal):
    hand_size = 6

    def _laying_moves(self, seat):
        hand = self.hands[seat]
        if not self.attacks:
            return hand
        if len(self.attacks) >= len(self.hands[self.defender]):
            return ["pass"]
        return [*in_suit(hand, suit(self.attacks[0])), "pass"]

    def _after_pass(self):
        self._begin_defence()

    def _may_cover(self, card, attack):
        return attack != KING and super()._may_cover(card, attack)

    def _take(self):
        for attack, card in self.covered_by.items():
            self.discard += [attack, card]
        self.hands[self.defender] += self._uncovered()

    def _refill(self):
        others = [seat for seat in self._clockwise_from(self.attacker) if seat != self.defender]
        for seat in self._still_in([*others, self.defender]):
            self._draw(seat, self.hand_size)
