"""A deal in which only the seat on turn may move, and which ends with winners or a loser."""

from .cards import BaseDeal


class TurnDeal(BaseDeal):
    """A game supplies `hands`, `mover`, `_moves` and `_apply`."""

    def __init__(self, options, dealer):
        super().__init__(options, dealer)
        self.winners = []

    @property
    def turn(self):
        return None if self.is_over else self.mover

    @property
    def scores(self):
        return [int(seat in self.winners) for seat in range(self.players)]

    @property
    def payoffs(self):
        if not self.winners:
            return [0.0] * self.players
        gain = 1 / len(self.winners)
        loss = -1 / (self.players - len(self.winners))
        return [gain if seat in self.winners else loss for seat in range(self.players)]

    def _may_act(self, seat):
        return seat == self.turn

    def _end(self, winners):
        if len(winners) == self.players:
            self.ending = "draw"
        else:
            self.ending = "played out"
            self.winners = winners
