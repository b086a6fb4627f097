"""A duplicate event: who sat where, and what each table scored."""

from __future__ import annotations

import copy
import functools
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from cardcore import _core
from cardcore._catalog.checks import exactly
from cardcore._errors import OptionError, of_kind, one_of, shown
from cardcore._game import game
from cardcore._lineup import checked_bot, lineup_of
from cardcore._scoring import chance
from cardcore.bots import Bot
from cardcore.bridge._board import Board
from cardcore.bridge._entries import Award, Entry, award_of, result_of
from cardcore.bridge._event_json import restored, saved_form
from cardcore.bridge._hands import Deal
from cardcore.bridge._movements import Movement, Sitting, joined, numbers, switched
from cardcore.bridge._standings import (
    SCORINGS,
    Placing,
    Ranking,
    Result,
    Traveller,
    compared,
    in_places,
    session_total,
)
from cardcore.bridge._terms import SEATS, Contract, SeatLike

# A board and a table.
Place: TypeAlias = tuple[int, int]
Pairs: TypeAlias = "int | tuple[int, int]"
Name: TypeAlias = "str | tuple[str, str]"

_MAX_NUMBER = 10**6
_SCORING_TAGS = {"matchpoints": "MP", "imps": "IMP", "butler": "IMP;Butler"}


class Event:
    """A duplicate event that follows a movement. `cardcore.save` keeps it, with its results.

    `scoring` is "matchpoints", "butler" or "imps", which with more than two tables is cross-IMPs; a
    team match defaults to IMPs. `names` has one for each pair, individual or team, or is a dict by
    their numbers. Bots play `deals`, one for each board, or else deals that `seed` fixes.

    A result's place is its board, and either its `table` or its `pairs`: North-South's number and
    East-West's, or just one of them.
    """

    def __init__(
        self,
        movement: Movement,
        *,
        scoring: str | None = None,
        names: Iterable[Name] | Mapping[int, Name] | None = None,
        deals: Iterable[Deal | str] | None = None,
        seed: int | None = None,
    ) -> None:
        self._movement = of_kind(movement, Movement, "a movement, such as howell(4)")
        usual = "imps" if movement.teams else "matchpoints"
        self._scoring = usual if scoring is None else scoring
        if self._scoring not in tuple(SCORINGS):
            raise OptionError(f"scoring must be {one_of(SCORINGS)}, not {shown(scoring)}.")
        self._members = dict(enumerate(movement.teams, 1)) or {n: (n,) for n in movement.entrants}
        self._names = {number: str(abs(number)) for number in self._members}
        if names is not None and not isinstance(names, Mapping):
            given = exactly("names", names, len(self._members))
            names = dict(zip(self._members, given, strict=True))
        for number, name in (names or {}).items():
            self.rename(number, name)
        hands = [] if deals is None else exactly("deals", deals, len(movement.boards))
        self._deals = dict(zip(movement.boards, map(_whole_deal, hands), strict=False))
        self._key = chance.new_key(seed)
        self._sittings = {(board, s.table): s for s in movement.sittings for board in s.boards}
        self._results: dict[Place, Entry] = {}

    @property
    def movement(self) -> Movement:
        """Who sits where."""
        return self._movement

    @property
    def names(self) -> dict[int, str]:
        """A copy of the names of the pairs, individuals or teams, by number."""
        return dict(self._names)

    @property
    def missing(self) -> list[tuple[int, int]]:
        """Each `(board, table)` that has no result yet, in the order of play."""
        return [place for place in self._sittings if place not in self._results]

    @property
    def boards(self) -> list[Board]:
        """A record of every result, ready for `bridge.write`."""
        played = (place for place in sorted(self._results) if self._results[place] is not None)
        return [copy.deepcopy(self._record(place)) for place in played]

    def rename(self, entrant: int, name: Name) -> None:
        """Name a pair, an individual or a team. Two players' names are joined with "&"."""
        number = _core.whole_number(entrant, "entrant", -_MAX_NUMBER, _MAX_NUMBER)
        if number not in self._names:
            raise OptionError(f"The event has no {self._entrant} {number}.")
        self._names[number] = " & ".join(map(str, name if isinstance(name, tuple) else [name]))

    def deal(self, board: int) -> Deal:
        """The cards of a board, for bots to play or for dealing by hand."""
        number = self._number(board)
        played = game("bridge")
        if number in self._deals:
            return self._deals[number]
        words = chance.random_words(self._key, f"board {number}")
        return Deal(played._engine.deal_drawn(played, words, None, None).hands)

    def record(
        self,
        board: int,
        table: int | None = None,
        contract: Contract | str | None = None,
        declarer: SeatLike | None = None,
        tricks: int | str | None = None,
        *,
        pairs: Pairs | None = None,
        score: int | None = None,
    ) -> None:
        """Enter a result from a real table, or correct it. "pass" was thrown in.

        The contract may hold the rest, as in "4S+1 by N". `score` is North-South's. It is checked
        against the contract, and will do without one.
        """
        place = self._place(board, table, pairs)
        blank = Board.numbered(place[0], self._deals.get(place[0]))
        self._results[place] = result_of(blank, contract, declarer, tricks, score)

    def adjust(
        self,
        board: int,
        table: int | None = None,
        ns: float | str | None = None,
        ew: float | str | None = None,
        *,
        pairs: Pairs | None = None,
    ) -> None:
        """Give an artificial score in place of any result (Law 12C2).

        Each side gets a percentage, or "A+", "A" or "A-", which are 60, 50 and 40. Text for both
        will do, such as "60/40". With "not played", the board does not count for either side.
        """
        self._results[self._place(board, table, pairs)] = award_of(ns, ew)

    def clear(self, board: int, table: int | None = None, *, pairs: Pairs | None = None) -> None:
        """Remove a table's result on a board, if it has one, so that it is `missing` again."""
        self._results.pop(self._place(board, table, pairs), None)

    def switch(self, board: int, table: int | None = None, *, pairs: Pairs | None = None) -> None:
        """The pairs played this board the other way round, and each held the other's cards."""
        place = self._place(board, table, pairs)
        if self._movement.teams:
            raise OptionError("Both of a team's pairs would hold the same cards. Use adjust.")
        self._sittings[place] = switched(self._sittings[place])
        if isinstance(award := self._results.get(place), Award):
            self._results[place] = Award(award.ew, award.ns)

    def play(self, bots: Bot | Sequence[Bot] | Mapping[int, Bot]) -> None:
        """Have bots play whatever has no result: one bot for all, or one for each of those who are
        ranked. Given a dict by their numbers, only tables that are all bots play."""
        if isinstance(bots, Mapping):
            chosen = {number: checked_bot(bot) for number, bot in bots.items()}
        else:
            chosen = dict(zip(self._members, lineup_of(bots, len(self._members)), strict=True))
        for place in self.missing:
            seated = self._seated(self._sittings[place])
            if all(number in chosen for number in seated):
                state = Board.numbered(place[0], self.deal(place[0])).state()
                while (seat := state.turn) is not None:
                    state.play(chosen[seated[seat]].choose(state.view(seat)))
                self._results[place] = Board.from_state(state, {"Board": str(place[0])})

    def traveller(self, board: int) -> Traveller:
        """The results on a board so far, each compared with the others."""
        return copy.deepcopy(self._traveller(self._played(self._number(board))))

    def ranking(self) -> Ranking:
        """The standings so far. A result counts once its board has another.

        Matchpoints on a board with fewer results than others are scaled by Neuberg's formula. A
        team's points are the IMPs that it won less those that it lost.
        """
        earned: dict[int, list[tuple[float, float | None]]] = {n: [] for n in self._members}
        for number, lines in self._travellers().items():
            for line, side in self._shares(lines):
                sitting = self._sittings[number, line.table]
                points = (line.ns_points, line.ew_points)[side]
                # A team match has no session average.
                share = line.award[side] if line.award and not self._movement.teams else None
                for entrant in (sitting.ns, sitting.ew)[side]:
                    earned[self._ranked_as[entrant]].append((points, share))
        top = 2 * (self._size() - 1)

        def placing(field: int, number: int) -> Placing:
            points, boards = session_total(earned[number]), len(earned[number])
            percent = 100 * points / (top * boards or 1) if self._scoring == "matchpoints" else None
            return Placing(field, 0, abs(number), self._names[number], points, percent, boards)

        ranking = Ranking()
        ranking._entrant = self._entrant
        fields = [tuple(self._members)] if self._movement.teams else self._movement.fields
        for field, members in enumerate(fields, 1):
            ranking += in_places(placing(field, number) for number in members)
        return ranking

    def to_json(self) -> str:
        """The saved event, for `cardcore.from_json`. It fixes the cards of every board."""
        return json.dumps(saved_form(self), separators=(",", ":"))

    @classmethod
    def _restore(cls, saved: dict[str, Any]) -> Event:
        return restored(cls, saved)

    def _shares(self, lines: Traveller) -> list[tuple[Result, int]]:
        """The lines and sides that count. Both of a team's pairs earn the same, so one does."""
        counted = lines._counted()
        if self._movement.teams:
            if not any(line.award for line in counted):
                return [(line, 0) for line in counted]
            counted = counted[:1]
        return [(line, side) for line in counted for side in (0, 1)]

    def _size(self) -> int:
        """The lines on the fullest traveller."""
        return max([2, *(len(self._played(number)) for number in self._places)])

    def _travellers(self) -> dict[int, Traveller]:
        """Each board that has a line, on the scale of the fullest."""
        size = self._size()
        played = {number: self._played(number) for number in self._places}
        return {number: self._traveller(at, size) for number, at in played.items() if at}

    def _played(self, number: int) -> list[Place]:
        return [place for place in self._places[number] if self._results.get(place) is not None]

    def _traveller(self, places: list[Place], size: int = 0) -> Traveller:
        entries = [self._results[place] for place in places]
        scores = [(e.score if isinstance(e, Board) else e) or 0 for e in entries]
        has_award = any(isinstance(score, Award) for score in scores)
        points = compared(scores, self._scoring, max(size, len(places), 2 * has_award))
        lines = Traveller()
        for place, score, earned in zip(places, scores, points, strict=True):
            sitting = self._sittings[place]
            seated = (sitting.table, numbers(sitting.ns), numbers(sitting.ew), self._record(place))
            if isinstance(score, Award):
                lines.append(Result(*seated, 0, *earned, (score.ns, score.ew)))
            else:
                lines.append(Result(*seated, score, *earned))
        return lines

    @functools.cached_property
    def _places(self) -> dict[int, list[Place]]:
        """By board."""
        places: dict[int, list[Place]] = {}
        for place in sorted(self._sittings):
            places.setdefault(place[0], []).append(place)
        return places

    @functools.cached_property
    def _ranked_as(self) -> dict[int, int]:
        return {member: number for number, members in self._members.items() for member in members}

    @functools.cached_property
    def _entrant(self) -> str:
        is_individual = any(len(sitting.ns) > 1 for sitting in self._movement.sittings)
        return "team" if self._movement.teams else "player" if is_individual else "pair"

    def _number(self, board: int) -> int:
        number = _core.whole_number(board, "board", 1, _MAX_NUMBER)
        if number not in self._places:
            raise OptionError(f"The event has no board {number}.")
        return number

    def _place(self, board: int, table: int | None, pairs: object) -> Place:
        number = self._number(board)
        if pairs is not None:
            place = self._place_of(number, pairs)
            if table is not None and self._place(number, table, None) != place:
                raise OptionError(f"They play board {number} at table {place[1]}, not {table}.")
            return place
        if table is None:
            raise OptionError("Give the table, or the numbers of the pairs: pairs=(3, 9).")
        place = (number, _core.whole_number(table, "table", 1, _MAX_NUMBER))
        if place not in self._sittings:
            raise OptionError(f"Table {table} does not play board {board}.")
        return place

    def _place_of(self, board: int, pairs: object) -> Place:
        given = exactly("pairs", pairs, 2) if isinstance(pairs, tuple | list) else [pairs]
        first, *other = (_core.whole_number(n, "A pair's number", 1, _MAX_NUMBER) for n in given)
        seated = {place: self._sittings[place] for place in self._places[board]}
        # Where each direction has a pair of this number, North-South's is meant.
        found = [place for place, sitting in seated.items() if first in numbers(sitting.ns)]
        found += [place for place, sitting in seated.items() if first in numbers(sitting.ew)]
        if not found:
            raise OptionError(f"No {first} plays board {board}.")
        ns, ew = numbers(seated[found[0]].ns), numbers(seated[found[0]].ew)
        if other and not (first in ns and other[0] in ew):
            hint = " If they sat the other way round, use switch." * (other[0] in ns)
            raise OptionError(
                f"On board {board}, {joined(ns)} is North-South against {joined(ew)}.{hint}"
            )
        return found[0]

    def _seated(self, sitting: Sitting) -> list[int]:
        """Who is ranked for each seat, from North."""
        entrants = (sitting.ns[0], sitting.ew[0], sitting.ns[-1], sitting.ew[-1])
        return [self._ranked_as[entrant] for entrant in entrants]

    def _record(self, place: Place) -> Board:
        """A table's entry as a board, with tags for all that its fields cannot hold."""
        entry = self._results[place]
        if isinstance(entry, Board):
            board = copy.copy(entry)
            board.tags = entry.tags | self._tags(place)
            return board
        tags = self._tags(place)
        if isinstance(entry, Award):
            tags["ScorePercentage"] = f"NS {entry.ns:g} EW {entry.ew:g}"
        else:
            tags["Score"] = f"NS {entry}"
        return Board.numbered(place[0], self._deals.get(place[0]), tags=tags)

    def _tags(self, place: Place) -> dict[str, str]:
        sitting = self._sittings[place]
        tags = {}
        for at, (seat, number) in enumerate(zip(SEATS, self._seated(sitting), strict=True)):
            players = self._names[number].split(" & ")
            is_two = len(players) == 2 and self._entrant == "pair"
            tags[seat.name.title()] = players[at // 2] if is_two else self._names[number]
        tags["Scoring"] = _SCORING_TAGS[self._scoring]
        if self._entrant == "pair":
            tags |= {"PairNS": joined(numbers(sitting.ns)), "PairEW": joined(numbers(sitting.ew))}
        return tags | {"Round": str(sitting.round), "Table": str(sitting.table)}

    def __repr__(self) -> str:
        return (
            f"<Event: {self._movement.name}, {len(self._results)} of {len(self._sittings)} results>"
        )


def _whole_deal(hands: Deal | str) -> Deal:
    deal = Deal(hands)
    if not deal.is_complete or deal.size < 13:
        raise OptionError("Each of deals needs four hands of thirteen cards.")
    return deal
