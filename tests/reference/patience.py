"""What the patiences share: one seat, low aces, resigning, columns, and removing free cards."""

from .cards import BaseDeal, rank, suit

ACE, KING = 1, 13


def value(card):
    return "A23456789TJQK".index(rank(card)) + 1


def is_red(card):
    return suit(card) in "DH"


def numbered(name, piles):
    return {f"{name} {number}": pile for number, pile in enumerate(piles)}


class PatienceDeal(BaseDeal):
    """A deal for one seat. Every pile is a list with its top card first.

    A game supplies `_score()`, `_is_won()`, `_zones()`, `_plays()` for its moves other than
    "resign", and `_make(text)`. It calls `_check_end()` once the cards are laid out.
    """

    def __init__(self, options, dealer):
        super().__init__({"players": 1, **options}, dealer)
        self.hands = [[]]
        self.picks = []

    @property
    def turn(self):
        return None if self.is_over else 0

    @property
    def scores(self):
        return [self._score()]

    @property
    def payoffs(self):
        return [float(self.ending == "played out")]

    def zones(self):
        """The cards of each zone that has any, top card first."""
        return {name: list(cards) for name, cards in self._zones().items() if cards}

    def play(self, seat, text, picks=()):
        """`picks` lists the cards that chance picked. Wrong picks raise, and spoil the deal."""
        self.picks = list(picks)
        super().play(seat, text)
        if self.picks:
            raise ValueError(f"The move {text!r} has no use for the picks {self.picks}.")

    def _may_act(self, seat):
        return seat == self.turn

    def _moves(self, seat):
        return [*self._plays(), "resign"]

    def _apply(self, seat, text):
        if text == "resign":
            self.ending = "resigned"
        else:
            self._make(text)
            self._check_end()

    def _check_end(self):
        if self._is_won():
            self.ending = "played out"
        elif not self._plays():
            self.ending = "stuck"


class ColumnDeal(PatienceDeal):
    """A patience of columns: face-up cards in `columns`, over face-down cards in `beneath`."""

    def _lay_out(self, deck, heights):
        """Deal row by row, left to right. The rest is the stock."""
        self.stock = list(deck)
        self.columns = [[] for _ in heights]
        self.beneath = [[] for _ in heights]
        for row in range(max(heights)):
            for column, height in enumerate(heights):
                if row < height:
                    self.beneath[column].insert(0, self.stock.pop(0))
        self._turn_up()

    def _turn_up(self):
        """Turn up every bared card, and return how many there were."""
        turned = 0
        for column, beneath in zip(self.columns, self.beneath, strict=True):
            if beneath and not column:
                column.append(beneath.pop(0))
                turned += 1
        return turned

    def _move_run(self, head, source, target):
        """Move `head`, and all that lies on it, from one pile to the top of another."""
        length = source.index(head) + 1
        target[:0] = source[:length]
        del source[:length]

    def _zones(self):
        return (
            numbered("column", self.columns)
            | numbered("beneath", self.beneath)
            | numbered("foundation", self.foundations)
            | {"stock": self.stock}
        )


class RemovalDeal(PatienceDeal):
    """A patience in which free cards are removed. Each of `places` is a pile of one or none.

    A game supplies `_free_piles()`: the piles whose top card is free, in the order of twins.
    """

    def __init__(self, options, dealer, cards):
        super().__init__(options, dealer)
        self.places = [[card] for card in cards]
        self.discard = []

    def _free(self):
        """The name of each free card, and its pile. A second twin has an apostrophe."""
        free = {}
        for pile in self._free_piles():
            card = pile[0]
            free[card + "'" if card in free else card] = pile
        return free

    def _remove(self, text):
        free = self._free()
        for name in text.split("+"):
            self.discard.append(free[name].pop(0))

    def _score(self):
        return len(self.discard)

    def _zones(self):
        return numbered("place", self.places) | {"discard": sorted(self.discard)}
