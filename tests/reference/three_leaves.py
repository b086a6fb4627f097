"""Three Leaves. The moves are "discard 7C" and "7C"."""

from .cards import suit
from .tricks import TrickDeal

FULL_HAND = 3


class Deal(TrickDeal):
    """One deal, from a `deck` (top first) or from a position of `hands` and `trump`."""

    follow = "suit_then_trump"

    def __init__(self, options, dealer, deck=None, hands=None, stock=None, trump=None, first=None):
        super().__init__(options, dealer)
        if deck is not None:
            hands, rest = self._deal(deck, FULL_HAND)
            hands[dealer].append(rest[0])
            trump = suit(rest[0])
        self.hands = [list(hand) for hand in hands]
        self.trump = trump
        if self._dealer_has_a_card_over():
            self.preparing = [dealer]
        self._begin(first)

    @property
    def scores(self):
        if self.ending != "played out":
            return [0, 0]
        tricks = self._tricks_taken()
        return [int(count == max(tricks)) for count in tricks]

    @property
    def payoffs(self):
        if self.ending != "played out":
            return [0.0, 0.0]
        return [1.0 if won else -1.0 for won in self.scores]

    def _preparations(self, seat):
        return [f"discard {card}" for card in self.hands[seat]]

    def _prepare(self, seat, text):
        self.hands[seat].remove(text.removeprefix("discard "))

    def _end_if_played_out(self):
        if not any(self.hands):
            one, other = self._tricks_taken()
            self.ending = "draw" if one == other else "played out"
