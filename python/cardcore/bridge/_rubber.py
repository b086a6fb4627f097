"""The score pad of rubber bridge and of Chicago."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import NamedTuple

from cardcore import _core
from cardcore._errors import CardcoreError, OptionError, shown
from cardcore.bridge._hands import Deal
from cardcore.bridge._scoring import check_no_tricks, is_pass
from cardcore.bridge._terms import SEATS, SIDES, Contract, Seat, SeatLike, Vulnerability

_GAME = 100
_CHICAGO_DEALS = 4


class Entry(NamedTuple):
    """One figure on the pad. `line` is "above" or "below"; `deal` and `game` count from 1."""

    side: str
    points: int
    line: str
    reason: str
    deal: int
    game: int


class Rubber:
    """A score pad for one rubber, which prints with its line across.

    With `chicago`, it lasts four deals from `dealer`: no one is vulnerable on the first, the
    dealer's side on the next two, and both on the last. A deal that is passed out is dealt again
    by the same dealer, and is not one of the four (Bicycle's rules of Four-Deal Bridge).
    """

    def __init__(self, *, chicago: bool = False, dealer: SeatLike = "N") -> None:
        if not isinstance(chicago, bool):
            raise OptionError(f"chicago must be True or False, not {shown(chicago)}.")
        self._chicago = chicago
        self._first_dealer = Seat(dealer)
        self._entries: tuple[Entry, ...] = ()
        # The side that won each game.
        self._games: tuple[str, ...] = ()
        self._deals = 0
        self._is_over = False

    @property
    def entries(self) -> list[Entry]:
        """Every figure, in the order written."""
        return list(self._entries)

    @property
    def is_over(self) -> bool:
        """Whether a side has two games, Chicago has had its four deals, or `finish` was called."""
        return self._is_over

    @property
    def totals(self) -> dict[str, int]:
        """Each side's points, above and below the line together."""
        return {side: sum(e.points for e in self._entries if e.side == side) for side in SIDES}

    @property
    def games(self) -> dict[str, int]:
        """The games that each side has won."""
        return {side: self._games.count(side) for side in SIDES}

    @property
    def part_scores(self) -> dict[str, int]:
        """Each side's points towards the game in hand."""
        current = [e for e in self._entries if e.line == "below" and e.game > len(self._games)]
        return {side: sum(e.points for e in current if e.side == side) for side in SIDES}

    @property
    def vulnerable(self) -> Vulnerability:
        """For the next deal."""
        if self._chicago:
            side = self._first_dealer._plus(self._deals).side
            return Vulnerability(("None", side, side, "All")[self._deals % _CHICAGO_DEALS])
        return Vulnerability("All" if len(set(self._games)) == 2 else "".join(self._games[:1]))

    def add(
        self,
        contract: Contract | str | None,
        declarer: SeatLike | None = None,
        tricks: int | None = None,
        *,
        honours: Deal | str | tuple[SeatLike, int] | None = None,
    ) -> None:
        """Score a deal in which the declarer took so many tricks; None or "pass" was thrown in.

        `honours` is the `Deal`, in which they are looked for, or a seat and its 100 or 150.
        """
        if self._is_over:
            raise CardcoreError("The rubber is over.")
        if contract is not None and not is_pass(contract):
            contract = Contract(contract)
            tricks = _core.whole_number(tricks, "tricks", 0, 13)
            self._score(contract, Seat(declarer), tricks, _honours(honours, contract))
        else:
            check_no_tricks(tricks)
            if self._chicago:
                return
        self._count_deal()

    def _count_deal(self) -> None:
        self._deals += 1
        self._is_over |= self._chicago and self._deals == _CHICAGO_DEALS

    def finish(self) -> None:
        """Stop early. In a rubber, the only game scores 300 and the only part score 100."""
        if not self._is_over and not self._chicago:
            if len(self._games) == 1:
                self._write(self._games[0], 300, "unfinished rubber", self._deals)
            holders = [side for side, points in self.part_scores.items() if points]
            if len(holders) == 1:
                self._write(holders[0], 100, "part score", self._deals)
        self._is_over = True

    def _score(
        self, contract: Contract, declarer: Seat, tricks: int, honours: list[tuple[Seat, int]]
    ) -> None:
        side = declarer.side
        deal = self._deals + 1
        vulnerable = self.vulnerable.includes(declarer)
        below, *bonuses, penalty = _core.rubber_points(contract._terms, tricks, vulnerable)
        name = f"{contract}{contract.result(tricks)}"
        self._write(side, below, name, deal, "below")
        for points, reason in zip(bonuses, ("overtricks", "insult", "slam"), strict=True):
            self._write(side, points, reason, deal)
        self._write(declarer.left.side, penalty, name, deal)
        for seat, points in honours:
            self._write(seat.side, points, "honours", deal)
        if self.part_scores[side] < _GAME:
            if below and self._chicago and deal == _CHICAGO_DEALS:
                self._write(side, 100, "part score", deal)
            return
        if self._chicago:
            self._write(side, _core.game_bonus(vulnerable), "game", deal)
        elif side in self._games:
            self._write(side, 700 if len(self._games) == 1 else 500, "rubber", deal)
            self._is_over = True
        self._games += (side,)

    def _write(self, side: str, points: int, reason: str, deal: int, line: str = "above") -> None:
        if points:
            self._entries += (Entry(side, points, line, reason, deal, len(self._games) + 1),)

    def _drawn(self, headings: dict[str, str], told: Callable[[str], str]) -> str:
        """`headings` is by side, in the order of the columns. `told` translates a word."""

        def rows(line: str, game: int | None = None) -> list[str]:
            chosen = [e for e in self._entries if e.line == line and game in (None, e.game)]
            columns = (
                [f"{e.points:>5} {told(e.reason)}" for e in chosen if e.side == side]
                for side in headings
            )
            return [_row(*pair) for pair in itertools.zip_longest(*columns, fillvalue="")]

        lines = [_row(*(f"{text:>5.23}" for text in headings.values()))]
        lines += [*rows("above")[::-1], _rule("=")]
        for game in range(1, len(self._games) + 2):
            if below := rows("below", game):
                lines += [*below, _rule("-")]
        totals = (f"{self.totals[side]:>5} {told('total')}" for side in headings)
        return "\n".join([*lines, _row(*totals)])

    def __str__(self) -> str:
        return self._drawn({side: side for side in SIDES}, str)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Rubber) else NotImplemented

    def __repr__(self) -> str:
        return f"<Rubber after {self._deals} deals: {self.totals}>"


def _row(left: str, right: str) -> str:
    return f"{left:<24}|{right}".rstrip()


def _rule(sign: str) -> str:
    return f"{sign * 24}+{sign * 24}"


def _honours(given: object, contract: Contract) -> list[tuple[Seat, int]]:
    if isinstance(given, str):
        given = Deal(given)
    if isinstance(given, Deal):
        strain = contract._terms[1]
        return [
            (seat, _core.honours(bits or 0, strain))
            for seat, bits in zip(SEATS, given._bits, strict=True)
        ]
    match given:
        case None:
            return []
        case (_, 100) if contract.strain == "NT":
            raise OptionError("At no trump the only honours are the four aces, for 150.")
        case (seat, 100 | 150 as points):
            return [(Seat(seat), int(points))]
    raise OptionError(f"honours is a Deal, or a seat and 100 or 150; not {shown(given)}.")
