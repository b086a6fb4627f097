"""Joker: bid your tricks exactly, through a schedule of deals."""

import numbers
from typing import Any, NamedTuple

from cardcore import _core
from cardcore._catalog import GameId, GameInfo, GameWords, checks, payoffs
from cardcore._catalog.options import MAX_DEALS, Resolved, choice, number, players, structured
from cardcore._core import Engine, State
from cardcore._errors import OptionError, one_of, shown
from cardcore._scoring.scorer import Scorer, Standing

_ROUNDS = ("plain", "dark", "no_trump", "misere", "gold")
_POINTS = {
    "made": 10,
    "nil": 5,
    "over": 1,
    "under": -10,
    "dark": 2,
    "no_trump": 2,
    "misere": -10,
    "misere_clean": 50,
    "gold": 10,
}


def _read_schedule(name: str, value: object) -> list[list[Any]]:
    schedule = []
    for entry in checks.listed(name, value, MAX_DEALS):
        is_count = isinstance(entry, numbers.Integral)
        pair = [entry, "plain"] if is_count else checks.listed(name, entry, 2)
        if len(pair) != 2 or not isinstance(pair[1], str) or pair[1] not in _ROUNDS:
            raise OptionError(
                f"Each deal of {name} is a number of cards, or a pair of that and one of "
                f"{one_of(_ROUNDS)}; not {shown(entry)}."
            )
        cards = _core.whole_number(pair[0], f"The cards of a deal in {name}", 1, 27)
        schedule.append([cards, pair[1]])
    return schedule


def _payoff_bounds(rules: Resolved) -> payoffs.Bounds:
    cards = rules["cards"]
    scores = [[_score(rules, bid, taken) for bid in range(cards + 1)] for taken in range(cards + 1)]
    return payoffs.by_tricks(scores, rules["players"])


def _score(rules: Resolved, bid: int, taken: int) -> int:
    kind = rules["round"]
    points = rules["points"]
    if kind == "misere" and taken == 0:
        return int(points["misere_clean"])
    if kind in ("misere", "gold"):
        return int(points[kind] * taken)
    if taken == bid:
        score = points["made"] * taken if taken else points["nil"]
    else:
        score = points["over"] * taken if taken > bid else points["under"] * (bid - taken)
    return int(score * points.get(kind, 1))


class _Entry(NamedTuple):
    round: int
    cards: int
    kind: str


def _usual_schedule(players: int) -> list[_Entry]:
    return [
        *(_Entry(cards, cards, "plain") for cards in range(1, 9)),
        *[_Entry(9, 9, "plain")] * players,
        *(_Entry(10, cards, "plain") for cards in range(8, 0, -1)),
        _Entry(11, 9, "dark"),
        _Entry(12, 9, "no_trump"),
        _Entry(13, 9, "misere"),
        _Entry(14, 9, "gold"),
    ]


class Joker(Scorer):
    """The highest total takes the pot."""

    headings = ("round", "cards", "kind")
    columns = ("bid", "taken", "score")

    def __init__(self, options: Resolved, engine: Engine) -> None:
        super().__init__(options, engine)
        own = [_Entry(number, *deal) for number, deal in enumerate(options["schedule"] or [], 1)]
        self._schedule = own or _usual_schedule(len(self.seats))
        self.length = min(self.length, len(self._schedule))

    def extreme_options(self) -> dict[str, Any]:
        return {"cards": max(entry.cards for entry in self._schedule)}

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        entry = self._schedule[standing.deals]
        return {"cards": entry.cards, "round": entry.kind}

    def after(self, standing: Standing, deal: State) -> Standing:
        seen = deal.view(None).to_dict()
        entry = self._schedule[standing.deals]
        return self.added(
            standing, deal.scores, **entry._asdict(), bid=seen["bids"], taken=seen["tricks_taken"]
        )

    def settlement(self, winners: list[int]) -> dict[str, list[Any]]:
        ante = self.options["ante"]
        pot = ante * len(self.seats)
        share = pot / len(winners) if pot % len(winners) else pot // len(winners)
        return {"chips": [(share if seat in winners else 0) - ante for seat in self.seats]}


INFO = GameInfo(
    GameId("joker"),
    "Joker",
    _other_names=("джокер",),
    _order=50,
    _mechanics="joker",
    _weights=lambda options: "joker" if options["points"] == _POINTS else None,
    _options=(
        players(2, 6, default=4),
        number("cards", "Cards in each hand.", 9, 1, 27),
        choice("round", "The kind of deal.", *_ROUNDS),
        choice("jokers", "Whether a joker may be played low.", "high", "choice"),
        structured(
            "points",
            "A table of the points to change.",
            _POINTS,
            lambda name, value: _POINTS | checks.points(name, value, _POINTS),
        ),
    ),
    _match_options=(
        number("ante", "The chips that each puts in the pot.", 1, 0, 1_000_000),
        structured(
            "schedule", "A list of (cards, round), one for each deal.", None, _read_schedule
        ),
    ),
    _set_by_match=("cards", "round"),
    _payoff_bounds=_payoff_bounds,
    _scorer=Joker,
    _words={
        "en": GameWords(
            conditions={
                "round dark": "in the dark",
                "round no_trump": "no trumps",
                "round misere": "misere",
                "round gold": "gold",
            },
            moves={
                "highest": (
                    "Lead {card} by the highest",
                    "{who} [leads|lead] {card} and [calls|call] for the highest cards.",
                ),
                "low": ("Play {card} low", "{who} [plays|play] {card} low."),
                "low suit": (
                    "Lead {card} low, calling for {suit}",
                    "{who} [leads|lead] {card} low and [calls|call] for {suit}.",
                ),
            },
        ),
        "ru": GameWords(
            "Расписной покер",
            conditions={
                "round dark": "тёмная",
                "round no_trump": "бескозырка",
                "round misere": "мизер",
                "round gold": "золотая",
            },
            moves={
                "highest": (
                    "Пойти с {card} по старшим",
                    "{who} [ходит|ходите] с {card} и [требует|требуете] старшие карты.",
                ),
                "low": (
                    "Положить {card} как младшую карту",
                    "{who} [кладёт|кладёте] {card} как младшую карту.",
                ),
                "low suit": (
                    "Пойти с {card} как с младшей карты и заказать {suit}",
                    "{who} [ходит|ходите] с {card} как с младшей карты "
                    "и [заказывает|заказываете] {suit}.",
                ),
            },
            typed={"highest": "старшие", "low": "младшая"},
            terms={
                "kind": "вид",
                "plain": "простая",
                "dark": "тёмная",
                "no_trump": "бескозырка",
                "misere": "мизер",
                "gold": "золотая",
            },
        ),
    },
)
