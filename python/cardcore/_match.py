"""A match: a series of deals, with the interface of a single one."""

from __future__ import annotations

import bisect
import copy
import dataclasses
import json
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cardcore import _catalog, _core
from cardcore._catalog import GameKey
from cardcore._catalog.options import call_text, resolve, without_defaults
from cardcore._core import Card, Move, State, View
from cardcore._errors import OptionError, ParseError
from cardcore._game import Game
from cardcore._lineup import run_deal, seats_of
from cardcore._moves import AnyMove, play_each
from cardcore._public import public
from cardcore._scoring import chance
from cardcore._scoring.scorer import Standing
from cardcore._scoring.sheet import Sheet
from cardcore._values import Event, Play
from cardcore.bots import Bot

_MAX_CLOCK = 2**63 - 1
_MATCH_CONCEDED = "*concede match"


@public
class Match:
    """Deals strung together, with a score sheet. `cardcore.match` makes one.

    It is played as a `State` is, and the next deal is dealt as soon as one ends.
    """

    game: Game
    """The game. What changes from deal to deal is in `state.game`."""

    def __init__(self, game: GameKey | Game, /, seed: int | None = None, **options: Any) -> None:
        if isinstance(game, Game):
            # Options that a match sets for each deal are dropped if they are at their defaults.
            per_deal = {name: game._info.options[name] for name in game._info._set_by_match}
            options = without_defaults(game.options, per_deal) | options
            game = game._info._key
        self._open(game, options, chance.new_key(seed))

    def _open(self, name: GameKey, options: dict[str, Any], key: bytes) -> None:
        info = _catalog.find(name)
        options = _catalog.preset(name) | options
        for option in options.keys() & set(info._set_by_match) - info.match_options.keys():
            raise OptionError(f"A match of {info.id} sets {option!r} for each deal by itself.")
        self._key = key
        self._dealing = threading.Lock()
        self._options = resolve(info.match_options, options, f"a match of {info.id}")
        shared = info.options.keys() - info._set_by_match
        self.game = Game(info._key, **{name: self._options[name] for name in shared})
        self._scorer = info._scorer(self._options, self.game._engine)
        if extreme := self._scorer.extreme_options():
            # What the table cannot deal is refused now, and not in the middle of the match.
            Game(info.id, **self.game.options | extreme)
        dealer = self._options["dealer"] if self.players > 1 else 0
        self._draw: list[dict[int, Card]] = []
        if dealer is None:
            self._draw, dealer = self._scorer.draw_for_deal(key, self.game.deck)
        # One standing before each finished deal, and one before the current.
        totals = [self._scorer.opening_total] * self.players
        self._standings = [Standing(totals, dealer, state=self._scorer.opening_state)]
        self._finished: list[State] = []
        # The clock at the start of each deal.
        self._began = [0]
        self._state = self._dealt(self._standings[0])

    @property
    def options(self) -> dict[str, Any]:
        """A copy of every option of the match, defaults included."""
        return copy.deepcopy(self._options)

    @property
    def players(self) -> int:
        """The number of seats."""
        return self.game.players

    @property
    def sides(self) -> list[list[int]]:
        """The players who win and lose the match together."""
        return self._scorer.sides(self.game.sides)

    @property
    def seating(self) -> list[int]:
        """The player in each seat now. Each keeps the seat of his number, but in a bridge tour.

        Moves and views go by seat; totals, winners and the bots of `run` go by player.
        """
        self._standing()
        return self._scorer.seating(self._standings[-1])

    @property
    def draw(self) -> list[dict[int, Card]]:
        """The cards drawn for the first deal, by seat, with another round after each tie."""
        return copy.deepcopy(self._draw)

    @property
    def state(self) -> State:
        """The current deal, or the last one when the match is over."""
        self._standing()
        return self._state

    @property
    def deals(self) -> list[State]:
        """Copies of the finished deals, so that a frontend can show the one that just ended."""
        over = [self._state] if self.is_over else []
        return [deal.copy() for deal in (*self._finished, *over)]

    @property
    def turn(self) -> int | None:
        """The seat to act; None when the match is over."""
        return self.state.turn

    @property
    def actors(self) -> list[int]:
        """Every seat that may act now, the one on turn first."""
        return self.state.actors

    @property
    def is_over(self) -> bool:
        """Whether the last deal has ended."""
        return self.state.is_over

    @property
    def history(self) -> list[Play]:
        """The moves of every deal so far, as `(seat, move)` named tuples."""
        return [play for deal in self._every_deal() for play in deal.history]

    @property
    def totals(self) -> list[int]:
        """The sheet's totals by seat, after the finished deals."""
        return list(self._standing().totals)

    @property
    def winners(self) -> list[int]:
        """The seats that won; empty until the match is over."""
        if not self.is_over:
            return []
        standing = self._standing()
        if not (losers := self._conceders):
            return self._scorer.winners(standing)
        return self._scorer.winners_without(standing, losers, self.sides)

    @property
    def payoffs(self) -> list[float]:
        """The winning sides share +1 and the others -1. All are 0 until the end, or if all tie.

        A match of a patience pays the share of its deals that were won.
        """
        if not self.is_over:
            return [0.0] * self.players
        return self._scorer.payoffs(self._standing(), self.sides, self.winners)

    @property
    def sheet(self) -> Sheet:
        """The score sheet, with a row for each finished deal."""
        standing = self._standing()
        scorer = self._scorer
        conceders = self._conceders
        # The deal in which a match is conceded is not scored.
        after = [*self._standings[1:], *([standing] if self.is_over and not conceders else [])]
        names = (*scorer.headings, *scorer.columns, "total")
        rows = [
            {"deal": each.deals, "dealer": deal.view(None).to_dict()["dealer"]}
            | {name: copy.copy(each.row[name]) for name in names}
            for each, deal in zip(after, self.deals, strict=False)
        ]
        footer: dict[str, list[Any]] = {"totals": self.totals}
        if conceders:
            footer["conceded"] = [1 if it in conceders else None for it in range(self.players)]
        if self.is_over:
            footer |= scorer.settlement(self.winners)
        headings = ("deal", "dealer", *scorer.headings)
        sheet = Sheet(self.game.title, headings, scorer.columns, rows, footer, self.winners)
        return scorer.finish_sheet(sheet, standing)

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """As `State.legal_moves`."""
        return self.state.legal_moves(seat)

    def why_not(self, move: AnyMove, seat: int | None = None) -> str | None:
        """As `State.why_not`."""
        return self.state.why_not(move, seat)

    def view(self, seat: int | None) -> View:
        """A seat's view of the current deal. Its `clock` runs through the whole match, and its
        `to_dict()` tells how the `match` stands."""
        view = self.state.view(seat)
        standing = {
            "deal": len(self._began),
            "began": self._began[-1],
            "seating": self.seating,
            "sides": self.sides,
            "totals": self.totals,
            "is_over": view.is_over,
            "winners": self.winners,
        }
        return view._in_match(json.dumps(standing))

    def events(self, seat: int | None, since: int = 0) -> list[Event]:
        """As `State.events`, through every deal: an "end" is followed by the next deal's events."""
        since = _core.whole_number(since, "since", 0, _MAX_CLOCK)
        every_deal = self._every_deal()
        first = bisect.bisect_right(self._began, since) - 1
        deals = zip(self._began[first:], every_deal[first:], strict=True)
        return [
            dataclasses.replace(event, index=began + event.index)
            for began, deal in deals
            for event in deal.events(seat, max(since - began, 0))
        ]

    def play(self, move: AnyMove, seat: int | None = None, *, at: int | None = None) -> None:
        """As `State.play`."""
        state = self.state
        if at is not None:
            at = _core.whole_number(at, "at", 0, _MAX_CLOCK) - self._began[-1]
            # No view has the clock 0, so the deal refuses a move from an earlier one as stale.
            at = max(at, 0)
        state.play(move, seat, at=at)

    def play_all(self, moves: Iterable[AnyMove | tuple[int, AnyMove]]) -> None:
        """As `State.play_all`, and on into later deals."""
        for seat, move in play_each(moves, self.copy().play):
            self.play(move, seat)

    def concede(self, seat: int) -> None:
        """End the match as a loss for the player in this seat, and his partners.

        The deal under way is not scored. To give up only that deal, use `state.concede`.
        """
        self.state._concede_match(seat)

    def claim(self, seat: int, tricks: int | None = None) -> None:
        """As `State.claim`."""
        self.state.claim(seat, tricks)

    def undo(self) -> None:
        """Take back the last move, concession or claim, even one that ended a deal.

        The same cards will come again.
        """
        self._standing()
        while not _has_begun(self._state) and any(map(_has_begun, self._finished)):
            self._standings.pop()
            self._began.pop()
            self._state = self._finished.pop().copy()
        self._state.undo()
        self._standings[-1] = self._scorer.on_undo(self._standings[-1])

    def run(self, bots: Bot | Sequence[Bot | None]) -> None:
        """As `State.run`, and on into later deals."""
        lineup = seats_of(bots, self.players)
        while not (state := self.state).is_over:
            run_deal(state, [lineup[player] for player in self.seating])
            if not state.is_over:
                return

    def copy(self) -> Match:
        """An independent match with the same past, and the same cards to come."""
        twin = object.__new__(type(self))
        state = self.state.copy()
        own = {name: vars(self)[name][:] for name in ("_standings", "_finished", "_began")}
        vars(twin).update(vars(self) | own | {"_state": state, "_dealing": threading.Lock()})
        return twin

    def to_json(self) -> str:
        """The saved match, for `cardcore.from_json`. It fixes every card, past and to come."""
        deals = [saved_moves(deal) for deal in self._every_deal()]
        saved = {"format": _core.FORMAT, "match": self.game.id, "options": self._options}
        saved |= self._scorer.saved_entries(self._standing())
        return json.dumps(saved | {"key": self._key.hex(), "deals": deals}, separators=(",", ":"))

    @classmethod
    def _with_key(cls, name: GameKey, options: dict[str, Any], key: bytes) -> Match:
        fresh = object.__new__(cls)
        fresh._open(name, options, key)
        return fresh

    def _with_new_cards(self, key: bytes) -> Match:
        """A match that stands as this one did before its current deal. It cannot be saved."""
        twin = self.copy()
        twin._key = key
        twin._state = twin._dealt(twin._standings[-1])
        return twin

    @classmethod
    def _restore(cls, name: GameKey, saved: dict[str, Any]) -> Match:
        key = saved["key"]
        if len(key) not in (16, 64) or key.lower().strip("0123456789abcdef"):
            raise ParseError("Its key must be 16 or 64 hexadecimal digits.")
        restored = cls._with_key(name, saved["options"], bytes.fromhex(key))
        for number, moves in enumerate(saved["deals"]):
            state = restored.state
            if moves == [] and number <= len(restored._finished):
                continue
            if len(restored._finished) != number or state.is_over:
                raise ParseError(f"Deal {number + 1} does not follow from the one before it.")
            deal = {"start": json.loads(state.to_json())["start"], "moves": moves}
            try:
                restored._state = state.game._engine.restore(state.game, json.dumps(deal))
            except ParseError as error:
                raise ParseError(f"Deal {number + 1}: {error}") from None
            if restored._state.is_over:
                restored._standings[-1] = restored._scorer.on_load(restored._standings[-1], saved)
        restored._scorer.check_loaded(restored._standing(), saved)
        return restored

    @property
    def _is_cut_short(self) -> bool:
        return any(deal.ending == "move limit" for deal in self._every_deal())

    @property
    def _conceders(self) -> list[int]:
        """The players of the side that conceded the match, if one did."""
        seat = self.state.ended_by
        if seat is None or self._state._concession != _MATCH_CONCEDED:
            return []
        return next(side for side in self.sides if self.seating[seat] in side)

    def _deals_of(self, player: int) -> list[tuple[State, int]]:
        """Every deal so far, with the player's seat in it."""
        deals = zip(self._every_deal(), self._standings, strict=True)
        return [(deal, self._scorer.seating(it).index(player)) for deal, it in deals]

    def _every_deal(self) -> list[State]:
        current = self.state
        return [*self._finished, current]

    def _standing(self) -> Standing:
        """The current standing. If the deal has ended, this first scores it and deals the next.

        That is done here, and not in `play`, so that moves made directly on `state` count too.
        A thread that only reads the match may therefore change it, hence the lock.
        """
        if not self._state.is_over:
            return self._standings[-1]
        with self._dealing:
            # A deal can be over as it is dealt.
            while self._state.is_over and self._state._concession != _MATCH_CONCEDED:
                standing = self._scorer.after(self._standings[-1], self._state)
                is_won = standing.decided or self._state.game._engine.ends_match(self._state.scores)
                if is_won or standing.deals >= self._scorer.length:
                    return standing
                following = self._dealt(standing)
                self._finished.append(self._state.copy())
                self._standings.append(standing)
                self._began.append(self._began[-1] + self._state.view(None).clock)
                self._state = following
            return self._standings[-1]

    def _dealt(self, standing: Standing) -> State:
        totals = [standing.totals[player] for player in self._scorer.seating(standing)]
        context = {"totals": totals} | self._scorer.stakes(standing)
        options = self.game.options | self._scorer.deal_options(standing)
        game = Game(self.game._info._key, **options, context=context)
        words = chance.random_words(self._key, f"deal {standing.deals}")
        return game._engine.deal_drawn(game, words, standing.dealer, standing.first)

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[str], Any], tuple[str]]:
        return self.game._from_json, (self.to_json(),)

    def __repr__(self) -> str:
        info = self.game._info
        call = call_text("match", info._key, self._options, info.match_options)
        stage = "over" if self.is_over else f"deal {len(self._finished) + 1}"
        return f"<{call}: {stage}, totals {self.totals}>"


def _has_begun(deal: State) -> bool:
    return bool(deal._concession or deal.history)


def saved_moves(deal: State) -> list[tuple[int, str]]:
    """The deal's moves as text, and then its concession or claim, if it has one."""
    seat, concession = deal.ended_by, deal._concession
    ending = [(seat, concession)] if seat is not None and concession else []
    return [*((seat, str(move)) for seat, move in deal.history), *ending]


@public
def match(game: GameKey | Game, /, seed: int | None = None, **options: Any) -> Match:
    """Start a match, with the game's options and the match's together: `match("joker", players=5)`.

    A `seed` fixes every deal; with none, the shuffles are secure.
    """
    return Match(game, seed, **options)
