"""Going over a session: each board against par and against best play, and then each player."""

from __future__ import annotations

import collections
import dataclasses
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardcore._errors import one_line
from cardcore.bridge._board import Board
from cardcore.bridge._hands import UNKNOWN_DEAL, Hand
from cardcore.bridge._scoring import imps
from cardcore.bridge._solver import Par, PlayAnalysis, TrickTable, par
from cardcore.bridge._standings import Table
from cardcore.bridge._terms import SEATS, Seat, Strain

# As in print.
FROM_WEST = (*SEATS[3:], *SEATS[:3])
SUIT_SIGNS = "♠♥♦♣"

_SIGNS = str.maketrans("SHDC", SUIT_SIGNS)
_VULNERABLE = {"None": "neither", "NS": "North-South", "EW": "East-West", "All": "both"}
_COLUMN = 18


def with_conditions(board: Board) -> Board:
    """A board that lacks its dealer or its vulnerability gets those of its number."""
    if (board.dealer and board.vulnerable) or not 0 < (board.number or 0) < 10**9:
        return board
    usual = Board.numbered(board.number or 1)
    known = (board.dealer or usual.dealer, board.vulnerable or usual.vulnerable)
    return dataclasses.replace(board, dealer=known[0], vulnerable=known[1])


def par_of(board: Board, table: TrickTable | None) -> Par | None:
    known = with_conditions(board)
    if table and known.deal and known.deal.size == 13 and known.dealer and known.vulnerable:
        return par(table, known.dealer, known.vulnerable)
    return None


def signed(text: object) -> str:
    """With a sign for each suit that follows a rank or a level."""
    plain = re.sub(r"\bT(?=[SHDC]\b)", "10", str(text))
    return re.sub(r"(?<=[\dJQKA])[SHDC]", lambda suit: suit[0].translate(_SIGNS), plain)


def holdings(hand: Hand | None) -> list[str]:
    """Spades first."""
    suits = ["?"] * 4 if hand is None else str(hand).replace("T", "10").split(".")
    return [ranks or "—" for ranks in suits]


class Study(NamedTuple):
    """One board, with whatever the solver could tell of it."""

    board: Board
    table: TrickTable | None
    par: Par | None
    play: PlayAnalysis | None

    @property
    def imps(self) -> int | None:
        """North-South's, against par."""
        score = self.board.score
        return None if score is None or self.par is None else imps(score - self.par.score)

    def name(self, seat: Seat) -> str:
        return self.board.players.get(seat, seat.name.title())

    def heading(self) -> str:
        board = self.board
        facts = [
            f"Board {board.tags.get('Board') or '?'}",
            board.tags.get("Room") and f"{board.tags['Room'].lower()} room",
            board.dealer and f"dealer {board.dealer.name.title()}",
            board.vulnerable and f"{_VULNERABLE[board.vulnerable]} vulnerable",
            board.trumps and f"trumps {signed(f'1{board.trumps}')[1:]}",
        ]
        return ", ".join(filter(None, facts))

    def auction(self) -> tuple[list[list[str]], list[str]]:
        """Rounds of calls from West, and the notes. "!" is an alert, and a number a note's."""
        cells = [""] * FROM_WEST.index(self.board.dealer or Seat.WEST) * bool(self.board.auction)
        notes: list[str] = []
        for call in self.board.auction:
            cells.append(signed(call) + "!" * call.alert)
            if note := (call.note or "").strip():
                # Bridge Base writes a suit as !H.
                told = re.sub("!([SHDC])", lambda suit: suit[1].translate(_SIGNS), note)
                notes.append(f"({len(notes) + 1}) {signed(call)}: {told}")
                cells[-1] += f" ({len(notes)})"
        cells += [""] * (-len(cells) % 4)
        return [cells[at : at + 4] for at in range(0, len(cells), 4)], notes

    def tricks(self) -> Table | None:
        """Partners who take the same share a row."""
        if self.table is None:
            return None
        taken = {seat: list(map(str, row.values())) for seat, row in self.table.to_dict().items()}
        rows = [
            [seats, *taken[seats[0]]]
            for side in ("NS", "EW")
            for seats in ([side] if taken[side[0]] == taken[side[1]] else side)
        ]
        strains = (strain.translate(_SIGNS) for strain in reversed(Strain))
        return Table("", ["Tricks", *strains], rows, [0])

    def findings(self) -> Iterator[tuple[str, str]]:
        """Each with its label."""
        board = self.board
        if outcome := signed(board._outcome()):
            lead = f", lead {signed(board.play[0])}" if board.play else ""
            score = "" if board.score is None else f": NS {board.score:+}"
            yield "Result", outcome + lead + score
        if self.par:
            contracts = signed(", ".join(map(str, self.par.contracts))) or "passed out"
            yield "Par", f"{contracts}: NS {self.par.score:+}"
        elif self.table is None:
            yield "Par", "Not every hand is known."
        if self.imps is not None:
            gain = f"{'NS' if self.imps > 0 else 'EW'} gain {abs(self.imps)} against par"
            yield "IMPs", gain if self.imps else "level with par"
        if self.play:
            yield "Play", f"Before the lead, the declarer can take {self.play.trace[0]}."
            for it in self.play.mistakes:
                card = f"{self.name(self.player_of(it.seat))}'s {signed(it.card)}"
                card += " from dummy" * (self.player_of(it.seat) is not it.seat)
                better = signed(" ".join(map(str, it.better)))
                yield f"Trick {it.place // 4 + 1}", f"{card} cost {it.cost}; better was {better}."
            if board.tricks not in (None, best := self.play.trace[-1]):
                yield "Claim", f"{board.tricks} tricks were agreed; best play would give {best}."

    def player_of(self, hand: Seat) -> Seat:
        """The declarer plays dummy's cards."""
        return hand.partner if hand.partner is self.board.declarer else hand

    def __str__(self) -> str:
        rounds, notes = self.auction()
        rows = [[seat.name.title() for seat in FROM_WEST]]
        rows += [[self.board.players.get(seat, "") for seat in FROM_WEST]] * any(self.board.players)
        hands = [holdings((self.board.deal or UNKNOWN_DEAL)[seat]) for seat in FROM_WEST]
        if self.board.deal:
            rows += ([f"{sign} {h[at]}" for h in hands] for at, sign in enumerate(SUIT_SIGNS))
        lines = [
            " ".join(_cut(one_line(cell)).ljust(_COLUMN) for cell in row) for row in rows + rounds
        ]
        lines += [*notes, *str(self.tricks() or "").splitlines()]
        lines += (f"{label + ':':<10}{text}" for label, text in self.findings())
        return "\n  ".join(one_line(line.rstrip()) for line in (self.heading(), *lines))


def _cut(text: str) -> str:
    return text if len(text) <= _COLUMN else text[: _COLUMN - 1] + "…"


def by_player(studies: Iterable[Study]) -> Table:
    """Best first. A player with no name goes by his seat."""
    columns = ["boards", "IMPs v par", "declared", "made", "as declarer", "on lead", "in defence"]
    totals: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    for study in studies:
        board = study.board
        if board.score is None and not study.play:
            continue
        # Several robots may share a name, and then one line stands for them all.
        for seat in SEATS:
            own = totals[study.name(seat)]
            own["boards"] += 1
            own["IMPs v par"] += (study.imps or 0) * (1 if seat.side == "NS" else -1)
            if board.contract and seat is board.declarer:
                own["declared"] += 1
                own["made"] += (board.tricks or 0) >= board.contract.tricks
        for mistake in study.play.mistakes if study.play else ():
            seat = study.player_of(mistake.seat)
            role = "as declarer" if seat is board.declarer else "in defence"
            totals[study.name(seat)]["on lead" if mistake.place == 0 else role] += mistake.cost
    rows = [
        [name, *(format(own[column], "+" if "IMP" in column else "") for column in columns)]
        for name, own in sorted(totals.items(), key=lambda it: -it[1]["IMPs v par"])
    ]
    title = "By player. The last three columns are tricks given away, seeing all four hands."
    return Table(title, ["player", *columns], rows, [0])
