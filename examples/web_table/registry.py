"""The tables that are in memory, in front of the store that has them all."""

import logging
import secrets
import time
from collections.abc import Iterable

import cardcore as cc

from .messages import Open, Refused
from .store import Store
from .table import Table, new_record

MAX_TABLES = 100
# At MAX_TABLES, those that have been idle this long leave memory. The store still has them.
IDLE_SECONDS = 60


class Registry:
    """Every table, by an id that cannot be guessed."""

    def __init__(self, store: Store, pace: float, own_games: Iterable[type[cc.Rules]] = ()) -> None:
        self.own_games = {cc.game(rules).id: rules for rules in own_games}
        self.tables: dict[str, Table] = {}
        self._store, self._pace = store, pace

    def open(self, request: Open) -> str:
        id, record = secrets.token_hex(8), new_record(request, self.own_games)
        self._make_room()
        if not self._store.add(id, record):
            raise Refused("too_many_tables")
        return id

    def find(self, id: str) -> Table:
        if id not in self.tables:
            if (record := self._store.load(id)) is None:
                raise Refused("no_such_table")
            self._make_room()
            try:
                self.tables[id] = Table(id, record, self._store, self.own_games, self._pace)
            except (cc.CardcoreError, ValueError, LookupError, TypeError) as error:
                # The row stays: its game's file may just have been left off the command line.
                logging.error("Table %s cannot be read: %s", id, error)
                raise Refused("unreadable_table") from None
        return self.tables[id]

    def _make_room(self) -> None:
        if len(self.tables) >= MAX_TABLES:
            since = time.monotonic() - IDLE_SECONDS
            self.tables = {
                id: kept
                for id, kept in self.tables.items()
                if kept.watchers or kept.last_used > since
            }
        if len(self.tables) >= MAX_TABLES:
            raise Refused("too_many_tables")
