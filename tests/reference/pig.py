"""Pig. The moves are "draw", "pig", "shop 2" and "home"."""

from .cards import height, rank, suit
from .shop_game import ShopDeal


class Deal(ShopDeal):
    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        self.lowest = "2" if self.players > 4 else "6"
        self.pig = None  # Its top card.
        if deck is not None:
            self.pig = next(card for card in deck if rank(card) == self.lowest)
            hands, stock = self._deal([card for card in deck if card != self.pig], 1)
        self._begin(hands, stock or [], first)
        self.has_drawn = False  # In this turn.
        self._check_for_winners()

    def _turned_over(self, shop):
        return [card for card in reversed(shop) if rank(card) != "A"]

    def _fits_pig(self, card):
        if self.pig is None:
            return rank(card) == self.lowest
        if self.options["pig_suit"] and suit(card) != suit(self.pig):
            return False
        return height(card) == height(self.pig) + 1

    def _moves(self, seat):
        card = self._card_to_play(seat)
        if card is None or (self.has_drawn and not self.drawn):
            return ["draw"]
        if self._fits_pig(card):
            return ["pig"]
        return ["home" if self.drawn else "draw"] + [
            f"shop {other}"
            for other in (self._left_of(seat), (seat - 1) % self.players)
            if self.shops[other] and height(card) == height(self.shops[other][0]) - 1
        ]

    def _apply(self, seat, text):
        if text == "draw":
            self._draw(seat)
            self.has_drawn = True
            return
        if text == "pig":
            card = self._lift(seat)
            self.pig = None if rank(card) == "K" else card
        else:
            self._put_on_shop(seat, text)
        if text == "home":
            self.mover = self._left_of(seat)
            self.has_drawn = False
        self._check_for_winners()

    def _check_for_winners(self):
        if self.stock:
            return
        winners = [
            seat for seat, hand in enumerate(self.hands) if all(rank(card) == "A" for card in hand)
        ]
        if winners:
            self._end(winners)
