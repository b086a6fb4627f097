"""The page, the catalog and the WebSocket."""

import asyncio
import contextlib
import logging
import socket
import sqlite3
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

import cardcore as cc
from cardcore import words

from . import coaching, messages, origins, reports
from .messages import Refused
from .registry import Registry

MAX_BYTES = 2048
MAX_SOCKETS = 500
MAX_SPECTATORS = 20
MAX_SOCKETS_PER_PLAYER = 4

# Threads of their own, so that no review keeps a hint waiting, and neither keeps a bot.
_QUICK_SEARCHES, _REVIEWS = ThreadPoolExecutor(2), ThreadPoolExecutor(2)


class Connection:
    """One browser's connection."""

    def __init__(self, registry: Registry, browser: WebSocket, every: set["Connection"]) -> None:
        self._registry, self._browser, self._every = registry, browser, every
        self.reporter: reports.Reporter | None = None
        self._changed = asyncio.Event()
        # The hint, claim or review that is being worked out.
        self._search: asyncio.Task[None] | None = None

    async def run(self) -> None:
        self._every.add(self)
        sender = asyncio.create_task(self._send_reports())
        try:
            while (received := await self._browser.receive())["type"] == "websocket.receive":
                await self._receive(received.get("text") or "")
        finally:
            sender.cancel()
            if self._search:
                self._search.cancel()
            self._every.remove(self)
            self._stop_watching()

    def _stop_watching(self) -> None:
        if self.reporter:
            self.reporter.table.unwatch(self._changed)

    async def _send_reports(self) -> None:
        """Nothing queues up for a slow browser: it gets the table as it is by then."""
        with contextlib.suppress(WebSocketDisconnect):
            while await self._changed.wait() and self.reporter:
                self._changed.clear()
                await self._browser.send_json(self.reporter.report())

    async def _answer(self, request: messages.Request) -> None:
        try:
            answer = await self._handle(request)
        except Refused as error:
            answer = _refusal(error.reason, error.text)
        except sqlite3.Error as error:
            logging.error("The database has failed: %s", error)
            answer = _refusal("not_saved")
        except cc.IllegalMove as error:
            said = words.language(self.reporter.watch.language if self.reporter else "en")
            is_claim = isinstance(request, messages.Claim)
            answer = _refusal(error.reason, said.reason(error, detailed=is_claim))
        if answer:
            with contextlib.suppress(WebSocketDisconnect):
                await self._browser.send_json(answer)

    async def _receive(self, text: str) -> None:
        try:
            request = messages.REQUEST.validate_json(text)
        except ValidationError as error:
            fault = error.errors()[0]
            where = "".join(f"{part}: " for part in fault["loc"][1:2])
            return await self._browser.send_json(_refusal("bad_request", where + fault["msg"]))
        if not isinstance(request, messages.Claim | messages.Consult):
            await self._answer(request)
        elif self._search and not self._search.done():
            await self._browser.send_json(_refusal("busy"))
        else:
            # Play goes on meanwhile.
            self._search = asyncio.create_task(self._answer(request))

    async def _handle(self, request: messages.Request) -> dict[str, Any] | None:
        match request:
            case messages.Open():
                return self._sit(self._registry.open(request), request.name)
            case messages.Sit():
                return self._sit(request.table, request.name)
            case messages.Watch():
                self._watch(request)
                return None
        if self.reporter is None or self.reporter.player is None:
            raise Refused("not_seated")
        table, player = self.reporter.table, self.reporter.player
        match request:
            case messages.Play():
                table.play(player, request.move, request.deal, request.at)
            case messages.Next():
                table.next_deal(request.deal)
            case messages.Concede():
                table.concede(player, request.deal, request.whole_match)
            case messages.Claim():
                await table.claim(player, request, _QUICK_SEARCHES)
            case messages.Consult():
                return await _consult(request, self.reporter, table.seat_of(player, request.deal))
        return None

    def _sit(self, id: str, name: str) -> dict[str, Any]:
        return {"type": "seated", "table": id, "token": self._registry.find(id).sit(name)}

    def _watch(self, request: messages.Watch) -> None:
        table = self._registry.find(request.table)
        player = None if request.token is None else table.player_with(request.token)
        others = [each.reporter for each in self._every - {self} if each.reporter]
        alike = sum(other.table is table and other.player == player for other in others)
        if alike >= (MAX_SPECTATORS if player is None else MAX_SOCKETS_PER_PLAYER):
            raise Refused("too_many_watchers")
        if self.reporter and self.reporter.table is not table:
            self._stop_watching()
        self.reporter = reports.Reporter(table, player, request)
        table.watch(self._changed, player)


async def _consult(
    request: messages.Consult, reporter: reports.Reporter, seat: int
) -> dict[str, Any]:
    deal, names, watch = reporter.table.deal, reporter.names_by_seat(), reporter.watch
    if request.type == "hint":
        if seat not in deal.actors:
            raise cc.IllegalMove("It is not this seat's turn.", "not_your_turn")
        work = _QUICK_SEARCHES.submit(coaching.hint, deal.view(seat), names, watch)
    elif deal.is_over:
        work = _REVIEWS.submit(coaching.review, deal.copy(), seat, names, watch)
    else:
        raise Refused("not_ended")
    return await asyncio.wrap_future(work) | {"deal": request.deal}


def _refusal(reason: str, text: str = "") -> dict[str, Any]:
    return {"type": "refused", "reason": reason, "text": text}


def create_app(registry: Registry, on_loopback: bool, public: Collection[str]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    connections: set[Connection] = set()

    @app.get("/games")
    def games(language: messages.Language = "en") -> list[dict[str, Any]]:
        return reports.catalog(language, registry.own_games.values())

    @app.websocket("/socket")
    async def connect(browser: WebSocket) -> None:
        host, origin = browser.headers.get("host", ""), browser.headers.get("origin")
        if not origins.may_connect(host, origin, on_loopback, public):
            logging.warning(
                "Refused a page at %.100r. If it is yours, give it as --origin.", origin
            )
            return await browser.close()
        if len(connections) >= MAX_SOCKETS:
            return await browser.close()
        await browser.accept()
        with contextlib.suppress(WebSocketDisconnect):
            await Connection(registry, browser, connections).run()

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    return app


def create_server(
    registry: Registry, listener: socket.socket, public: Collection[str] = ()
) -> uvicorn.Server:
    """A server to `run([listener])`. The `public` origins are where a proxy shows it."""
    policy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
    config = uvicorn.Config(
        create_app(registry, origins.is_loopback(listener.getsockname()[0]), public),
        ws="websockets-sansio",
        ws_max_size=MAX_BYTES,
        headers=[("Content-Security-Policy", f"{policy}; frame-ancestors 'none'")],
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
