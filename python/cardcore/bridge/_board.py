"""The record of one board at one table."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, cast

from cardcore import _core
from cardcore._core import Card, State
from cardcore._drawn import Drawn
from cardcore._errors import OptionError, ParseError, of_kind, one_line, shown
from cardcore._game import game
from cardcore.bridge._hands import CARDS, NO_PLACE, UNKNOWN_DEAL, Deal, places_of
from cardcore.bridge._scoring import is_pass, score
from cardcore.bridge._terms import SEATS, Call, Contract, Seat, Strain, Vulnerability, contract_of

# The longest auction has 319 calls.
MAX_MOVES = 1000

_KINDS: dict[str, Any] = {"deal": Deal, "vulnerable": Vulnerability, "contract": Contract}
_KINDS |= dict.fromkeys(("dealer", "declarer", "leader"), Seat) | {"trumps": Strain}
_HOLDERS = {
    **dict.fromkeys(("tags", "play_notes", "tables"), (dict, "a dict")),
    "comments": (list | tuple, "a list"),
    "auction": (list | Iterable, "text or a list of calls"),
}


class Inconsistent(ParseError):
    """A record that cannot be true. `part` is the tag at fault, and `place` the call or card."""

    def __init__(self, message: str, part: str = "", place: int | None = None) -> None:
        super().__init__(message)
        self.part, self.place = part, place


@dataclass
class Board(Drawn):
    """What is known of one board at one table. What a record lacks is None or empty.

    It is checked when it is made, and what follows from the rest is filled in: the `contract` and
    `declarer` from the `auction`, and the declarer's `tricks` from a finished `play`. Text will do
    for any term. A board that was thrown in has `passed_out` set, and no contract. If a director
    changed the result, so that the play need not bear it out, `is_adjusted` is set.

    `play` is in the order played, and `play_notes` is by place in it. `leader` is set only for an
    ending that the declarer's left neighbour does not lead. An ending may have `trumps` in place of
    a contract; with no declarer, the leader's right neighbour counts as one. `tags` holds all else
    by its PBN name, such as "Board", "Event" and "North", and `tables` the rows under any tag.
    """

    deal: Deal | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    auction: list[Call] = field(default_factory=list)
    contract: Contract | None = None
    declarer: Seat | None = None
    play: list[Card] = field(default_factory=list)
    tricks: int | None = None
    tags: dict[str, str] = field(default_factory=dict)
    passed_out: bool = False
    is_adjusted: bool = False
    leader: Seat | None = None
    play_notes: dict[int, str] = field(default_factory=dict)
    tables: dict[str, list[list[str]]] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    trumps: Strain | None = None

    # Not a field: it has no part in equality. See `_files/as_read.py`.
    _as_read = cast("Mapping[str, Any]", MappingProxyType({}))

    def __post_init__(self) -> None:
        if is_pass(self.contract):
            self.contract = None
            self.passed_out = True
        for name, kind in _KINDS.items():
            if not isinstance(value := getattr(self, name), kind) and value is not None:
                setattr(self, name, kind(value))
        if self.tricks is not None:
            self.tricks = _core.whole_number(self.tricks, "tricks", 0, 13)
        if isinstance(self.comments, str):
            self.comments = [self.comments]
        for name, (kind, wanted) in _HOLDERS.items():
            if not isinstance(value := getattr(self, name), kind):
                raise OptionError(f"A board's {name} must be {wanted}, not {shown(value)}.")
        for rows in self.tables.values():
            for row in of_kind(rows, list | tuple, "a list of rows for each of tables"):
                of_kind(row, list | tuple, "a list of cells for each row of tables")
        self.passed_out, self.is_adjusted = bool(self.passed_out), bool(self.is_adjusted)
        calls: Any = self.auction
        calls = calls.split(None, MAX_MOVES) if isinstance(calls, str) else calls
        # The check of the auction refuses any that is cut short here.
        calls = itertools.islice(calls, MAX_MOVES)
        self.auction = [call if isinstance(call, Call) else Call(call) for call in calls]
        self._apply_auction()
        if self.trumps and (self.contract or not self.deal or self.deal.size == 13):
            raise Inconsistent("Only an ending with no contract has trumps of its own.", "Contract")
        if self.declarer and self.leader is self.declarer.left:
            self.leader = None
        if places := places_of(self.play):
            self._apply_play(places, False)
        else:
            self.play = []

    @classmethod
    def numbered(cls, number: int, deal: Deal | str | None = None, **known: Any) -> Board:
        """A board with the dealer and vulnerability of the standard cycle of sixteen."""
        turn = _core.whole_number(number, "A board's number", 1, 10**9) - 1
        vulnerable = tuple(Vulnerability)[(turn + turn // 4) % 4]
        tags = {"Board": str(number)} | _copied(known.pop("tags", None))
        return cls(
            None if deal is None else Deal(deal), SEATS[turn % 4], vulnerable, tags=tags, **known
        )

    @classmethod
    def from_state(cls, state: State, tags: dict[str, str] | None = None) -> Board:
        """The record of a deal of `game("bridge")`, as far as it has gone."""
        if not isinstance(state, State) or state.game.id != "bridge":
            raise OptionError(f"Expected a State of bridge, not {shown(state)}.")
        seen = state.view(None).to_dict()
        plays = [play for trick in seen["tricks"] for play in trick["plays"]] + seen["trick"]
        hands: list[list[Card | str]] = [
            [*hand, *(play["card"] for play in plays if play["seat"] == seat)]
            for seat, hand in enumerate(state.hands)
        ]
        known: dict[str, Any] = {
            "dealer": seen["auction"][0]["seat"] if seen["auction"] else seen["dealer"],
            "vulnerable": state.game.options["vulnerable"],
            "auction": [entry["call"] for entry in seen["auction"]],
            "contract": seen["contract"],
            "declarer": seen["declarer"],
            "play": [play["card"] for play in plays],
            "leader": plays[0]["seat"] if plays else seen["hand_to_play"],
        }
        board = cls(Deal(hands), tags=_copied(tags), **known)
        if state.ended_by is not None and seen["hand_to_play"] is not None and board.contract:
            claimed = state.events(None)[-2].count
            left = len(state.hands[seen["hand_to_play"]])
            declares = state.ended_by % 2 == (seen["declarer"] or 0) % 2
            board.tricks = (seen["declarer_tricks"] or 0) + (
                claimed if declares else left - claimed
            )
        return board

    @property
    def number(self) -> int | None:
        """The "Board" tag, if it is a number."""
        text = str(self.tags.get("Board", ""))
        return int(text) if text.isdecimal() and len(text) < 100 else None

    @property
    def players(self) -> dict[Seat, str]:
        """The names that the tags give, by seat."""
        return {seat: name for seat in SEATS if (name := self.tags.get(seat.name.title()))}

    @property
    def score(self) -> int | None:
        """North-South's duplicate score, if the record settles it."""
        if self.passed_out:
            return 0
        if not (self.contract and self.declarer and self.vulnerable) or self.tricks is None:
            return None
        points = score(self.contract, self.tricks, self.vulnerable.includes(self.declarer))
        return points if self.declarer.side == "NS" else -points

    def state(self) -> State:
        """The board replayed as far as its record goes, so a claimed deal is not over."""
        deal = self.deal or UNKNOWN_DEAL
        deal._known("A replay")
        options: dict[str, Any] = {"vulnerable": str(self.vulnerable or "None")}
        calls: list[Call] = self.auction
        declarer, leader = self._declarer_and_leader() or (None, None)
        if declarer and (deal.size < 13 or self.leader or not self._auction_is_over()):
            contract = self.contract or f"1{self.trumps}"
            options = options | {"contract": contract, "declarer": declarer}
            calls = []
        state = game("bridge", **options).deal(
            hands=deal, dealer=self.dealer or 0, first=leader if self.leader else None
        )
        state.play_all([*calls, *self.play] if calls or not self.passed_out else ["pass"] * 4)
        return state

    @property
    def _strain(self) -> Strain | None:
        return self.contract.strain if self.contract else self.trumps

    def _declarer_and_leader(self) -> tuple[Seat, Seat] | None:
        """None unless enough is known for cards to be played."""
        declarer = self.declarer or (self.leader and self.leader._plus(3))
        return (declarer, self.leader or declarer.left) if declarer and self._strain else None

    def _check_calls(self) -> tuple[bool, tuple[tuple[int, int, int], int] | None]:
        if self.dealer is None:
            raise Inconsistent("There are calls, but no dealer.", "Auction")
        indices = [call._index for call in self.auction]
        is_over, standing, fault = _core.check_auction(operator.index(self.dealer), indices)
        if fault:
            place, why = fault
            raise Inconsistent(
                f"Call {place + 1}, {self.auction[place]}, is impossible. {why}", "Auction", place
            )
        return is_over, standing

    def _auction_is_over(self) -> bool:
        return bool(self.auction) and self._check_calls()[0]

    def _apply_auction(self, is_followed_by_play: bool = False) -> None:
        is_over, standing = self._check_calls() if self.auction else (False, None)
        if standing and (is_over or (is_followed_by_play and not self.contract)):
            contract, declarer = contract_of(standing[0]), SEATS[standing[1]]
            if self.passed_out or self.contract not in (None, contract):
                given = self.contract or "Pass"
                raise Inconsistent(
                    f"The contract is given as {given}, but the auction ends in {contract}.",
                    "Contract",
                )
            if self.declarer not in (None, declarer):
                raise Inconsistent(
                    f"The declarer is given as {self.declarer}, but it must be {declarer}.",
                    "Declarer",
                )
            self.contract, self.declarer = contract, declarer
        elif is_over:
            self.passed_out = True
        if self.passed_out:
            if self.contract or standing:
                raise Inconsistent("The deal cannot be both passed out and bid.", "Contract")
            self.declarer = self.tricks = None

    def _apply_play(self, cards: Sequence[int | None], in_columns: bool) -> tuple[list[int], int]:
        """Sets the play from cards as `check_play` takes them. Returns their order, and the
        declarer's tricks so far."""
        if self._strain is None:
            self._apply_auction(is_followed_by_play=True)
        seats = self._declarer_and_leader()
        if seats is None or self._strain is None:
            raise Inconsistent("Cards are played, but there is no contract and declarer.", "Play")
        if NO_PLACE in cards:
            raise Inconsistent("Bridge has no jokers.", "Play")
        deal = self.deal or UNKNOWN_DEAL
        declarer, leader = seats
        self.declarer = declarer if self.contract else self.declarer
        self.leader = None if self.declarer and leader is declarer.left else leader
        strain = operator.index(self._strain)
        order, won, fault = _core.check_play(
            deal._bits, strain, operator.index(leader), cards, in_columns
        )
        if fault:
            raise Inconsistent(f"In trick {len(order) // 4 + 1}, {fault[1]}", "Play", fault[0])
        self.play = [CARDS[cards[place] or 0] for place in order]
        finished = len(order) // 4
        least = won if leader.side == declarer.side else finished - won
        most = least + 13 - finished
        if self.tricks is None and finished == deal.size == 13:
            self.tricks = least
        elif self.tricks is not None and not self.is_adjusted and not least <= self.tricks <= most:
            possible = least if least == most else f"from {least} to {most}"
            raise Inconsistent(
                f"The result is given as {self.tricks} tricks, but the play gives {possible}.",
                "Result",
            )
        return order, least

    def __str__(self) -> str:
        facts = [
            ("Board", self.tags.get("Board")),
            ("dealer", self.dealer),
            ("vulnerable", self.vulnerable),
            ("trumps", self.trumps),
            ("leader", self.leader),
        ]
        lines = [one_line(", ".join(f"{name} {value}" for name, value in facts if value))]
        lines += [self.deal.diagram() if self.deal else "", " ".join(self.auction), self._outcome()]
        return "\n".join(filter(None, lines))

    def _outcome(self) -> str:
        if self.contract is None:
            return "passed out" if self.passed_out else ""
        result = "" if self.tricks is None else self.contract.result(self.tricks)
        return f"{self.contract}{result}" + (f" by {self.declarer}" if self.declarer else "")


def _copied(tags: Mapping[str, str] | None) -> dict[str, str]:
    return {} if tags is None else dict(of_kind(tags, Mapping, "a dict of tags"))
