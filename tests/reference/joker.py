"""Joker. The moves are "bid 2", "7C", "BJ", "BJ highest", "BJ low" and "BJ low H"."""

from .cards import SUITS, height, in_suit, suit
from .tricks import TrickDeal, best_cards

JOKERS = ("BJ", "RJ")
ROUNDS_WITHOUT_BIDS = ("misere", "gold")
MULTIPLIED_ROUNDS = ("dark", "no_trump")


def jokers_in(hand):
    return [card for card in hand if card in JOKERS]


def without_jokers(moves):
    return [move for move in moves if move.split()[0] not in JOKERS]


class Deal(TrickDeal):
    """One deal, from a `deck` (top first) or from a position of equal `hands` and `trump`."""

    def __init__(self, options, dealer, deck=None, hands=None, stock=None, trump=None, first=None):
        super().__init__(options, dealer)
        if deck is not None:
            hands, rest = self._deal(deck, options["cards"])
            trump = suit(rest[0]) if rest and rest[0] not in JOKERS else None
        self.hands = [list(hand) for hand in hands]
        self.round = options["round"]
        self.trump = None if self.round == "no_trump" else trump
        self.bids = {}
        if self.round not in ROUNDS_WITHOUT_BIDS:
            self.preparing = self._clockwise_from(self.eldest)
        self._begin(first)

    @property
    def scores(self):
        if self.ending != "played out":
            return [0] * self.players
        return [self._score(seat) for seat in range(self.players)]

    def _score(self, seat):
        points = self.options["points"]
        tricks = len(self.taken[seat])
        if self.round == "misere":
            return tricks * points["misere"] if tricks else points["misere_clean"]
        if self.round == "gold":
            return tricks * points["gold"]
        bid = self.bids[seat]
        if tricks > bid:
            score = tricks * points["over"]
        elif tricks < bid:
            score = (bid - tricks) * points["under"]
        else:
            score = tricks * points["made"] if bid else points["nil"]
        return score * points[self.round] if self.round in MULTIPLIED_ROUNDS else score

    # Bidding

    def _preparations(self, seat):
        cards = len(self.hands[seat])
        barred = cards - sum(self.bids.values()) if seat == self.dealer else None
        return [f"bid {bid}" for bid in range(cards + 1) if bid != barred]

    def _prepare(self, seat, text):
        self.bids[seat] = int(text.removeprefix("bid "))

    # Play

    def _led_by_the_highest(self):
        return self.trick[0].endswith(" highest")

    def _suit_called(self):
        """The suit to follow. It is None under a joker led plainly when there are no trumps."""
        lead = self.trick[0]
        if lead in JOKERS:
            return self.trump
        return lead.split()[-1] if " low " in lead else suit(lead)

    def _leads(self, hand):
        moves = list(hand)
        for joker in jokers_in(hand):
            moves.append(f"{joker} highest")
            if self.options["jokers"] == "choice":
                moves += [f"{joker} low {named}" for named in SUITS]
        return moves

    def _replies(self, hand):
        jokers = jokers_in(hand)
        if self._led_by_the_highest():
            return jokers or best_cards(hand, self.trump)
        cards = without_jokers(hand)
        moves = in_suit(cards, self._suit_called()) or in_suit(cards, self.trump) or cards
        low = [f"{joker} low" for joker in jokers] if self.options["jokers"] == "choice" else []
        return [*moves, *jokers, *low]

    def _winning_move(self):
        if self._led_by_the_highest():
            return self.trick[0]
        # A joker played low is not a bare "BJ" or "RJ", so it is not among these.
        high_jokers = jokers_in(self.trick)
        if high_jokers:
            return high_jokers[-1]
        cards = without_jokers(self.trick)
        rivals = in_suit(cards, self.trump) or in_suit(cards, self._suit_called())
        # Only a joker led low can leave no rivals, and then it wins.
        return max(rivals, key=height, default=self.trick[0])
