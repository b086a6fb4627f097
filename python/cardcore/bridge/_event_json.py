"""An event in the saved format."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._errors import CardcoreError, ParseError, of_kind, shown
from cardcore.bridge._board import Board
from cardcore.bridge._entries import Award, Entry, award_of
from cardcore.bridge._hands import Deal
from cardcore.bridge._movements import Movement, Sitting

if TYPE_CHECKING:
    from cardcore.bridge._event import Event

_MAX_NUMBER = 10**6


def saved_form(event: Event) -> dict[str, Any]:
    movement = event.movement
    planned = {(board, s.table): s for s in movement.sittings for board in s.boards}
    return {
        "format": _core.FORMAT,
        "event": "bridge",
        "scoring": event._scoring,
        "movement": dataclasses.asdict(movement),
        "names": event.names,
        "key": event._key.hex(),
        "deals": {number: str(deal) for number, deal in event._deals.items()},
        "switched": [place for place in planned if planned[place] != event._sittings[place]],
        "results": [
            {"board": board, "table": table} | _entry_saved(entry, event._deals.get(board))
            for (board, table), entry in sorted(event._results.items())
        ],
    }


def _entry_saved(entry: Entry, deal: Deal | None) -> dict[str, Any]:
    if isinstance(entry, Award):
        return entry._asdict()
    if not isinstance(entry, Board):
        return {"ns": "not played"} if entry is None else {"score": entry}
    fields = {
        "deal": entry.deal != deal and entry.deal and str(entry.deal),
        "dealer": entry.dealer,
        "vulnerable": entry.vulnerable,
        "auction": " ".join(entry.auction),
        "contract": entry.contract or "pass",
        "declarer": entry.declarer,
        "play": " ".join(map(str, entry.play)),
    }
    # Left out, these would be read as those of the board's number.
    always = ("dealer", "vulnerable")
    kept = {name: value for name, value in fields.items() if value or name in always}
    return kept | {"tricks": entry.tricks}


def restored(kind: type[Event], saved: dict[str, Any]) -> Event:
    if saved["event"] != "bridge":
        raise ParseError(f"Only bridge has events, and not {shown(saved['event'])}.")
    part = "movement"
    try:
        event = kind(_movement(**saved[part]), scoring=saved["scoring"])
        for number, name in saved[part := "names"].items():
            event.rename(int(number), of_kind(name, str, "a name"))
        event._key = bytes.fromhex(saved[part := "key"])
        if len(event._key) not in (8, 32):
            raise ValueError
        for number, text in saved[part := "deals"].items():
            event._deals[event._number(int(number))] = deal = Deal(of_kind(text, str, "a deal"))
            if not deal.is_complete or deal.size < 13:
                raise ValueError
        for board, table in saved[part := "switched"]:
            event.switch(board, table)
        for result in saved[part := "results"]:
            _enter(event, **result)
    except CardcoreError as error:
        raise ParseError(f"In its {part!r}: {error}") from None
    except (TypeError, ValueError, KeyError):
        raise ParseError(f"Its {part!r} is damaged.") from None
    return event


def _numbers(values: object, least: int = -_MAX_NUMBER) -> tuple[int, ...]:
    given: Any = of_kind(values, list, "a list of numbers")
    return tuple(_core.whole_number(value, "A number", least, _MAX_NUMBER) for value in given)


def _movement(name: str, sittings: Any, fields: Any, teams: Any) -> Movement:
    movement = Movement(
        of_kind(name, str, "a name"),
        tuple(
            Sitting(
                round=_core.whole_number(it["round"], "A round", 1, _MAX_NUMBER),
                table=_core.whole_number(it["table"], "A table", 1, _MAX_NUMBER),
                ns=_numbers(it["ns"]),
                ew=_numbers(it["ew"]),
                boards=_numbers(it["boards"], 1),
            )
            for it in sittings
        ),
        tuple(map(_numbers, fields)),
        tuple(map(_numbers, teams)),
    )
    entrants = set(movement.entrants)
    members = sorted(member for team in movement.teams or movement.fields for member in team)
    if members != sorted(entrants) or not all(movement.fields):
        raise ParseError("Each entrant must be in one field, and in one team if there are teams.")
    met: set[tuple[int, str, int]] = set()
    for s in movement.sittings:
        is_seated = {len(s.ns), len(s.ew)} in ({1}, {2}) and entrants.issuperset(s.ns + s.ew)
        uses = [(board, "table", s.table) for board in s.boards]
        uses += [(board, "entrant", n) for board in s.boards for n in (s.ns + s.ew)[:4]]
        if not is_seated or not uses or len(set(uses)) < len(uses) or not met.isdisjoint(uses):
            raise ParseError(f"Round {s.round} at table {s.table} cannot be true.")
        met.update(uses)
    return movement


def _enter(event: Event, /, board: int, table: int, **fields: Any) -> None:
    place = event._place(board, table, None)
    if place in event._results:
        raise ParseError(f"Board {board} has two results at table {table}.")
    blank = Board.numbered(board, event._deals.get(board))
    if "ns" in fields:
        event._results[place] = award_of(**fields)
    elif fields.keys() == {"score"}:
        # It may come from a file with vulnerabilities of its own, so any score will do.
        event._results[place] = _core.whole_number(fields["score"], "A score", -7600, 7600)
    else:
        known = {
            "deal",
            "dealer",
            "vulnerable",
            "auction",
            "contract",
            "declarer",
            "play",
            "tricks",
        }
        event._results[place] = record = dataclasses.replace(blank, **fields)
        if record.score is None or not known.issuperset(fields):
            raise ParseError(f"Board {board} has no sound result at table {table}.")
