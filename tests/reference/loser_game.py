"""What Millers, Chukhny, Gypsy, Eroshki and Fofany share: going out, one loser, and luck."""

from .cards import BaseDeal


class LoserDeal(BaseDeal):
    """A deal in which one seat acts at a time, and the last one in loses.

    A game supplies `hands`, `mover`, `_moves` and `_apply`.
    """

    def __init__(self, options, dealer):
        super().__init__(options, dealer)
        self.out = []
        self.loser = None
        self.mover = None

    @property
    def turn(self):
        return None if self.is_over else self.mover

    @property
    def scores(self):
        return [int(seat == self.loser) for seat in range(self.players)]

    @property
    def payoffs(self):
        if self.loser is None:
            return [0.0] * self.players
        gain = 1 / (self.players - 1)
        return [-1.0 if seat == self.loser else gain for seat in range(self.players)]

    def _may_act(self, seat):
        return seat == self.turn

    def _still_in(self, start=0):
        """The seats still in, clockwise from `start`."""
        return [seat for seat in self._clockwise_from(start) if seat not in self.out]

    def _first_in(self, seat):
        """This seat or, if it is out, the next one still in."""
        return self._still_in(seat)[0]

    def _next_in(self, seat):
        return self._first_in(self._left_of(seat))

    def _empty_hands(self):
        return [seat for seat in range(self.players) if not self.hands[seat]]

    def _lose(self, seat):
        self.ending = "played out"
        self.loser = seat

    def _go_out(self):
        """Let empty hands go out, and end the deal unless two players are left."""
        self.out = self._empty_hands()
        left_in = self._still_in()
        if not left_in:
            self.ending = "draw"
        elif len(left_in) == 1:
            self._lose(left_in[0])


class LuckDeal(LoserDeal):
    """A deal in which chance picks cards during play."""

    def play(self, seat, text, luck=()):
        """`luck` lists the cards that chance picked. Wrong luck raises, and spoils the deal."""
        self.luck = list(luck)
        super().play(seat, text)
        if self.luck:
            raise ValueError(f"The move {text!r} has no use for the luck {self.luck}.")

    def _pick_from(self, cards):
        """Remove the card that chance picked from `cards`, and return it."""
        if not self.luck:
            raise ValueError("This move needs more luck than was given.")
        card = self.luck.pop(0)
        if card not in cards:
            raise ValueError(f"Chance cannot pick {card!r} from {sorted(cards)}.")
        cards.remove(card)
        return card


class FanDeal(LuckDeal):
    """A deal in which the mover draws blind from the player before him."""

    def _begin_fans(self, first=None):
        self._go_out()
        if self.is_over:
            return
        self.mover = self._drawer_from(self.eldest) if first is None else self._first_in(first)

    def _drawer_from(self, seat):
        """Who draws when it is this seat's turn to offer. If it is out, the next one offers."""
        return self._next_in(self._first_in(seat))

    def _fan(self):
        return self.hands[self._still_in(self.mover)[-1]]

    def _fan_moves(self):
        return [f"draw {place}" for place in range(len(self._fan()))]

    def _end_turn(self, seat):
        self._go_out()
        if not self.is_over:
            self.mover = self._drawer_from(seat)
