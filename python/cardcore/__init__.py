"""A fast card-game engine with Monte-Carlo bots.

>>> import cardcore as cc
>>> state = cc.game("durak").deal(seed=7)
>>> state.play(cc.bots.Expert(simulations=1000).choose(state.view(state.turn)))
"""

import importlib
from typing import TYPE_CHECKING, Any

from cardcore import _core, _hooks
from cardcore._catalog import GameInfo, games
from cardcore._catalog.options import Option
from cardcore._core import Card, Move, State, Table, View, cards
from cardcore._deck import Deck, Hands
from cardcore._errors import (
    BotError,
    CardcoreError,
    IllegalMove,
    OptionError,
    ParseError,
    RulesError,
    WorkerLost,
)
from cardcore._game import Game, trick_game
from cardcore._rules import Rules
from cardcore._scoring.sheet import Sheet
from cardcore._tracker import Awaited, Tracker, TrackerEntry
from cardcore._values import Event, Play, Rank, Suit

if TYPE_CHECKING:
    from cardcore import bots
    from cardcore import bridge as bridge
    from cardcore import patience as patience
    from cardcore import pictures as pictures
    from cardcore import rl as rl
    from cardcore import schema as schema
    from cardcore import words as words
    from cardcore._analysis import Analysis, MoveValue
    from cardcore._conformance import check_rules
    from cardcore._contests.arena import ArenaResult, arena
    from cardcore._contests.simulate import Runs, simulate
    from cardcore._contests.tournament import HeadToHead, Rating, TournamentResult, tournament
    from cardcore._match import Match
    from cardcore._reasons import Reason
    from cardcore._review import Mistake, Review, review
    from cardcore._saving import from_json, load, save
    from cardcore._solve import Solution, solve
    from cardcore._typed import game, match
else:
    from cardcore._game import game

__version__: str = _core.VERSION

__all__ = [
    "Analysis",
    "ArenaResult",
    "Awaited",
    "BotError",
    "Card",
    "CardcoreError",
    "Deck",
    "Event",
    "Game",
    "GameInfo",
    "Hands",
    "HeadToHead",
    "IllegalMove",
    "Match",
    "Mistake",
    "Move",
    "MoveValue",
    "Option",
    "OptionError",
    "ParseError",
    "Play",
    "Rank",
    "Rating",
    "Reason",
    "Review",
    "Rules",
    "RulesError",
    "Runs",
    "Sheet",
    "Solution",
    "State",
    "Suit",
    "Table",
    "TournamentResult",
    "Tracker",
    "TrackerEntry",
    "View",
    "WorkerLost",
    "arena",
    "bots",
    "cards",
    "check_rules",
    "from_json",
    "game",
    "games",
    "load",
    "match",
    "review",
    "save",
    "simulate",
    "solve",
    "tournament",
    "trick_game",
]


# Whatever a single deal does not need is imported when it is first used.
_SUBMODULES = ("bots", "bridge", "patience", "pictures", "rl", "schema", "words")
_HOMES = {
    "check_rules": "_conformance",
    **dict.fromkeys(("Analysis", "MoveValue"), "_analysis"),
    **dict.fromkeys(("ArenaResult", "arena"), "_contests.arena"),
    **dict.fromkeys(("Runs", "simulate"), "_contests.simulate"),
    **dict.fromkeys(("HeadToHead", "Rating"), "_contests.tournament"),
    **dict.fromkeys(("TournamentResult", "tournament"), "_contests.tournament"),
    **dict.fromkeys(("Match", "match"), "_match"),
    "Reason": "_reasons",
    **dict.fromkeys(("Mistake", "Review", "review"), "_review"),
    **dict.fromkeys(("from_json", "load", "save"), "_saving"),
    **dict.fromkeys(("Solution", "solve"), "_solve"),
}

# It is defined in Rust, where it cannot be marked as public.
cards.__module__ = __name__


def _module(name: str) -> Any:
    return importlib.import_module(f"cardcore.{name}")


_hooks.loaders.update(
    discover_games=lambda: _module("_games").discover,
    from_json=lambda: _module("_saving").from_json,
    svg=lambda: _module("pictures").svg,
    html=lambda: _module("pictures").html,
    run=lambda: _module("_lineup").run,
    move_label=lambda: _module("words").language("en").move,
    advice=lambda: _module("words").language("en").advice,
    tell_review=lambda: _module("words").language("en").review,
)


def __dir__() -> list[str]:
    return sorted({*__all__, *_SUBMODULES, "__version__"})


# A type checker that saw this would take any misspelt name for one of ours.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _module(name)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_module(_HOMES[name]), name)
        return globals()[name]
