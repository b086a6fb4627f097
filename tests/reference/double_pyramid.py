"""Double Pyramid. The moves are "KH", "7H+6C", "7H'+6C", "draw" and "resign"."""

from .patience import KING, RemovalDeal, value


def place_of(row, step):
    """The number of the place that is `step` from the left of a row."""
    return sum(range(row + 1)) + step


class Deal(RemovalDeal):
    def __init__(self, options, dealer, *, deck):
        size = place_of(options["rows"], 0)
        super().__init__(options, dealer, deck[:size])
        self.stock = list(deck[size:])  # Its top card is the turned one.
        self.waste = []
        self.passes_begun = 1
        self._check_end()

    def _is_won(self):
        if self.options["goal"] == "all" and (self.stock or self.waste):
            return False
        return not any(self.places)

    def _zones(self):
        piles = {"turned": self.stock[:1], "stock": self.stock[1:], "waste": self.waste}
        return super()._zones() | piles

    def _is_overlapped(self, row, step):
        if row == self.options["rows"] - 1:
            return False
        return any(self.places[place_of(row + 1, below)] for below in (step, step + 1))

    def _free_piles(self):
        places = [
            self.places[place_of(row, step)]
            for row in range(self.options["rows"])
            for step in range(row + 1)
            if not self._is_overlapped(row, step)
        ]
        return [pile for pile in [*places, self.stock, self.waste] if pile]

    def _plays(self):
        free = self._free()
        plays = [name for name in free if value(name) == KING]
        for high in free:
            for low in free:
                if value(high) > value(low) and value(high) + value(low) == 13:
                    plays.append(f"{high}+{low}")
        passes = self.options["passes"]
        if self.stock or (self.waste and (passes is None or self.passes_begun < passes)):
            plays.append("draw")
        return plays

    def _make(self, text):
        if text != "draw":
            self._remove(text)
        elif self.stock:
            self.waste.insert(0, self.stock.pop(0))
        else:
            self.stock, self.waste = self.waste[::-1], []
            self.passes_begun += 1
