"""A fast card-game engine with Monte-Carlo bots.

>>> import cardcore as cc
>>> state = cc.game("durak").deal(seed=7)
>>> state.play(cc.bots.Expert(simulations=1000).choose(state.view(state.turn)))
"""

from cardcore import _core, bots
from cardcore._analysis import Analysis, MoveValue
from cardcore._catalog import GameInfo, games
from cardcore._catalog.options import Option
from cardcore._contests.arena import ArenaResult, arena
from cardcore._contests.simulate import Runs, simulate
from cardcore._contests.tournament import HeadToHead, Rating, TournamentResult, tournament
from cardcore._core import Card, Move, State, View, cards
from cardcore._deck import Deck, Hands
from cardcore._errors import (
    BotError,
    CardcoreError,
    IllegalMove,
    OptionError,
    ParseError,
    WorkerLost,
)
from cardcore._game import Game, game, trick_game
from cardcore._matches import Match, Sheet, match
from cardcore._saving import from_json, load, save
from cardcore._solve import Solution, solve
from cardcore._tracker import Awaited, Tracker, TrackerEntry
from cardcore._values import Event, Play, Rank, Suit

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
    "Move",
    "MoveValue",
    "Option",
    "OptionError",
    "ParseError",
    "Play",
    "Rank",
    "Rating",
    "Runs",
    "Sheet",
    "Solution",
    "State",
    "Suit",
    "TournamentResult",
    "Tracker",
    "TrackerEntry",
    "View",
    "WorkerLost",
    "arena",
    "bots",
    "cards",
    "from_json",
    "game",
    "games",
    "load",
    "match",
    "save",
    "simulate",
    "solve",
    "tournament",
    "trick_game",
]


def __getattr__(name: str) -> object:
    """These modules are imported when they are first used."""
    if name not in ("bridge", "patience", "pictures", "rl", "schema", "words"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import importlib

    return importlib.import_module(f"cardcore.{name}")


# Tracebacks and pickles then use the public names, which last, and not the private modules'.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("cardcore._"):
        globals()[_name].__module__ = __name__
