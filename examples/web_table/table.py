"""One table: a match, those who play it, and its record in the store. It alone judges a move."""

import asyncio
import contextlib
import hashlib
import json
import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from typing import Any

import cardcore as cc

from .messages import Claim, Open, Refused
from .store import Store
from .turns import Turns

OwnGames = Mapping[str, type[cc.Rules]]


@dataclass
class Player:
    """A place is free until it has a bot, or a person's token. Only the token's hash is kept."""

    is_bot: bool
    name: str = ""
    token_hash: str | None = None

    @property
    def is_free(self) -> bool:
        return not (self.is_bot or self.token_hash)


def new_record(request: Open, own_games: OwnGames) -> str:
    """The record of a table at which no one has sat down yet."""
    # The seed is a keyword like any option, and whoever chose it would know every card.
    if "seed" in request.options:
        raise Refused("bad_option", "A table is always dealt by a secure shuffle.")
    named: Any = own_games.get(request.game, request.game)
    try:
        match = cc.match(named, None, **request.options)
        cc.bots.level(request.level)
    except cc.OptionError as error:
        raise Refused("bad_option", str(error)) from None
    if not set(request.bots) <= set(range(1, match.players)):
        raise Refused("bad_option", "A bot needs one of the places after yours.")
    if request.turn_seconds and match.players == 1:
        raise Refused("bad_option", "A patience has no turn clock.")
    record = {
        "game": match.game.id,
        "match": match.to_json(),
        "players": [asdict(Player(number in request.bots)) for number in range(match.players)],
        "level": request.level,
        "turn_seconds": request.turn_seconds,
        "deal": _deal_number(match),
        "seating": match.seating,
    }
    return json.dumps(record)


class Table:
    """Players keep their numbers for a whole match, though some matches move them between seats."""

    match: cc.Match
    players: list[Player]
    deal: cc.State
    deal_number: int
    # The player in each seat of `deal`.
    seating: list[int]
    _record: str

    def __init__(
        self, id: str, record: str, store: Store, own_games: OwnGames, pace: float
    ) -> None:
        self._id, self._store, self._own_games = id, store, own_games
        self._restore(record)
        self.watchers: set[asyncio.Event] = set()
        self.last_used = time.monotonic()
        self.turns = Turns(self, pace)

    @property
    def free_places(self) -> int:
        return sum(player.is_free for player in self.players)

    def sit(self, name: str) -> str:
        """Gives a person the next free place, and returns its secret token."""
        if not self.free_places:
            raise Refused("table_full")
        token = secrets.token_hex(16)
        with self._change():
            player = next(player for player in self.players if player.is_free)
            player.name, player.token_hash = name, _hashed(token)
        return token

    def player_with(self, token: str) -> int:
        for number, player in enumerate(self.players):
            if secrets.compare_digest(player.token_hash or "", _hashed(token)):
                return number
        raise Refused("bad_token")

    def play(self, player: int, move: str, deal: int, at: int) -> None:
        seat = self.seat_of(player, deal)
        with self._change():
            self.deal.play(move, seat, at=at)
            self.turns.restart_clock(player)

    def play_for(self, seat: int, move: cc.Move) -> None:
        """A bot's move: its own, or one for a person whose time has run out."""
        with self._change():
            self.deal.play(move, seat)
            self.turns.restart_clock(self.seating[seat], is_away=True)

    def concede(self, player: int, deal: int, whole_match: bool) -> None:
        seat = self.seat_of(player, deal)
        # Once the deal has ended, the match is at another one, which no one has seen yet.
        with self._change():
            (self.match if whole_match and not self.deal.is_over else self.deal).concede(seat)

    async def claim(self, player: int, request: Claim, solver: Executor) -> None:
        """The solver may take a while, so it checks a copy, which then takes the match's place."""
        seat, deal = self.seat_of(player, request.deal), self.deal

        def check_unchanged() -> None:
            if self.deal is not deal or deal.is_over or deal.view(seat).clock != request.at:
                raise cc.IllegalMove("The table has changed since then.", "stale")

        check_unchanged()
        trial = self.match.copy()
        claimed = trial.state
        await asyncio.wrap_future(solver.submit(claimed.claim, seat, request.tricks))
        check_unchanged()
        with self._change():
            self.match, self.deal = trial, claimed

    def next_deal(self, deal: int) -> None:
        """Several people may ask at once, and only the first counts."""
        if deal == self.deal_number:
            if not self.deal.is_over or self.match.is_over:
                raise Refused("no_next_deal")
            with self._change():
                self.deal, self.seating = self.match.state, self.match.seating
                self.deal_number = _deal_number(self.match)

    def seat_of(self, player: int, deal: int) -> int:
        """His seat, if play has started and `deal` is still the one on the table."""
        if self.free_places:
            raise Refused("not_started")
        if deal != self.deal_number:
            raise cc.IllegalMove("That deal has ended.", "stale")
        return self.seating.index(player)

    def watch(self, watcher: asyncio.Event, player: int | None) -> None:
        """The event is set now, and at each change."""
        self.watchers.add(watcher)
        # His return changes his clock, which all can see.
        self._announce(self.watchers if self.turns.welcome(player) else {watcher})

    def unwatch(self, watcher: asyncio.Event) -> None:
        self.watchers.discard(watcher)
        self._announce(set())

    def _announce(self, watchers: set[asyncio.Event]) -> None:
        self.last_used = time.monotonic()
        self.turns.wake()
        for watcher in watchers:
            watcher.set()

    @contextlib.contextmanager
    def _change(self) -> Iterator[None]:
        """No one hears of a change until it is stored. One that cannot be stored is taken back."""
        yield
        changed = {
            "match": self.match.to_json(),
            "players": [asdict(player) for player in self.players],
            "deal": self.deal_number,
            "seating": self.seating,
        }
        record = json.dumps(json.loads(self._record) | changed)
        try:
            is_saved = self._store.replace(self._id, self._record, record)
            self._record = record if is_saved else self._store.load(self._id) or self._record
        except sqlite3.Error as error:
            logging.error("Table %s cannot be saved: %s", self._id, error)
            is_saved = False
        if not is_saved:
            self._restore(self._record)
        self._announce(self.watchers)
        if not is_saved:
            raise Refused("not_saved")

    def _restore(self, record: str) -> None:
        kept = json.loads(record)
        self._record = record
        self.match = cc.from_json(
            kept["match"], rules=self._own_games.get(kept["game"]), expect=cc.Match
        )
        self.players = [Player(**player) for player in kept["players"]]
        self.level: int = kept["level"]
        self.turn_seconds: int | None = kept["turn_seconds"]
        self.deal_number = kept["deal"]
        self.seating = kept["seating"]
        # A match deals again at once. Keeping the old deal lets people see how it ended.
        is_current = self.deal_number == _deal_number(self.match)
        self.deal = self.match.state if is_current else self.match.deals[self.deal_number - 1]


def _deal_number(match: cc.Match) -> int:
    standing = match.view(None).to_dict()["match"]
    return standing["deal"] if standing else 1


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
