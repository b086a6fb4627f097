"""Spider. The moves are "7S@2>3", "deal" and "resign"."""

from .cards import suit
from .patience import KING, ColumnDeal, value


def top_run(column):
    """The cards at the top of a column that may move together."""
    run = column[:1]
    for card in column[1:]:
        if suit(card) != suit(run[-1]) or value(card) != value(run[-1]) + 1:
            break
        run.append(card)
    return run


class Deal(ColumnDeal):
    def __init__(self, options, dealer, *, deck):
        super().__init__(options, dealer)
        self._lay_out(deck, [6] * 4 + [5] * 6)
        self.foundations = []
        self.moves_charged = 0
        self._check_end()

    def _score(self):
        return 500 - self.moves_charged + 100 * len(self.foundations)

    def _is_won(self):
        return len(self.foundations) == 8

    def _plays(self):
        plays = []
        for source, column in enumerate(self.columns):
            for card in top_run(column):
                for target, other in enumerate(self.columns):
                    if target != source and (not other or value(other[0]) == value(card) + 1):
                        plays.append(f"{card}@{source}>{target}")
        if self.stock and (self.options["relaxed"] or all(self.columns)):
            plays.append("deal")
        return plays

    def _make(self, text):
        self.moves_charged += 1
        if text == "deal":
            for column in self.columns:
                column.insert(0, self.stock.pop(0))
        else:
            card, way = text.split("@")
            source, target = map(int, way.split(">"))
            self._move_run(card, self.columns[source], self.columns[target])
        for column in self.columns:
            run = top_run(column)
            if len(run) == KING:
                self.foundations.append(run)
                del column[:KING]
        self._turn_up()
