"""Reads a user's `Rules` class: its options, its zones and its moves."""

import collections
import functools
import inspect
import json
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardcore import _core
from cardcore._catalog import checks
from cardcore._catalog.info import GameId, GameInfo
from cardcore._catalog.options import Option, Resolved, choice, deals, number, structured, switch
from cardcore._core import Card
from cardcore._deck import Deck
from cardcore._errors import OptionError, RulesError, nearest, shown
from cardcore._rules import Rules
from cardcore._scoring.scorer import Patience, Scorer, Standing
from cardcore._values import Suit

_SHARED_ZONES = ("stock", "turned", "table", "centre", "discard", "waste")
_OWNED_ZONES = ("hand", "passed", "buried", "taken", "pile", "face down", "shop", "dummy")
_NUMBERED_ZONES = ("column", "beneath", "foundation", "place")

_MAX_PLAYERS = 15
_MAX_NUMBERED = 100
_MAX_CARDS = 104
_MAX_MOVES = 20_000
_MAX_OPTION = 10**9
# The keywords that `game` and `match` keep for themselves.
_RESERVED = ("players", "max_moves", "context", "seed", "dealer", "deals", "target")


class MoveDescription(NamedTuple):
    value: object
    text: str
    kind: str
    cards: list[Card]


class Description(NamedTuple):
    """What the extension builds an engine from."""

    rules: Rules
    players: int
    cards: Deck
    # Each zone's kind and number, and how many cards it is dealt.
    shares: list[tuple[str, int | None, int]]
    moves: list[MoveDescription]
    teams: bool
    lowest_wins: bool
    has_heuristic: bool
    max_moves: int


@functools.lru_cache(maxsize=64)
def info_of(rules: type[Rules]) -> GameInfo:
    if missing := sorted(rules.__abstractmethods__):
        raise RulesError(f"{rules.__name__} needs these methods: {', '.join(missing)}.")
    # Only the ids of built-in games start with a small letter.
    id = rules.__name__[:1].upper() + rules.__name__[1:]
    seats = list(rules.seats) if isinstance(rules.seats, range | tuple | list) else []
    if not seats or not all(type(count) is int and 1 <= count <= _MAX_PLAYERS for count in seats):
        raise RulesError(f"seats must list numbers from 1 to {_MAX_PLAYERS}, as in (3, 4).")
    if "players" in dir(rules):
        raise RulesError("The engine sets players. List the numbers that you allow in seats.")
    _self, *keywords = inspect.signature(rules.__init__).parameters.values()
    named = (it for it in keywords if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD))
    ends_at = "The match ends when a total reaches this."
    return GameInfo(
        GameId(id),
        checks.text("title", rules.title or re.sub("(?<=[a-z])(?=[A-Z])", " ", id)),
        _mechanics=rules,
        _options=(choice("players", "The number of players.", *seats), *map(_option, named)),
        _words={},
        _payoff_bounds=None,
        _scorer=functools.partial(_scorer, rules),
        _match_options=(
            number("target", ends_at, rules.target, 1, _MAX_OPTION) if rules.target else deals(10),
        ),
    )


def _option(keyword: inspect.Parameter) -> Option:
    name, default = keyword.name, keyword.default
    summary = f"By default {default!r}."
    if name in _RESERVED:
        raise RulesError(f"__init__ cannot take {name}: the engine keeps that name for itself.")
    if not isinstance(default, bool | int | float | str | None):
        raise RulesError(f"The option {name} needs a default: a number, text, True, False or None.")

    def read(name: str, value: object) -> object:
        kinds = (int, float, str, bool) if default is None else (type(default),)
        if type(value) not in kinds and (type(default), type(value)) != (float, int):
            raise OptionError(f"{name} must be like {default!r}, not {shown(value)}.")
        if isinstance(value, int | float) and not abs(value) <= _MAX_OPTION:
            raise OptionError(f"{name} must be at most {_MAX_OPTION:,} in size.")
        return checks.text(name, value) if isinstance(value, str) else value

    if isinstance(default, bool):
        return switch(name, summary, default)
    return structured(name, summary, default, read)


class _OwnTotals(Scorer):
    """For rules that add up their own totals. The engine cannot foresee who will win."""

    rules: Rules

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: _core.State) -> Standing:
        totals = self.rules._points("add_up", self.rules.add_up(list(standing.totals), deal.scores))
        gains = (new - old for new, old in zip(totals, standing.totals, strict=True))
        is_reached = max(totals) >= self.options.get("target", math.inf)
        return replace(self.added(standing, gains), decided=is_reached)


def _scorer(rules: type[Rules], options: Resolved, engine: _core.Engine) -> Scorer:
    if rules.add_up is Rules.add_up:
        return (Scorer if options["players"] > 1 else Patience)(options, engine)
    scorer = _OwnTotals(options, engine)
    scorer.rules = _instance(rules, options)
    return scorer


def _instance(rules: type[Rules], options: Resolved) -> Rules:
    instance = object.__new__(rules)
    instance.players = options["players"]
    rules.__init__(instance, **{k: v for k, v in options.items() if k not in _RESERVED})
    return instance


def engine(rules: type[Rules], options_json: str) -> _core.Engine:
    options: Resolved = json.loads(options_json)
    instance = _instance(rules, options)
    players = instance.players
    cards = Deck(instance.deck)
    if not 0 < len(cards) <= _MAX_CARDS:
        raise RulesError(f"A deck has 1 to {_MAX_CARDS} cards, not {len(cards)}.")
    if instance.teams and players % 2:
        raise RulesError(f"Teams need an even number of players, not {players}.")
    description = Description(
        instance,
        players,
        cards,
        _shares(instance, len(cards)),
        _moves(instance, cards),
        bool(instance.teams),
        bool(instance.lowest_wins),
        rules.suggest is not Rules.suggest,
        options["max_moves"],
    )
    return _core.Engine.of_rules(info_of(rules).id, options_json, description)


def _shares(rules: Rules, cards: int) -> list[tuple[str, int | None, int]]:
    given = rules.deal()
    if not isinstance(given, Mapping):
        raise RulesError(f'deal must give a dict, such as {{"hand": 5}}, not {shown(given)}.')
    shares: dict[tuple[str, int | None], int] = {}
    for name, count in given.items():
        if type(count) is not int or count < 0:
            raise RulesError(f"deal must give {shown(name)} a number of cards, not {shown(count)}.")
        shares |= dict.fromkeys(_zones(name, rules.players), count)
    left = cards - sum(shares.values())
    if left < 0:
        raise RulesError(f"deal gives out {cards - left} cards, but the deck has {cards}.")
    if left and shares.get(("stock", None)):
        raise RulesError(f"deal loses {left} of the {cards} cards. Leave the stock's count out.")
    if left:
        shares["stock", None] = left
    return [(kind, number, count) for (kind, number), count in shares.items()]


def _zones(name: object, players: int) -> list[tuple[str, int | None]]:
    """The zones that a key of `deal` stands for."""
    text = " ".join(map(str, name)) if isinstance(name, tuple) else str(name)
    kind, _, number = text.rpartition(" ")
    if text in _SHARED_ZONES:
        return [(text, None)]
    if text in _OWNED_ZONES:
        return [(text, seat) for seat in range(players)]
    count = players if kind in _OWNED_ZONES else _MAX_NUMBERED * (kind in _NUMBERED_ZONES)
    if number in map(str, range(count)):
        return [(kind, int(number))]
    known = (*_SHARED_ZONES, *_OWNED_ZONES, *(f"{kind} 0" for kind in _NUMBERED_ZONES))
    raise RulesError(f"deal names an unknown zone, {shown(text)}. {nearest(text, known)}")


def _moves(rules: Rules, deck: Deck) -> list[MoveDescription]:
    listed = []
    for move in rules.moves():
        listed.append(_move(move, deck))
        if len(listed) > _MAX_MOVES:
            raise RulesError(f"moves lists over {_MAX_MOVES:,}. Split a choice into several moves.")
    bare = [_move(card, deck) for card in dict.fromkeys(deck)]
    moves = bare + [move for move in listed if not isinstance(move.value, Card)]
    for field in ("text", "value"):
        [(name, count)] = collections.Counter(getattr(move, field) for move in moves).most_common(1)
        if count > 1:
            raise RulesError(f"moves lists {shown(name)} twice.")
    return moves


def _move(value: Any, deck: Deck) -> MoveDescription:
    parts = value if isinstance(value, tuple) else (value,)
    text = " ".join(map(str, parts))
    is_plain = all(isinstance(part, str | int | Card) for part in parts)
    if not is_plain or not 0 < len(text) <= 100 or not text.isprintable() or text != text.strip():
        raise RulesError(
            f"A move is a card, a word, or a tuple of cards, words and numbers; not {shown(value)}."
        )
    cards = [part for part in parts if isinstance(part, Card)]
    for card in cards:
        if card not in deck:
            raise RulesError(f"The move {text!r} names {card}, which is not in the deck.")
    words = (it.split(" ")[0] for it in parts if isinstance(it, str) and not isinstance(it, Suit))
    kind = "card" if isinstance(value, Card) else next(words, "move")
    return MoveDescription(value, text, kind, cards)
