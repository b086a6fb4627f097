"""What the games share: cards such as "AS" or "TC", seats, and the course of a deal."""

RANKS = "23456789TJQKA"
SUITS = "CDHS"


def rank(card):
    return card[0]


def suit(card):
    return card[1]


def height(card):
    return RANKS.index(rank(card))


def in_suit(cards, wanted):
    return [card for card in cards if suit(card) == wanted]


def covers(card, other, trump):
    """A card covers a lower card of its suit, and a trump covers any plain card."""
    if suit(card) == suit(other):
        return height(card) > height(other)
    return suit(card) == trump


def pack(size):
    """The highest `size` cards: 24 is nine up, 36 is six up."""
    return [r + s for s in SUITS for r in RANKS[-(size // 4) :]]


class BaseDeal:
    """A deal of any game.

    A game supplies `hands`, `turn`, `scores` and `payoffs`, and three methods: `_may_act(seat)`,
    `_moves(seat)` for a seat that may, and `_apply(seat, text)` for a legal move.
    """

    def __init__(self, options, dealer):
        self.options = dict(options)
        self.players = options["players"]
        self.eldest = self._left_of(dealer)
        self.moves_made = 0
        self.ending = None

    @property
    def is_over(self):
        return self.ending is not None

    @property
    def actors(self):
        """The seats that may move now, clockwise from `turn`."""
        if self.is_over:
            return []
        return [seat for seat in self._clockwise_from(self.turn) if self._may_act(seat)]

    def legal_moves(self, seat):
        return set(self._moves(seat)) if seat in self.actors else set()

    def play(self, seat, text):
        legal = self.legal_moves(seat)
        if text not in legal:
            raise ValueError(f"Seat {seat} may not play {text!r}. Its moves are {sorted(legal)}.")
        self._apply(seat, text)
        self.moves_made += 1
        if not self.is_over and self.moves_made == self.options["max_moves"]:
            self.ending = "move limit"

    def _left_of(self, seat):
        return (seat + 1) % self.players

    def _clockwise_from(self, seat):
        """Every seat, beginning with this one."""
        return [(seat + step) % self.players for step in range(self.players)]

    def _deal(self, deck, each):
        """Deal one card at a time from eldest, and return the hands and the cards left over."""
        hands = [[] for _ in range(self.players)]
        rest = list(deck)
        for _ in range(each):
            for seat in self._clockwise_from(self.eldest):
                hands[seat].append(rest.pop(0))
        return hands, rest

    def _holder(self, card):
        return next((seat for seat, hand in enumerate(self.hands) if card in hand), None)
