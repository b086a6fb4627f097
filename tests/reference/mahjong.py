"""Mahjong. The moves are "7C+7H", "7H+7H'", "shuffle" and "resign".

The layout is a list of [x, y, layer], in half cards: a card covers 2 by 2.
"""

from itertools import combinations

from .cards import rank
from .patience import RemovalDeal, is_red


def is_free(spot, taken):
    """Whether the card at `spot` is free, when the spots in `taken` hold cards."""
    x, y, layer = spot
    in_line = [(at_x, at_layer) for at_x, at_y, at_layer in taken if abs(at_y - y) < 2]
    if any(at_layer > layer and abs(at_x - x) < 2 for at_x, at_layer in in_line):
        return False
    return (x - 2, layer) not in in_line or (x + 2, layer) not in in_line


class Deal(RemovalDeal):
    def __init__(self, options, dealer, *, deck):
        super().__init__(options, dealer, deck)
        self.shuffles_left = options["shuffles"]
        self._check_end()

    def _is_won(self):
        return not any(self.places)

    def _free_piles(self):
        spots = list(zip(self.options["layout"], self.places, strict=True))
        taken = [spot for spot, pile in spots if pile]
        return [pile for spot, pile in spots if pile and is_free(spot, taken)]

    def _match(self, card, other):
        if self.options["match"] == "rank_and_colour" and is_red(card) != is_red(other):
            return False
        return rank(card) == rank(other)

    def _plays(self):
        # Sorted as text, a rank's cards are in suit order, with a twin after its first.
        pairs = combinations(sorted(self._free()), 2)
        plays = [f"{first}+{second}" for first, second in pairs if self._match(first, second)]
        if not plays and self.shuffles_left:
            plays.append("shuffle")
        return plays

    def _make(self, text):
        if text == "shuffle":
            self._shuffle()
        else:
            self._remove(text)

    def _shuffle(self):
        piles = [pile for pile in self.places if pile]
        left = sorted(pile[0] for pile in piles)
        if sorted(self.picks) != left:
            raise ValueError(f"Chance cannot shuffle {left} into {self.picks}.")
        for pile in piles:
            pile[0] = self.picks.pop(0)
        self.shuffles_left -= 1
