"""A game with its options fixed."""

from __future__ import annotations

import functools
import inspect
import json
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardcore import _catalog, _core, _hooks
from cardcore._catalog import GameInfo, GameKey, checks, own_rules
from cardcore._catalog.options import CONTEXT, call_text, resolve, without_defaults
from cardcore._core import Card, Move, State, View
from cardcore._deck import Cards, Deck
from cardcore._errors import OptionError, nearest, shown
from cardcore._moves import AnyMove
from cardcore._public import public
from cardcore._tracker import Tracker


@public
class Game:
    """A game with every option fixed. It is immutable and hashable; `cardcore.game` makes one."""

    __slots__ = ("_engine", "_info", "_json", "_options")

    def __init__(self, name: GameKey, /, **options: Any) -> None:
        self._info = info = _catalog.find(name)
        options = _catalog.preset(name) | options
        if "seed" in options:
            raise OptionError("A game has no seed; each deal does: game(...).deal(seed=7).")
        context = CONTEXT._resolve(options, {})
        options.pop(CONTEXT.name, None)
        self._options = resolve(info.options, options, info.id)
        self._json = json.dumps(self._options)
        settings = json.dumps(info._settings(self._options) | self._options)
        weights = info._weights_path(self._options)
        self._engine = _engine(info.id, self._json, info._mechanics, settings, weights)
        if context is not None:
            self._options[CONTEXT.name] = context
            self._json = json.dumps(self._options)
            self._engine = self._engine.in_match(json.dumps(context))

    @property
    def id(self) -> str:
        """The game's name in the catalog, such as "durak"; or the name of its `Rules` class."""
        return self._info.id

    @property
    def title(self) -> str:
        """The game's name for people."""
        return str(self._options.get("title", self._info.title))

    @property
    def info(self) -> GameInfo:
        """What the catalog says of the game, such as its options and its rules."""
        return self._info

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(self._options["players"])

    @property
    def sides(self) -> list[list[int]]:
        """The seats that win and lose together; a player with no partner is a side of one."""
        return self._engine.sides

    @property
    def options(self) -> dict[str, Any]:
        """A copy of every option's value, defaults included."""
        return dict(json.loads(self._json))

    @property
    def deck(self) -> Deck:
        """The game's cards, sorted; with two decks, one after the other."""
        return Deck(self._engine.deck)

    @property
    def num_moves(self) -> int:
        """Move ids run from 0 up to, but not including, this number."""
        return self._engine.num_moves

    @property
    def tensor_shape(self) -> tuple[int]:
        """The shape of `view.tensor()`, which is flat. `rl.planes` names its parts."""
        return (sum(math.prod(shape) for _, shape in _core.tensor_planes(self._engine)),)

    def move(self, move: AnyMove) -> Move:
        """The move with this id or text, whether or not it is legal anywhere."""
        return self._engine.find_move(move)

    def deal(
        self,
        seed: int | None = None,
        *,
        dealer: int | str | None = None,
        first: int | str | None = None,
        deck: Cards | None = None,
        hands: Iterable[Cards] | None = None,
        stock: Cards | None = None,
        trump: str | None = None,
        columns: Iterable[Cards] | None = None,
        waste: Cards | None = None,
        zones: Mapping[str, Cards] | None = None,
        winnable: bool = False,
        **options: Any,
    ) -> State:
        """Start a deal.

        The cards come from `deck` (the whole deck, top card first), from a position (`hands`, and
        `stock` and `trump` where the game has them), or else from a shuffle. A `seed` fixes the
        shuffle and any later chance for good; with none, they are secure. `dealer` defaults to the
        last seat. `first` is the seat that starts, if the rules are not to decide.

        A position of Klondike or Spider is `columns`, `stock` and `waste`. In any patience,
        `winnable` picks a shuffle that can be won: for one seed, the same on any machine.

        A position of your own game may be `zones`: each zone's name, with its cards top first.

        Bridge also takes seats as letters, a `bridge.Deal` as `hands`, and its own options.
        """
        played = self._for_deal(options, "a deal", Game.deal)
        if not isinstance(winnable, bool):
            raise OptionError(f"winnable must be True or False, not {shown(winnable)}.")
        dealer_seat = self._info._seat_number("dealer", dealer)
        first_seat = self._info._seat_number("first", first)
        named = None if zones is None else list(checks.table("zones", zones, most=500).items())
        cards = (deck, self._info._read_hands(hands), stock, trump, columns, waste)
        return played._engine.deal(played, seed, dealer_seat, first_seat, *cards, named, winnable)

    def track(
        self,
        seat: int | str,
        hand: Cards | None = None,
        *,
        turned: Card | str | None = None,
        dealer: int | str | None = None,
        first: int | str | None = None,
        **options: Any,
    ) -> Tracker:
        """Follow a deal at a real table from `seat`, knowing nobody else's cards.

        `hand` is the cards dealt to it and `turned` the card turned for trumps; the tracker asks
        for whichever is left out. The other keywords are those of `deal`.
        """
        return Tracker(self, seat, hand, turned=turned, dealer=dealer, first=first, **options)

    def _for_deal(self, options: dict[str, Any], call: str, method: Callable[..., Any]) -> Game:
        """This game, changed by the options that `method` was given among its keywords."""
        if not options:
            return self
        for name in options:
            if name not in self._info._deal_options:
                _self, *keywords, _options = inspect.signature(method).parameters
                known = (*keywords, *self._info._deal_options)
                raise OptionError(
                    f"Unknown keyword {shown(name)} for {call}. {nearest(name, known)}"
                )
        return Game(
            self._info._key, **without_defaults(self._options, self._info.options) | options
        )

    @property
    def _from_json(self) -> Callable[[str], Any]:
        """What a pickle calls to read a save of this game."""
        rules = self._info._class
        return functools.partial(_hooks.from_json, rules=rules) if rules else _hooks.from_json

    def _unpack_view(self, packed: str, standing: str | None) -> View:
        view = self._engine.unpack_view(self, packed)
        return view if standing is None else view._in_match(standing)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._info._key, self._json) == (other._info._key, other._json)

    def __hash__(self) -> int:
        return hash((self.id, self._json))

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[GameKey]]:
        return functools.partial(game, **self.options), (self._info._key,)

    def __repr__(self) -> str:
        return call_text("game", self._info._key, self._options, self._info.options)


@public
def game(name: GameKey, /, **options: Any) -> Game:
    """The game with this id, alias or `Rules` class, and options: `game("durak", players=3)`."""
    return Game(name, **options)


@public
def trick_game(title: str, /, **rules: Any) -> Game:
    """A trick game of your own, which every bot can play at full speed.

    `trick_game("Whist", trumps="dealer", teams=True)`. `cardcore rules trick_game` lists the rules
    that can be set.
    """
    return Game("trick_game", **{"title": title} | rules)


# Engines share their weights.
_weights_file = functools.cache(_core.WeightsFile)


# An engine lists every move of its game, which is worth doing once.
@functools.lru_cache(maxsize=64)
def _engine(
    id: str, options: str, mechanics: GameKey, settings: str, weights: str | None
) -> _core.Engine:
    if isinstance(mechanics, str):
        return _core.Engine(
            id, options, mechanics, settings, _weights_file(weights) if weights else None
        )
    return own_rules.engine(mechanics, options)
