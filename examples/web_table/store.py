"""Keeps each table in SQLite, as one row of JSON that is replaced whole or not at all."""

import os
import sqlite3
import time

MAX_STORED = 10_000
# At MAX_STORED, tables that have not changed for this long are deleted to make room.
KEPT_SECONDS = 30 * 24 * 60 * 60


class Store:
    def __init__(self, path: str = ":memory:") -> None:
        if path != ":memory:":
            # It holds every hidden card, so only its owner may read it.
            path = os.path.abspath(path)
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        # Each statement is a transaction of its own, and is on the disk when it returns.
        self._db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        try:
            self._db.executescript(
                """PRAGMA journal_mode = WAL;
                PRAGMA synchronous = FULL;
                CREATE TABLE IF NOT EXISTS web_tables (
                    id TEXT PRIMARY KEY, changed REAL NOT NULL, record TEXT NOT NULL
                );"""
            )
        except sqlite3.Error:
            self.close()
            raise

    def load(self, id: str) -> str | None:
        row = self._db.execute("SELECT record FROM web_tables WHERE id = ?", [id]).fetchone()
        return row[0] if row else None

    def add(self, id: str, record: str) -> bool:
        """Returns whether there was room."""
        if self._is_full():
            since = time.time() - KEPT_SECONDS
            self._db.execute("DELETE FROM web_tables WHERE changed < ?", [since])
        if self._is_full():
            return False
        self._db.execute("INSERT INTO web_tables VALUES (?, ?, ?)", [id, time.time(), record])
        return True

    def replace(self, id: str, old: str, new: str) -> bool:
        """Returns False, and writes nothing, if another server has changed the table since."""
        update = "UPDATE web_tables SET changed = ?, record = ? WHERE id = ? AND record = ?"
        return self._db.execute(update, [time.time(), new, id, old]).rowcount == 1

    def close(self) -> None:
        self._db.close()

    def _is_full(self) -> bool:
        count: int = self._db.execute("SELECT count(*) FROM web_tables").fetchone()[0]
        return count >= MAX_STORED
