"""Trick games that users define, and the rules that the built-in ones are written in.

The rules are the options, so a saved game needs nothing else.
"""

from dataclasses import replace
from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords, checks, payoffs
from cardcore._catalog.options import (
    MAX_DEALS,
    Option,
    Resolved,
    choice,
    deals,
    number,
    players,
    resolve,
    structured,
    switch,
)
from cardcore._core import Card
from cardcore._deck import Deck
from cardcore._errors import OptionError, one_of, shown
from cardcore._games.trick_game import bids, scorer


def _word_or_suit(name: str, summary: str, *words: str) -> Option:
    values = (*words, *"CDHS")

    def read(name: str, value: object) -> str:
        try:
            return checks.suits(name, [value])
        except OptionError:
            raise OptionError(f"{name} must be {one_of(values)}, not {shown(value)}.") from None

    return Option(name, summary, words[0], values, _read=read)


def _fullest_hand(rules: Resolved) -> int:
    turns_a_card = rules["trumps"] in ("turned", "exchange")
    return max(1, int(rules["deck"] - turns_a_card) // int(rules["players"] * rules["parts"]))


_RULES = (
    players(2, 8, default=4),
    choice("deck", "Cards in the deck.", 52, 36, 32, 24),
    number("parts", "How many times hands are dealt from the one deck.", 1, 1, 26),
    _word_or_suit(
        "trumps", "How trumps are found, or a suit.", "none", "turned", "dealer", "exchange"
    ),
    Option(
        "hand", "Cards each; by default, all that go round.", 13, (), range(1, 27), _fullest_hand
    ),
    choice("follow", "The rule for following.", "suit", "suit_then_trump", "overtake", "any"),
    structured("order", "The ranks, highest first.", "AKQJT98765432", checks.text),
    structured("top_trumps", "Cards above all other trumps, highest first.", "", checks.cards),
    structured("points", "A table of points by rank or by card.", {}, checks.points),
    Option(
        "trick_points",
        "Points for each trick; by default 1, or 0 if cards have points.",
        1,
        numbers=range(-1000, 1001),
        _default_given=lambda rules: 0 if rules["points"] else 1,
    ),
    choice("scoring", "What the points are for.", "most", "fewest", "winner"),
    switch("teams", "Alternate seats are partners, and pool their points.", False),
    _word_or_suit("must_break", "A suit that may not be led at first.", "none", "trumps"),
    switch("breakable", "That suit may be led once a card of it has been played.", True),
    choice(
        "bids", "A round of bids, and whether the dealer's is restricted.", "none", "free", "hook"
    ),
    Option(
        "bid_points",
        "A table of what bids score; by default, a bonus of 10 for an exact bid.",
        {},
        _default_given=lambda rules: {} if rules["bids"] == "none" else {"bonus": 10},
        _read=bids.read_bid_points,
    ),
    bids.BAGS,
)


def _usual_length(options: Resolved) -> int:
    has_own_end = any(options[name] for name in ("target", "floor", "schedule"))
    return MAX_DEALS if has_own_end else 10


def trick_rules(**rules: object) -> dict[str, Any]:
    """The settings of a built-in game, written as a user would write them."""
    return resolve({option.name: option for option in _RULES}, rules, "a trick game")


def trick_bounds(rules: Resolved) -> payoffs.Bounds:
    """One side takes everything that scores, and the others everything that costs."""
    if rules["scoring"] == "winner":
        return payoffs.shared_win(rules)
    table = rules["points"]
    count = rules["hand"] * rules["parts"]
    worth = {checks.rank_named(key) or Card(key): value for key, value in table.items()}
    points = sorted(worth.get(card, worth.get(card.rank, 0)) for card in Deck(rules["deck"]))
    dealt = count * rules["players"]
    has_bids = rules["bids"] != "none"
    for_tricks = 0 if has_bids else count * rules["trick_points"]
    gain = sum(max(each, 0) for each in (*points[-dealt:], for_tricks))
    loss = sum(min(each, 0) for each in (*points[:dealt], for_tricks))
    sides = 2 if rules["teams"] else rules["players"]
    share = 1 / sides
    least, most = loss - share * (gain + loss), gain - share * (gain + loss)
    if has_bids:
        scores = [list(bids.possible_scores(rules, taken)) for taken in range(count + 1)]
        worst, best = payoffs.by_tricks(scores, sides)
        least += worst
        most += best
    return (-most, -least) if rules["scoring"] == "fewest" else (least, most)


INFO = GameInfo(
    GameId("trick_game"),
    "A trick game of your own",
    _order=None,
    _mechanics="tricks",
    _options=(structured("title", "The game's name.", "Tricks", checks.text), *_RULES),
    _match_options=(
        scorer.target(None),
        scorer.floor(None),
        scorer.SCHEDULE,
        replace(deals(10), _default_given=_usual_length),
    ),
    _set_by_match=("carried",),
    _payoff_bounds=trick_bounds,
    _scorer=scorer.Tricks,
    _words={"ru": GameWords("Игра на взятки")},
)
