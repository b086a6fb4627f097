"""Hearts. A move is a card, whether it is passed or played."""

from .cards import BaseDeal, height, in_suit, suit

SEATS_TO_THE_LEFT = {"left": 1, "across": 2, "right": 3}
FULL_HAND = 13
CARDS_TO_PASS = 3
MOON = 26


def penalty(card):
    if card == "QS":
        return 13
    return 1 if suit(card) == "H" else 0


class Deal(BaseDeal):
    """One deal, from a `deck` (top first) or from a position of equal `hands`."""

    def __init__(self, options, dealer, deck=None, hands=None, stock=None, trump=None, first=None):
        super().__init__(options, dealer)
        if deck is not None:
            hands, _ = self._deal(deck, FULL_HAND)
        self.hands = [list(hand) for hand in hands]
        self.first = first
        self.passing = options["passing"] != "none" and len(self.hands[0]) == FULL_HAND
        self.passed = [[] for _ in range(self.players)]
        self.taken = [[] for _ in range(self.players)]
        self.trick = []
        self.leader = None
        # A position without the two of clubs is taken to be from later in the deal.
        self.first_trick = self._holder("2C") is not None
        self.hearts_broken = False
        if not self.passing:
            self._choose_leader()
        self._end_if_played_out()

    @property
    def turn(self):
        if self.is_over:
            return None
        if self.passing:
            return self._still_passing()[0]
        return self._clockwise_from(self.leader)[len(self.trick)]

    @property
    def scores(self):
        scores = [sum(penalty(card) for card in cards) for cards in self.taken]
        if self.ending == "played out" and MOON in scores:
            if self.options["moon"] == "add":
                scores = [0 if score == MOON else MOON for score in scores]
            elif self.options["moon"] == "subtract":
                scores = [-MOON if score == MOON else 0 for score in scores]
        # The jack comes last because it neither makes nor spoils a moon.
        if self.options["jack_of_diamonds"]:
            for seat, cards in enumerate(self.taken):
                if "JD" in cards:
                    scores[seat] -= 10
        return scores

    @property
    def payoffs(self):
        if self.ending != "played out":
            return [0.0] * self.players
        mean = sum(self.scores) / self.players
        return [mean - score for score in self.scores]

    def _still_passing(self):
        seats = self._clockwise_from(self.eldest)
        return [seat for seat in seats if len(self.passed[seat]) < CARDS_TO_PASS]

    def _may_act(self, seat):
        return seat in self._still_passing() if self.passing else seat == self.turn

    def _moves(self, seat):
        hand = self.hands[seat]
        if self.passing:
            return hand
        if self.trick:
            # Following suit comes first, even if that puts points on the first trick.
            return self._keep_first_trick_clean(in_suit(hand, suit(self.trick[0])) or hand)
        if self.first_trick and "2C" in hand:
            return ["2C"]
        leads = self._keep_first_trick_clean(hand)
        if self.options["must_break_hearts"] and not self.hearts_broken:
            return [card for card in leads if suit(card) != "H"] or leads
        return leads

    def _keep_first_trick_clean(self, cards):
        if self.first_trick and self.options["clean_first_trick"]:
            return [card for card in cards if penalty(card) == 0] or cards
        return cards

    def _apply(self, seat, card):
        self.hands[seat].remove(card)
        if self.passing:
            self.passed[seat].append(card)
            if not self._still_passing():
                self._exchange()
            return
        self.trick.append(card)
        if suit(card) == "H" or (card == "QS" and self.options["queen_breaks_hearts"]):
            self.hearts_broken = True
        if len(self.trick) == self.players:
            self._take_trick()

    def _exchange(self):
        distance = SEATS_TO_THE_LEFT[self.options["passing"]]
        for seat in range(self.players):
            self.hands[(seat + distance) % self.players] += self.passed[seat]
            self.passed[seat] = []
        self.passing = False
        self._choose_leader()

    def _choose_leader(self):
        if self.first is not None:
            self.leader = self.first
        elif self.first_trick:
            self.leader = self._holder("2C")
        else:
            self.leader = self.eldest

    def _take_trick(self):
        best = max(in_suit(self.trick, suit(self.trick[0])), key=height)
        taker = self._clockwise_from(self.leader)[self.trick.index(best)]
        self.taken[taker] += self.trick
        self.trick = []
        self.leader = taker
        self.first_trick = False
        self._end_if_played_out()

    def _end_if_played_out(self):
        if not any(self.hands):
            self.ending = "played out"
