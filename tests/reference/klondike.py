"""Klondike. The moves are "7H>3", "7H>F", "draw" and "resign"."""

from .cards import SUITS, suit
from .patience import KING, ColumnDeal, is_red, value


def fits(card, column):
    if not column:
        return value(card) == KING
    return value(card) == value(column[0]) - 1 and is_red(card) != is_red(column[0])


class Deal(ColumnDeal):
    def __init__(self, options, dealer, *, deck):
        super().__init__(options, dealer)
        self._lay_out(deck, [1, 2, 3, 4, 5, 6, 7])
        self.foundations = [[] for _ in SUITS]
        self.waste = []
        self.passes_begun = 1
        self.points = 0  # By standard scoring.
        self._check_end()

    def _score(self):
        cards = sum(map(len, self.foundations))
        scores = {"cards": cards, "standard": self.points, "vegas": 5 * cards - 52}
        return scores[self.options["scoring"]]

    def _is_won(self):
        return all(len(foundation) == KING for foundation in self.foundations)

    def _zones(self):
        return super()._zones() | {"waste": self.waste}

    def _foundation_of(self, card):
        return self.foundations[SUITS.index(suit(card))]

    def _plays(self):
        plays = []
        for card in [pile[0] for pile in [self.waste, *self.columns] if pile]:
            if value(card) == len(self._foundation_of(card)) + 1:
                plays.append(f"{card}>F")
        movable = [pile[0] for pile in [self.waste, *self.foundations] if pile]
        movable += [card for column in self.columns for card in column]
        for card in movable:
            for number, column in enumerate(self.columns):
                if card not in column and fits(card, column):
                    plays.append(f"{card}>{number}")
        passes = self.options["passes"]
        if self.stock or (self.waste and (passes is None or self.passes_begun < passes)):
            plays.append("draw")
        return plays

    def _make(self, text):
        gain = self._draw() if text == "draw" else self._move(*text.split(">"))
        self.points = max(0, self.points + gain)

    def _draw(self):
        """Draw, or turn the waste over, and return the points for it."""
        if self.stock:
            for _ in range(min(self.options["draw"], len(self.stock))):
                self.waste.insert(0, self.stock.pop(0))
            return 0
        self.stock, self.waste = self.waste[::-1], []
        self.passes_begun += 1
        return -100 if self.options["draw"] == 1 else -20

    def _move(self, card, to):
        """Move a card with all that lies on it, and return the points for it."""
        foundation = self._foundation_of(card)
        source = next(pile for pile in [self.waste, foundation, *self.columns] if card in pile)
        if to == "F":
            gain = 10
        elif source is self.waste:
            gain = 5
        elif source is foundation:
            gain = -15
        else:
            gain = 0
        self._move_run(card, source, foundation if to == "F" else self.columns[int(to)])
        return gain + 5 * self._turn_up()
