"""Saved games, as text and as files."""

import json
import os
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from cardcore import _catalog, _core, _hooks
from cardcore._core import State
from cardcore._disk import naming_the_file, write_atomically
from cardcore._errors import CardcoreError, OptionError, ParseError, RulesError, of_kind, shown
from cardcore._game import game
from cardcore._match import Match
from cardcore._public import public
from cardcore._rules import Rules
from cardcore._tracker import Tracker

if TYPE_CHECKING:
    from cardcore.bridge import Event

Saved: TypeAlias = "State | Match | Tracker | Event"
_Kind = TypeVar("_Kind", bound=Saved)
_OwnRules: TypeAlias = type[Rules] | None
_Path: TypeAlias = str | os.PathLike[str]

# Several times the longest deal that `max_moves` allows, even when it is indented.
_MAX_BYTES = 64 << 20
_TOO_LARGE = f"It is larger than {_MAX_BYTES >> 20} MB."
# Twice the highest `max_moves`. A longer list is refused before Rust makes a copy of it.
_MAX_MOVES = 2_000_000

_DEAL_PARTS = {"game": str, "options": dict, "start": dict, "moves": list}
_MATCH_PARTS = {"match": str, "options": dict, "key": str, "deals": list}
_TRACKER_PARTS = {"track": str, "options": dict, "start": dict, "entries": list}
_EVENT_PARTS = {"event": str, "scoring": str, "key": str, "switched": list, "results": list}
_EVENT_PARTS |= {"movement": dict, "names": dict, "deals": dict}
_PARTS = {
    "match": _MATCH_PARTS,
    "track": _TRACKER_PARTS,
    "game": _DEAL_PARTS,
    "event": _EVENT_PARTS,
}


@overload
def from_json(text: str | bytes, *, rules: _OwnRules = None, expect: None = None) -> Saved: ...
@overload
def from_json(text: str | bytes, *, rules: _OwnRules = None, expect: type[_Kind]) -> _Kind: ...
@public
def from_json(text: str | bytes, *, rules: _OwnRules = None, expect: type | None = None) -> Saved:
    """The `State`, `Match`, `Tracker` or `bridge.Event` that `to_json` wrote, checked afresh.

    A game of your own needs its class as `rules`, since a save never names code to import. With one
    of those four classes as `expect`, a save of another kind is refused.
    """
    of_kind(expect, type | None, "a class as expect, such as cardcore.Match")
    found = _restore(text, rules)
    if expect and type(found) is not expect:
        raise ParseError(f"It is a saved {type(found).__name__}, not a {expect.__name__}.")
    return found


def _restore(text: str | bytes, rules: _OwnRules) -> Saved:
    own = None if rules is None else _catalog.find(rules)
    try:
        saved = _read_parts(text)
        if "match" in saved:
            return Match._restore(_game_named(saved["match"], own), saved)
        if "track" in saved:
            tracked = game(_game_named(saved["track"], own), **saved["options"])
            return Tracker._restore(tracked, saved["start"], saved["entries"])
        if "game" not in saved:
            event: Event = _hooks.bridge_event._restore(saved)
            return event
        if len(saved["moves"]) > _MAX_MOVES:
            raise ParseError(f"It holds over {_MAX_MOVES:,} moves.")
        played = game(_game_named(saved["game"], own), **saved["options"])
        rest = json.dumps({"start": saved["start"], "moves": saved["moves"]})
        return played._engine.restore(played, rest)
    except RulesError:
        raise
    except RecursionError:
        refusal = ParseError("It is nested too deeply.")
    except MemoryError:
        refusal = ParseError("There is no memory for all that it holds.")
    except CardcoreError as error:
        refusal = error if isinstance(error, ParseError) else ParseError(str(error))
    raise ParseError(f"The saved game cannot be read. {refusal}", refusal.line)


@public
def save(state: Saved, path: _Path) -> None:
    """Write a deal, match, tracker or bridge event. A failure leaves the old file whole."""
    is_game = isinstance(state, State | Match | Tracker)
    # The hook imports `cardcore.bridge`, which is slow.
    if not is_game and not isinstance(state, _hooks.bridge_event):
        raise OptionError(
            "save takes a State or Match, a Tracker or a bridge.Event, and then a path, "
            f"not {shown(state)}."
        )
    data = state.to_json().encode() + b"\n"
    if len(data) > _MAX_BYTES:
        raise CardcoreError(f"It is not saved, since it could not be loaded. {_TOO_LARGE}")
    with naming_the_file("write", path):
        write_atomically(path, [data])


@overload
def load(path: _Path, *, rules: _OwnRules = None, expect: None = None) -> Saved: ...
@overload
def load(path: _Path, *, rules: _OwnRules = None, expect: type[_Kind]) -> _Kind: ...
@public
def load(path: _Path, *, rules: _OwnRules = None, expect: type | None = None) -> Saved:
    """Read a file that `save` wrote. The result, `rules` and `expect` are as in `from_json`."""
    if isinstance(path, str) and path.startswith('{"format"'):
        raise OptionError("That is a saved game itself, not the path of one. Use from_json.")
    with naming_the_file("read", path), open(path, "rb") as file:
        data = file.read(_MAX_BYTES + 1)
    try:
        return from_json(data, rules=rules, expect=expect)
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}", error.line) from None


def _game_named(id: str, own: _catalog.GameInfo | None) -> _catalog.GameKey:
    if own is None and id[:1].isupper():
        raise ParseError(
            f"Its game, {shown(id)}, is not built in. Give its Rules class as rules=. At the "
            "command line, use 'play FILE.py --resume' or 'review --rules FILE.py'."
        )
    if own is not None and id != own.id:
        raise ParseError(f"It is a game of {shown(id)}, not of {own.id!r}.")
    return id if own is None else own._key


def _read_parts(text: object) -> dict[str, Any]:
    saved = _parse(text)
    if not isinstance(saved, dict) or "format" not in saved:
        raise ParseError("It has no format number, so it is not a cardcore game.")
    if type(saved["format"]) is not int or saved["format"] < 1:
        raise ParseError(f"Its format must be a whole number from 1, not {shown(saved['format'])}.")
    if saved["format"] > _core.FORMAT:
        raise ParseError(
            f"It is in format {shown(saved['format'])}, from a newer cardcore; this one reads up "
            f"to format {_core.FORMAT}."
        )
    parts = next((parts for key, parts in _PARTS.items() if key in saved), _DEAL_PARTS)
    for name, kind in parts.items():
        if not isinstance(saved.get(name), kind):
            raise ParseError(f"Its {name!r} is missing or of the wrong type.")
    return saved


def _parse(text: object) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise ParseError(f"Expected JSON text, not {type(text).__name__}.")
    if not text or text.isspace():
        raise ParseError("It is empty.")
    if len(text) > _MAX_BYTES:
        raise ParseError(_TOO_LARGE)
    try:
        # Given bytes, json finds the encoding and the byte-order mark by itself.
        bare = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(bare, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ParseError(f"Line {error.lineno} is not JSON: {error.msg}.", error.lineno) from None
    except ValueError as error:
        raise ParseError(f"It is not sound JSON: {error}.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise ValueError(f"{shown(key)} is given twice")
        entries[key] = value
    return entries
