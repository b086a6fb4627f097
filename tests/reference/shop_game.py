"""What Pig and Onlookers share: a stock, a shop each, and turning the shop over."""

from .turn_game import TurnDeal


class ShopDeal(TurnDeal):
    """A game supplies `_moves` and `_apply`. Every list of cards is top first."""

    def _begin(self, shops, stock, first):
        self.shops = [list(shop) for shop in shops]
        self.piles = [[] for _ in shops]  # Shops that were turned over.
        self.stock = list(stock)
        self.drawn = None
        self.mover = self.eldest if first is None else first

    @property
    def hands(self):
        return [shop + pile for shop, pile in zip(self.shops, self.piles, strict=True)]

    def _turned_over(self, shop):
        return shop[::-1]

    def _draw(self, seat):
        if not self.stock and not self.piles[seat]:
            self.piles[seat] = self._turned_over(self.shops[seat])
            self.shops[seat] = []
        self.drawn = (self.stock or self.piles[seat]).pop(0)

    def _card_to_play(self, seat):
        """The drawn card, or else the top of the shop, or else None."""
        return self.drawn or next(iter(self.shops[seat]), None)

    def _lift(self, seat):
        """Remove the card to play from where it lies, and return it."""
        card = self.drawn or self.shops[seat].pop(0)
        self.drawn = None
        return card

    def _put_on_shop(self, seat, text):
        """Make the move "home" or "shop 2"."""
        owner = seat if text == "home" else int(text.split()[1])
        self.shops[owner].insert(0, self._lift(seat))
