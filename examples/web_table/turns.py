"""The moves that no person makes: the bots' own, and those of a player whose time has run out.

`Match.run` would make the bots' moves in one call, but it would tell what the hands hold. It
returns sooner when they were forced, and it skips a person who has only one move.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace
from typing import TYPE_CHECKING

import cardcore as cc

from .messages import Refused

if TYPE_CHECKING:
    from .table import Table

# By level, the shortest pause in which a bot has time to think at full strength.
MIN_PAUSES = (0.1, 0.15, 0.25, 0.6, 1.25)
THINKING_SHARE = 0.8
EXPERT_SIMULATIONS = 30_000
# The clock of a player who has let it run out, until he moves or connects again.
AWAY_SECONDS = 5


class Turns:
    """It stops, clocks and all, while nobody is watching."""

    def __init__(self, table: Table, pace: float) -> None:
        self._table, self._pace = table, pace
        # By player, when the turn of each person who may act began.
        self._began: dict[int, float] = {}
        self._away: set[int] = set()
        self._woken = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def seconds_left(self) -> dict[int, float]:
        """By seat, for each person whose clock is running."""
        full, now = self._table.turn_seconds or 0, time.monotonic()
        return {
            self._table.seating.index(player): max(
                began + (min(full, AWAY_SECONDS) if player in self._away else full) - now, 0
            )
            for player, began in self._began.items()
        }

    def restart_clock(self, player: int, is_away: bool = False) -> None:
        self._began.pop(player, None)
        self._away = self._away | {player} if is_away else self._away - {player}

    def welcome(self, player: int | None) -> bool:
        """Returns whether he was away. His clock runs on, so a reload wins him no time."""
        was_away = player in self._away
        self._away -= {player}
        return was_away

    def wake(self) -> None:
        """To be called when the table has changed, or those who watch it."""
        table, now = self._table, time.monotonic()
        players = [table.seating[seat] for seat in self._actors()] if table.turn_seconds else []
        people = [player for player in players if not table.players[player].is_bot]
        self._began = {player: self._began.get(player, now) for player in people}
        self._woken.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def _actors(self) -> list[int]:
        table = self._table
        return table.deal.actors if table.watchers and not table.free_places else []

    def _waits(self) -> dict[int, float]:
        """By seat, how long it is until a bot moves there."""
        table, actors = self._table, self._actors()
        # Where several may act, bots wait for people, whose moves would otherwise go stale.
        only_bots = all(table.players[table.seating[seat]].is_bot for seat in actors)
        return dict.fromkeys(actors, 0) if only_bots else self.seconds_left()

    async def _run(self) -> None:
        while waits := self._waits():
            seat = min(waits, key=lambda seat: waits[seat])
            if waits[seat]:
                self._woken.clear()
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), waits[seat])
            else:
                await self._move(seat)

    async def _move(self, seat: int) -> None:
        table = self._table
        deal, view = table.deal, table.deal.view(seat)
        pause = max(self._pace / len(deal.actors), MIN_PAUSES[table.level - 1])
        move, due = await asyncio.to_thread(self._think, view, pause)
        await asyncio.sleep(due - time.monotonic())
        # A person may have acted meanwhile.
        if table.deal is deal and deal.view(seat).clock == view.clock:
            # A move that could not be stored is tried again.
            try:
                table.play_for(seat, move)
            except Refused:
                await asyncio.sleep(1)

    def _think(self, view: cc.View, pause: float) -> tuple[cc.Move, float]:
        """A bot's move, and when to make it. Every move takes the whole pause, forced or not, and
        the bot thinks within that time. Otherwise the wait would tell what it holds."""
        # The clock starts here, since on a busy server the call may have waited for a thread.
        due = time.monotonic() + pause
        seconds = min(pause, MIN_PAUSES[-1]) * THINKING_SHARE or None
        bot = cc.bots.level(self._table.level)
        simulations = bot.simulations or EXPERT_SIMULATIONS
        return replace(bot, simulations=simulations, seconds=seconds).choose(view), due
