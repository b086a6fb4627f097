"""Kings. The moves are "7C", "give 7C", "exchange 7C" and "pass"."""

from .cards import suit
from .tricks import RaceDeal, best_cards

FULL_HAND = 9
TITLES = ("king", "prince", "soldier", "peasant")
TRUMP_LEADS = 2

# The tricks that the new king, prince and soldier need.
FIRST_ROUND = (10, 9, 8)
LATER_ROUNDS = (9, 9, 9)


class Deal(RaceDeal):
    """One deal, from a `deck` (top first) or from a position of `hands` and `trump`."""

    follow = "suit"

    def __init__(self, options, dealer, deck=None, hands=None, stock=None, trump=None, first=None):
        super().__init__(options, dealer)
        self.titles = options["titles"]
        self.turned = None
        if deck is not None:
            seats = self._by_title() if self.titles else self._still_in_from(self.eldest)
            hands, rest = self._deal_to(seats, deck, FULL_HAND)
            self.turned = rest[0] if rest else None
            trump = suit(self.turned or hands[dealer][-1])
        self.hands = [list(hand) for hand in hands]
        self.trump = trump
        if self.titles:
            self.preparing = self._tribute_or_exchange()
        self._begin(first)

    # Seats

    def _still_in(self):
        seats = self._clockwise_from(self.eldest)
        for needed in LATER_ROUNDS if self.titles else FIRST_ROUND:
            # Of equal totals, `max` picks the first from eldest.
            best = max(seats, key=self._total)
            if self._total(best) < needed:
                break
            seats.remove(best)
        return seats

    def _by_title(self):
        return sorted(self._still_in(), key=lambda seat: TITLES.index(self.titles[seat]))

    def _order_of_play(self):
        return self._by_title() if self.titles else super()._order_of_play()

    def _is_in(self, title):
        return self.titles.index(title) in self._still_in()

    # Before the play

    def _tribute_or_exchange(self):
        """The seats that move before the first lead, in order."""
        king, prince, _, peasant = (self.titles.index(title) for title in TITLES)
        if not self._is_in("peasant"):
            return []
        if not self._is_in("king"):
            return [peasant] if self.turned else []
        return [peasant, king, peasant, prince] if self._is_in("prince") else [peasant, king]

    def _preparations(self, seat):
        hand = self.hands[seat]
        if not self._is_in("king"):
            return [*(f"exchange {card}" for card in hand), "pass"]
        cards = best_cards(hand, self.trump) if self.titles[seat] == "peasant" else hand
        return [f"give {card}" for card in cards]

    def _prepare(self, seat, text):
        if text == "pass":
            return
        verb, card = text.split()
        self.hands[seat].remove(card)
        if verb == "exchange":
            self.hands[seat].append(self.turned)
        elif self.titles[seat] == "peasant":
            # The receiver is the next to move, since he gives a card back.
            self.hands[self.preparing[1]].append(card)
        else:
            self.hands[self.titles.index("peasant")].append(card)

    # Play

    def _leads(self, hand):
        if sum(self._tricks_taken()) < TRUMP_LEADS:
            return self._trumps(hand) or hand
        return hand
