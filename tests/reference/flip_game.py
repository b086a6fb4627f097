"""What Giveaway and Drunkard share: face-down piles, one heap, and cycles."""

from .turn_game import TurnDeal


class FlipDeal(TurnDeal):
    """A game supplies `_apply`, and `_kind(card)`, which is equal for cards that act alike."""

    def _begin(self, piles, first):
        self.hands = [list(pile) for pile in piles]  # Top first.
        self.unseen = [len(pile) for pile in piles]
        self.heap = []
        self.mover = first
        self.positions = {self._position()}

    def _moves(self, seat):
        return ["flip"]

    def _flip(self, seat):
        card = self.hands[seat].pop(0)
        self.heap.append(card)
        # Cards that were won go underneath, so the unseen ones come off first.
        self.unseen[seat] = max(0, self.unseen[seat] - 1)
        return card

    def _take_heap(self, seat):
        self.hands[seat] += self.heap
        self.heap = []
        self.mover = seat

    def _position(self):
        return self.mover, tuple(tuple(map(self._kind, pile)) for pile in self.hands)

    def _check_for_cycle(self):
        position = self._position()
        if position in self.positions and not any(self.unseen):
            self.ending = "cycle"
        self.positions.add(position)
