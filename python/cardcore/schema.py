"""The shapes of `view.to_dict()` and `event.to_dict()`, as TypedDicts and as a JSON Schema.

Later releases may add keys, but never rename or drop one. Cards are text such as "TS", and zones
go by name, such as "hand 2". `python -m cardcore.schema` prints the JSON Schema.
"""

from __future__ import annotations

import inspect
import json
import types
import typing
from typing import Annotated, Any, Literal, TypeAlias, TypedDict

from cardcore._typed import MoveKind as MoveKind
from cardcore._typed import Phase as Phase

__all__ = [
    "AttackDict",
    "CallDict",
    "CaptureDict",
    "EventDict",
    "MatchDict",
    "MoveDict",
    "PlayDict",
    "SpotDict",
    "TrickDict",
    "ViewDict",
    "ZoneDict",
    "json_schema",
]

CardText: TypeAlias = Annotated[str, "pattern", "^([2-9TJQKA][CDHS]|[BR]J)$"]
ZoneName: TypeAlias = Annotated[str, "pattern", "^[a-z]+( [a-z]+)?( [0-9]+)?$"]
Count: TypeAlias = Annotated[int, "minimum", 0]
Seat: TypeAlias = Count
SuitText: TypeAlias = Literal["C", "D", "H", "S"]
Ending: TypeAlias = Literal[
    "played out", "draw", "move limit", "cycle", "stuck", "resigned", "conceded", "claimed"
]
ZoneKind: TypeAlias = Literal[
    "hand", "dummy", "face down", "passed", "buried", "taken", "pile", "shop",
    "stock", "turned", "table", "centre", "discard",
    "column", "beneath", "foundation", "waste", "place",
]  # fmt: skip
EventKind: TypeAlias = Literal[
    "move", "show", "trump", "out", "end", "concede", "concede match", "claim",
    "deal", "play", "pass", "give", "draw", "take", "trick", "discard",
    "flip", "turn over", "shuffle", "spread",
]  # fmt: skip


class SpotDict(TypedDict):
    """Where a zone lies in a layout, in card widths and heights from the top left.

    Higher layers lie on lower ones. With `spread` "right", the top three cards are fanned. `after`
    is the zone at the same spot whose cards lie under these.
    """

    x: float
    y: float
    layer: Count
    spread: Literal["stack", "down", "right"]
    after: ZoneName | None


class ZoneDict(TypedDict):
    """A place where `count` cards lie.

    If it is `visible` to this seat, `cards` lists them all: top first if it is `ordered`, else as
    people hold them. If not, `known` lists those that the seat knows to be there. A zone that is
    visible but not `face_up` lies face down, though the seat may look at it. `spot` is null in a
    game that has no layout of its own.
    """

    name: ZoneName
    kind: ZoneKind
    owner: Seat | None
    count: Count
    visible: bool
    cards: list[CardText]
    known: list[CardText]
    ordered: bool
    face_up: bool
    spot: SpotDict | None


class MoveDict(TypedDict):
    """A legal move. `play` takes its `id` or its `text`; `label` is English for people.

    `card` is the card that it names and `target` the card that this is played on. `cards` are all
    the visible cards that it picks up, and `sources` their zones. `source` is the zone of `card`,
    or else where the cards come from, and `destination` is where they go. Each is null if there is
    no one such zone, as for a bid.
    """

    id: Count
    text: str
    kind: str
    card: CardText | None
    target: CardText | None
    label: str
    source: ZoneName | None
    destination: ZoneName | None
    cards: list[CardText]
    sources: list[ZoneName]


class MatchDict(TypedDict):
    """How the match stands. `deal` counts from 1, and `began` is the clock at its start.

    `seating` is the player in each seat; `totals`, `sides` and `winners` go by player.
    """

    deal: Count
    began: Count
    seating: list[Seat]
    sides: list[list[Seat]]
    totals: list[int]
    is_over: bool
    winners: list[Seat]


class PlayDict(TypedDict):
    """A card on the table, and whose it was."""

    seat: Seat
    card: CardText


class TrickDict(TypedDict):
    """A finished trick, in the order played."""

    plays: list[PlayDict]
    winner: Seat


class AttackDict(PlayDict):
    """An attack card of a bout, and the card that covers it."""

    cover: CardText | None


class CallDict(TypedDict):
    """A call of an auction, such as "1NT", "X" or "pass"."""

    seat: Seat
    call: str


class CaptureDict(TypedDict):
    """The card being played, and those that it has taken so far."""

    card: CardText
    taken: list[CardText]


class _EveryView(TypedDict):
    game: str
    options: dict[str, Any]
    players: Count
    seat: Seat | None
    dealer: Seat
    turn: Seat | None
    actors: list[Seat]
    phase: str
    trump: SuitText | None
    ending: Ending | None
    scores: list[int]
    payoffs: list[float]
    moves_made: Count
    clock: Count
    match: MatchDict | None
    hand: list[CardText]
    zones: list[ZoneDict]
    legal_moves: list[MoveDict]


class ViewDict(_EveryView, total=False):
    """What one seat sees. The optional keys belong to some games only, whose pages tell of them.

    `clock` is the number of events so far: ask for news with `events(seat, since=clock)`, and
    send a move with `play(move, seat, at=clock)`. `match` is null in a single deal.
    """

    out: list[Seat]
    # Trick games.
    trick: list[PlayDict]
    tricks: list[TrickDict]
    tricks_taken: list[Count]
    hearts_broken: bool
    broken: bool
    bids: list[Count | None]
    bags: list[Count]
    auction: list[CallDict]
    contract: str | None
    declarer: Seat | None
    dummy: Seat | None
    hand_to_play: Seat | None
    declarer_tricks: Count | None
    # Durak and its kin.
    attacker: Seat | None
    defender: Seat | None
    bout: list[AttackDict]
    room: Count
    # Other folk games.
    heap: list[CardText]
    own_trumps: list[SuitText | None]
    offering: Seat | None
    owed: Count
    contest: list[PlayDict]
    box: Count
    paid: list[Count]
    capture: CaptureDict | None
    pair: list[Seat] | None
    exchanges_left: Count | None
    # Patiences.
    redeals: Count | None
    shuffles: Count
    runs: Count
    free: list[Count]
    # A game of your own: the attributes of its table.
    data: dict[str, Any]


class EventDict(TypedDict):
    """Something that happened, as one seat saw it. `index` is the same for every seat.

    If `target` is set, `count` cards went there from `source`; `cards` is empty if this seat did
    not see them. A deal starts with every card in the zone "deck". `move` is a move's text, and
    null if it is another seat's secret.
    """

    index: Count
    kind: EventKind
    seat: Seat | None
    move: str | None
    cards: list[CardText]
    count: Count
    source: ZoneName | None
    target: ZoneName | None
    suit: SuitText | None
    ending: Ending | None
    payoffs: list[float]


def json_schema() -> dict[str, Any]:
    """A JSON Schema (draft 2020-12) that a view or an event fits.

    For just one of them, point at `#/$defs/View` or `#/$defs/Event`.
    """
    definitions: dict[str, Any] = {}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A cardcore view or event",
        "anyOf": [_described(shape, definitions) for shape in (ViewDict, EventDict)],
        "$defs": definitions,
    }


_JSON_TYPES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
    type(None): "null",
}


def _described(shape: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    origin = typing.get_origin(shape)
    parts = typing.get_args(shape)
    if origin is Annotated:
        return _described(parts[0], definitions) | {parts[1]: parts[2]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin in (typing.Union, types.UnionType):
        return {"anyOf": [_described(part, definitions) for part in parts]}
    if origin is list:
        return {"type": "array", "items": _described(parts[0], definitions)}
    if not typing.is_typeddict(shape):
        return {"type": _JSON_TYPES[origin or shape]}
    name = shape.__name__.removesuffix("Dict")
    fields = typing.get_type_hints(shape, include_extras=True)
    definitions[name] = {
        "description": inspect.cleandoc(shape.__doc__),
        "type": "object",
        "properties": {key: _described(field, definitions) for key, field in fields.items()},
        "required": [key for key in fields if key in shape.__required_keys__],
    }
    return {"$ref": f"#/$defs/{name}"}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
