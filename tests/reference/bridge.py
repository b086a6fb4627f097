"""Contract bridge, scored as at duplicate. A move is a call in the auction and a card after it."""

from .cards import BaseDeal, covers, in_suit, suit

SEATS = ["N", "E", "S", "W"]
VULNERABLE_SEATS = {"None": [], "NS": [0, 2], "EW": [1, 3], "All": [0, 1, 2, 3]}
STRAINS = ["C", "D", "H", "S", "NT"]
BIDS = [f"{number}{name}" for number in range(1, 8) for name in STRAINS]
FULL_HAND = 13
BOOK = 6

TRICK_VALUE = {"C": 20, "D": 20, "H": 30, "S": 30, "NT": 30}
MULTIPLIER = {"": 1, "X": 2, "XX": 4}
GAME = 100


def level(bid):
    return int(bid[0])


def strain(bid):
    return bid[1:]


def same_side(seat, other):
    return seat % 2 == other % 2


def duplicate_score(bid, doubling, vulnerable, tricks):
    """The score of the declarer's side, by Law 77. `doubling` is "", "X" or "XX"."""
    needed = BOOK + level(bid)
    if tricks >= needed:
        overtricks = (tricks - needed) * overtrick_value(bid, doubling, vulnerable)
        return contract_value(bid, doubling, vulnerable) + overtricks
    undertricks = range(1, needed - tricks + 1)
    return -sum(undertrick_value(nth, doubling, vulnerable) for nth in undertricks)


def contract_value(bid, doubling, vulnerable):
    """The score for making a contract exactly."""
    trick_points = level(bid) * TRICK_VALUE[strain(bid)]
    if strain(bid) == "NT":
        trick_points += 10  # The first trick is worth 40.
    trick_points *= MULTIPLIER[doubling]

    game_bonus = 500 if vulnerable else 300
    bonus = game_bonus if trick_points >= GAME else 50
    if level(bid) == 6:
        bonus += 750 if vulnerable else 500
    if level(bid) == 7:
        bonus += 1500 if vulnerable else 1000
    bonus += {"": 0, "X": 50, "XX": 100}[doubling]
    return trick_points + bonus


def overtrick_value(bid, doubling, vulnerable):
    if doubling == "X":
        return 200 if vulnerable else 100
    if doubling == "XX":
        return 400 if vulnerable else 200
    return TRICK_VALUE[strain(bid)]


def undertrick_value(nth, doubling, vulnerable):
    if not doubling:
        return 100 if vulnerable else 50
    if nth == 1:
        doubled = 200 if vulnerable else 100
    elif nth <= 3:
        doubled = 300 if vulnerable else 200
    else:
        doubled = 300
    return doubled if doubling == "X" else 2 * doubled


class Deal(BaseDeal):
    """One deal, from a `deck` (top first) or from a position of equal `hands`."""

    def __init__(
        self, options, dealer, *, deck=None, hands=None, stock=None, trump=None, first=None
    ):
        super().__init__(options, dealer)
        if deck is not None:
            hands, _ = self._deal(deck, FULL_HAND)
        self.hands = [list(hand) for hand in hands]
        self.first_caller = dealer if first is None else first
        self.calls = []  # (seat, call)
        self.bid = None
        self.doubling = ""
        self.declarer = None
        self.leader = None
        self.trick = []
        # In an ending, the tricks already gone count as the declarer's.
        self.declarer_tricks = FULL_HAND - len(self.hands[0])
        self.bidding = options["start"] == "auction"
        if not self.bidding:
            self.bid = options["contract"].rstrip("X")
            self.doubling = options["contract"][len(self.bid) :]
            self.declarer = SEATS.index(options["declarer"])
            self.leader = self._left_of(self.declarer) if first is None else first
            self._end_if_played_out()

    @property
    def turn(self):
        if self.is_over:
            return None
        if self.bidding:
            return (self.first_caller + len(self.calls)) % self.players
        # The declarer plays dummy's cards as well as his own.
        hand = self._hand_to_play()
        return self.declarer if same_side(hand, self.declarer) else hand

    @property
    def scores(self):
        if self.ending != "played out" or self.declarer is None:
            return [0] * self.players
        vulnerable = self.declarer in VULNERABLE_SEATS[self.options["vulnerable"]]
        score = duplicate_score(self.bid, self.doubling, vulnerable, self.declarer_tricks)
        return [score if same_side(seat, self.declarer) else -score for seat in range(self.players)]

    @property
    def payoffs(self):
        return [float(score) for score in self.scores]

    def _may_act(self, seat):
        return seat == self.turn

    def _moves(self, seat):
        if self.bidding:
            return self._legal_calls(seat)
        hand = self.hands[self._hand_to_play()]
        if self.trick:
            return in_suit(hand, suit(self.trick[0])) or hand
        return hand

    def _apply(self, seat, text):
        if self.bidding:
            self._call(seat, text)
        else:
            self._play_card(text)

    def _legal_calls(self, seat):
        if self.bid is None:
            return ["pass", *BIDS]
        calls = ["pass", *BIDS[BIDS.index(self.bid) + 1 :]]
        # Law 19: only passes may come between a call and its double or redouble.
        caller, last = [(who, call) for who, call in self.calls if call != "pass"][-1]
        if not same_side(seat, caller):
            if last in BIDS:
                calls.append("X")
            elif last == "X":
                calls.append("XX")
        return calls

    def _call(self, seat, call):
        self.calls.append((seat, call))
        if call in BIDS:
            self.bid = call
            self.doubling = ""
        elif call != "pass":
            self.doubling = call
        # Three opening passes do not end the auction: everyone gets a call.
        if len(self.calls) >= 4 and all(text == "pass" for _, text in self.calls[-3:]):
            self._end_auction()

    def _end_auction(self):
        self.bidding = False
        if self.bid is None:
            self.ending = "played out"
            return
        bids = [(seat, call) for seat, call in self.calls if call in BIDS]
        last_bidder, _ = bids[-1]
        self.declarer = next(
            seat
            for seat, bid in bids
            if same_side(seat, last_bidder) and strain(bid) == strain(self.bid)
        )
        self.leader = self._left_of(self.declarer)

    def _hand_to_play(self):
        return self._clockwise_from(self.leader)[len(self.trick)]

    def _play_card(self, card):
        self.hands[self._hand_to_play()].remove(card)
        self.trick.append(card)
        if len(self.trick) == self.players:
            self._take_trick()

    def _take_trick(self):
        trump = None if strain(self.bid) == "NT" else strain(self.bid)
        best = self.trick[0]
        for card in self.trick[1:]:
            if covers(card, best, trump):
                best = card
        taker = self._clockwise_from(self.leader)[self.trick.index(best)]
        if same_side(taker, self.declarer):
            self.declarer_tricks += 1
        self.trick = []
        self.leader = taker
        self._end_if_played_out()

    def _end_if_played_out(self):
        if not any(self.hands):
            self.ending = "played out"
