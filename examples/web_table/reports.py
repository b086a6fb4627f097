"""What a browser is told. All that it learns of a deal comes from its own seat's view."""

from collections.abc import Iterable
from typing import Any

import cardcore as cc
from cardcore import pictures, words

from .messages import Watch
from .table import Table

_BOT = {"en": "Bot", "ru": "Бот"}
_FREE = {"en": "Free place", "ru": "Свободно"}
_MAX_EVENTS = 500


def catalog(language: str, own_games: Iterable[type[cc.Rules]]) -> list[dict[str, Any]]:
    """Every game, with the options that can be picked from a list."""
    return [
        {
            "id": info.id,
            "title": words.language(language).title(info),
            "options": [
                {
                    "name": option.name,
                    "label": said.label,
                    "summary": said.summary,
                    "names": list(said.values.values()),
                    "default": option.default,
                    "values": [*option.values, *option.numbers],
                }
                for option, said in zip(
                    info.match_options.values(),
                    words.language(language).options(info, match=True).values(),
                    strict=True,
                )
                if 0 < len(option.values) + len(option.numbers) <= 60
            ],
        }
        for info in [*(cc.game(rules).info for rules in own_games), *cc.games()]
    ]


class Reporter:
    """Reports a table to one browser, and remembers which events that browser has had."""

    def __init__(self, table: Table, player: int | None, request: Watch) -> None:
        self.table, self.player, self.watch = table, player, request
        self._deal_number = self._clock = 0

    def report(self) -> dict[str, Any]:
        table, language = self.table, self.watch.language
        shape, remember = self.watch.shape, self.watch.remember
        is_fresh = self._deal_number != table.deal_number
        if is_fresh:
            self._deal_number, self._clock = table.deal_number, 0
        view = table.deal.view(None if self.player is None else table.seating.index(self.player))
        events = view.events(since=max(self._clock, view.clock - _MAX_EVENTS))
        self._clock = view.clock

        said, seen = words.language(language), view.to_dict()
        by_player, names = self._names(), self.names_by_seat()
        return {
            "type": "table",
            "deal": table.deal_number,
            "is_fresh": is_fresh,
            "names": names,
            "free_places": table.free_places,
            "people": sum(not player.is_bot for player in table.players),
            "view": seen,
            "labels": {str(move): said.move(move, names, view) for move in view.legal_moves()},
            "events": [event.to_dict() for event in events],
            "story": said.story(events, names, view.seat, view),
            "picture": pictures.svg(
                view, names=names, language=language, remember=remember, shape=shape
            ),
            "seconds_left": list(table.turns.seconds_left().items()),
            "totals": list(zip(by_player, table.match.totals, strict=True)),
            "sheet": pictures.html(
                table.match.sheet, names=by_player, language=language, shape=shape
            ),
            "match_is_over": table.match.is_over,
        }

    def names_by_seat(self) -> list[str]:
        by_player = self._names()
        return [by_player[player] for player in self.table.seating]

    def _names(self) -> list[str]:
        return [
            f"{_BOT[self.watch.language]} {number}"
            if player.is_bot
            else player.name or _FREE[self.watch.language]
            for number, player in enumerate(self.table.players)
        ]
