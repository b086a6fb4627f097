"""What Flocked, King, Bulk and Your Trumps share: covering cards, going out, and one loser."""

from .cards import BaseDeal, covers, pack, suit


class CoverDeal(BaseDeal):
    """One deal, from a `deck` or from a position of `hands`, `stock` and `trump`.

    The deck and the stock are top first, and the stock's last card is the turned one.
    A game supplies `_deal_from(deck)`, `_begin_lead(seat)`, `_moves` and `_apply`.
    """

    pack_size = 36

    def __init__(self, options, dealer, deck=None, hands=None, stock=None, trump=None, first=None):
        super().__init__(options, dealer)
        self.dealer = dealer
        if deck is not None:
            self._deal_from(deck)
            self.discard = []
        else:
            self.hands = [list(hand) for hand in hands]
            self.stock = list(stock or [])
            self.trump = suit(self.stock[-1]) if self.stock else trump
            named = self.stock + [card for hand in self.hands for card in hand]
            self.discard = [card for card in pack(self.pack_size) if card not in named]

        self.out = [seat for seat in range(self.players) if not self.hands[seat]]
        self.losers = []
        self.mover = None
        self._begin_lead(self._first_in(self.eldest if first is None else first))

    @property
    def turn(self):
        return None if self.is_over else self.mover

    @property
    def scores(self):
        return [int(seat in self.losers) for seat in range(self.players)]

    @property
    def payoffs(self):
        if not self.losers:
            return [0.0] * self.players
        gain = 1 / (self.players - 1)
        return [-1.0 if seat in self.losers else gain for seat in range(self.players)]

    def _may_act(self, seat):
        return seat == self.turn

    def _still_in(self, seats):
        return [seat for seat in seats if seat not in self.out]

    def _first_in(self, seat):
        """This seat or, if it is out, the next one still in."""
        return self._still_in(self._clockwise_from(seat))[0]

    def _next_in(self, seat):
        return self._first_in(self._left_of(seat))

    def _draw(self, seat, full_hand):
        while self.stock and len(self.hands[seat]) < full_hand:
            self.hands[seat].append(self.stock.pop(0))

    def _go_out(self):
        """Let empty hands go out, after any draw, and end the deal unless two players are left."""
        self.out = [seat for seat in range(self.players) if not self.hands[seat]]
        left_in = self._still_in(range(self.players))
        if not left_in:
            self.ending = "draw"
        elif len(left_in) == 1:
            self.ending = "played out"
            self.losers = left_in


class BoutDeal(CoverDeal):
    """A deal played in bouts: cards are laid before a defender, who covers them or takes.

    A game supplies `hand_size`, `_laying_moves(seat)`, `_after_pass()` and `_take()`.
    """

    def _deal_from(self, deck):
        self.hands, rest = self._deal(deck, self.hand_size)
        # The turned card goes under the stock.
        self.stock = rest[1:] + rest[:1]
        self.trump = suit(self.stock[-1] if self.stock else self.hands[self.dealer][-1])

    def _begin_lead(self, seat):
        self.attacker = seat
        self.defender = self._next_in(seat)
        self.mover = seat
        self.defending = False
        self.attacks = []
        self.covered_by = {}

    def _begin_defence(self):
        self.mover = self.defender
        self.defending = True

    def _table(self):
        return self.attacks + list(self.covered_by.values())

    def _uncovered(self):
        return [card for card in self.attacks if card not in self.covered_by]

    def _may_cover(self, card, attack):
        return covers(card, attack, self.trump)

    def _moves(self, seat):
        if not self.defending:
            return self._laying_moves(seat)
        return [
            f"{card}/{attack}"
            for card in self.hands[seat]
            for attack in self._uncovered()
            if self._may_cover(card, attack)
        ] + ["take"]

    def _apply(self, seat, text):
        if text == "pass":
            self._after_pass()
        elif text == "take":
            self._take()
            self._end_bout(self._left_of(seat))
        elif self.defending:
            card, attack = text.split("/")
            self.hands[seat].remove(card)
            self.covered_by[attack] = card
            if not self._uncovered():
                self.discard += self._table()
                self._end_bout(seat)
        else:
            self.hands[seat].remove(text)
            self.attacks.append(text)

    def _refill(self):
        """No one draws unless the game says so."""

    def _end_bout(self, next_leader):
        self.attacks = []
        self.covered_by = {}
        self._refill()
        self._go_out()
        if not self.is_over:
            self._begin_lead(self._first_in(next_leader))


class HeapDeal(CoverDeal):
    """A deal in which each player covers the top of a heap and piles a card on it, or takes.

    A game supplies `_trump_of(seat)`.
    """

    def _deal_all(self, deck):
        """Deal every card, even if the hands come out uneven."""
        self.hands = [[] for _ in range(self.players)]
        for place, card in enumerate(deck):
            self.hands[(self.eldest + place) % self.players].append(card)
        self.stock = []

    def _begin_lead(self, seat):
        self.mover = seat
        self.heap = []  # Its last card is the top one.
        self.piling = False  # The mover has covered, and has yet to pile.

    def _faces_a_card(self):
        return bool(self.heap) and not self.piling

    def _moves(self, seat):
        hand = self.hands[seat]
        if not self._faces_a_card():
            return hand
        trump = self._trump_of(seat)
        return [card for card in hand if covers(card, self.heap[-1], trump)] + ["take"]

    def _apply(self, seat, text):
        if text == "take":
            self._take(seat)
        else:
            covering = self._faces_a_card()
            self.hands[seat].remove(text)
            self.heap.append(text)
            if covering and self.hands[seat]:
                self.piling = True
                return
            if covering:
                # He has nothing left to pile.
                self._discard_heap()
        self._end_turn(seat)

    def _take(self, seat):
        self.hands[seat] += self.heap
        self.heap = []

    def _discard_heap(self):
        self.discard += self.heap
        self.heap = []

    def _refill(self, seat):
        """No one draws unless the game says so."""

    def _end_turn(self, seat):
        self.piling = False
        self._refill(seat)
        self._go_out()
        if not self.is_over:
            self.mover = self._next_in(seat)
