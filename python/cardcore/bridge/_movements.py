"""Movements: who sits where, with which boards."""

import collections
import itertools
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardcore import _core
from cardcore._columns import aligned
from cardcore._errors import OptionError

_MAX_TABLES = 64
_MAX_HOWELL_TABLES = 16
_MAX_BOARDS = 128

# The search for a Howell lets tables share boards after so many steps without one.
_STEPS_BEFORE_SHARING = 20_000


@dataclass(frozen=True)
class Sitting:
    """One table in one round. Everything counts from 1.

    `ns` and `ew` are who sits there: one number for a pair, or two for individuals, with North
    and East first.
    """

    round: int
    table: int
    ns: tuple[int, ...]
    ew: tuple[int, ...]
    boards: tuple[int, ...]


@dataclass(frozen=True)
class Movement:
    """Every sitting of an event. It prints as a table of rounds.

    `fields` lists the numbers that are ranked together: a Mitchell has two. In a team match,
    `teams` lists each team's pairs. Where a file of travellers numbers both directions from 1,
    East-West's numbers are negative here, to keep them apart.
    """

    name: str
    sittings: tuple[Sitting, ...]
    fields: tuple[tuple[int, ...], ...]
    teams: tuple[tuple[int, ...], ...] = ()

    @property
    def entrants(self) -> list[int]:
        """The numbers of the pairs, or of the individuals."""
        return sorted(itertools.chain(*self.fields))

    @property
    def boards(self) -> list[int]:
        """The numbers of the boards."""
        return sorted({board for sitting in self.sittings for board in sitting.boards})

    @property
    def rounds(self) -> list[list[Sitting]]:
        """The sittings, round by round."""
        return [list(group) for _, group in itertools.groupby(self.sittings, lambda s: s.round)]

    def guide(self, entrant: int) -> list[Sitting]:
        """The sittings of one pair or individual, in order."""
        return [sitting for sitting in self.sittings if entrant in sitting.ns + sitting.ew]

    def __str__(self) -> str:
        rows = [
            (s.round, s.table, joined(s.ns), joined(s.ew), f"{s.boards[0]}-{s.boards[-1]}")
            for s in self.sittings
        ]
        return f"{self.name}\n" + aligned([("round", "table", "NS", "EW", "boards"), *rows])


def joined(entrants: Iterable[object]) -> str:
    return "+".join(map(str, entrants))


def numbers(entrants: Iterable[int]) -> tuple[int, ...]:
    """As they are written on a traveller."""
    return tuple(map(abs, entrants))


def switched(sitting: Sitting) -> Sitting:
    return replace(sitting, ns=sitting.ew, ew=sitting.ns)


def _board_set(index: int, size: int) -> tuple[int, ...]:
    return tuple(range(index * size + 1, (index + 1) * size + 1))


def _rotated(entrants: Iterable[int], turn: int, moving: int) -> tuple[int, ...]:
    """Who has these places after so many rounds, from 1. The entrant `moving` never moves."""
    return tuple(1 + (each if each == moving else (each + turn) % moving) for each in entrants)


def _sizes(tables: int, most: int, boards_per_round: int) -> tuple[int, int]:
    return (
        _core.whole_number(tables, "tables", 2, most),
        _core.whole_number(boards_per_round, "boards_per_round", 1, _MAX_BOARDS),
    )


def _movement(
    name: str, sittings: list[Sitting], fields: list[range], rounds: int | None, sit_out: bool
) -> Movement:
    """Cut to so many rounds, and with the last entrant absent if there is a sit-out."""
    last = sittings[-1].round
    last = last if rounds is None else _core.whole_number(rounds, "rounds", 1, last)
    absent = fields[-1][-1] if sit_out else None
    kept = tuple(s for s in sittings if s.round <= last and absent not in s.ns + s.ew)
    return Movement(name, kept, tuple(tuple(n for n in field if n != absent) for field in fields))


def mitchell(
    tables: int,
    boards_per_round: int = 2,
    *,
    rounds: int | None = None,
    skip: bool = False,
    sit_out: bool = False,
    arrow_switch: int = 0,
) -> Movement:
    """Pairs 1 to `tables` stay North-South; the others move up a table, and the boards down.

    With an even number of tables, the first and last share boards and one set rests halfway; or
    with `skip`, East-West skip a table halfway, and there is one round fewer. `sit_out` is for an
    odd number of pairs: the last one is absent. In the last `arrow_switch` rounds the moving pairs
    sit North-South, and then all are ranked in one field.
    """
    tables, size = _sizes(tables, _MAX_TABLES, boards_per_round)
    half = tables // 2 if tables % 2 == 0 else tables
    if skip and tables % 2:
        raise OptionError("Only an even number of tables needs a skip.")
    sittings = []
    for turn, table in itertools.product(range(tables - bool(skip)), range(tables)):
        moved = turn + (bool(skip) and turn >= half)
        boards = _board_set((table + turn + (not skip and table >= half)) % tables, size)
        east_west = tables + 1 + (table - moved) % tables
        sittings.append(Sitting(turn + 1, table + 1, (table + 1,), (east_west,), boards))
    fields = [range(1, tables + 1), range(tables + 1, 2 * tables + 1)]
    movement = _movement("Mitchell", sittings, fields, rounds, sit_out)
    last = movement.sittings[-1].round
    turned = 1 if arrow_switch is True else arrow_switch or 0
    if not (turned := _core.whole_number(turned, "arrow_switch", 0, last - 1)):
        return movement
    kept = (switched(s) if s.round > last - turned else s for s in movement.sittings)
    return Movement("Mitchell with an arrow switch", tuple(kept), (tuple(movement.entrants),))


def howell(
    tables: int, boards_per_round: int = 2, *, rounds: int | None = None, sit_out: bool = False
) -> Movement:
    """Every pair meets every other, and plays every board.

    With two, three or five tables, some must share boards. `sit_out` is as for `mitchell`.
    """
    tables, size = _sizes(tables, _MAX_HOWELL_TABLES, boards_per_round)
    moving = 2 * tables - 1
    opening = _howell_opening(tables)
    sittings = []
    for turn in range(moving):
        for table, (ns, ew, boards) in enumerate(opening, 1):
            pairs = (_rotated([ns], turn, moving), _rotated([ew], turn, moving))
            board_set = _board_set((boards + turn) % moving, size)
            sittings.append(Sitting(turn + 1, table, *pairs, board_set))
    return _movement("Howell", sittings, [range(1, moving + 2)], rounds, sit_out)


def _howell_opening(tables: int) -> list[tuple[int, int, int]]:
    """Each table's pairs and boards in round one. All go up by one each round, but the last pair.

    All pairs meet if the two at each table differ by another amount, and none sees a board twice
    if each pair differs from its boards by another amount.
    """
    moving = 2 * tables - 1
    rng = random.Random(0)
    steps = 0

    def fill(
        chosen: list[tuple[int, int, int]], pairs: set[int], offsets: set[int], shares: int
    ) -> bool:
        nonlocal steps
        gap = len(chosen)
        if gap == tables:
            return True
        starts = [a for a in pairs if (a + gap) % moving in pairs]
        fits = [b for b in offsets if (b + gap) % moving in offsets]
        # Only `random` itself gives the same numbers in every version of Python.
        for a, b in sorted(
            itertools.product(sorted(starts), sorted(fits)), key=lambda _: rng.random()
        ):
            shared = any(boards == (a - b) % moving for *_, boards in chosen)
            steps += 1
            if steps % 400 == 0:
                return False
            if shared <= shares:
                chosen.append((a, (a + gap) % moving, (a - b) % moving))
                free_pairs = pairs - {a, (a + gap) % moving}
                if fill(chosen, free_pairs, offsets - {b, (b + gap) % moving}, shares - shared):
                    return True
                chosen.pop()
                if steps % 400 == 0:
                    return False
        return False

    for attempt in itertools.count():
        opening = [(moving, 0, 0)]
        rest = set(range(1, moving))
        steps = 0
        if fill(opening, rest, rest, attempt * 400 // (_STEPS_BEFORE_SHARING * tables // 4)):
            break
    return _balanced(opening, moving)


def _balanced(opening: list[tuple[int, int, int]], moving: int) -> list[tuple[int, int, int]]:
    """Turns tables round, so that each two pairs hold the same cards about equally often."""

    def unevenness(tables: list[tuple[int, int, int]]) -> int:
        counts: collections.Counter[int] = collections.Counter()
        for side in (0, 1):
            offsets = [table[side] - table[2] for table in tables if table[side] != moving]
            counts.update((a - b) % moving for a, b in itertools.permutations(offsets, 2))
        return sum(count**2 for count in counts.values())

    while True:
        turned = [
            [(ew, ns, b) if at == one else (ns, ew, b) for at, (ns, ew, b) in enumerate(opening)]
            for one in range(1, len(opening))
        ]
        if unevenness(best := min(turned, key=unevenness)) >= unevenness(opening):
            return opening
        opening = best


def individual(tables: int, boards_per_round: int = 2, *, rounds: int | None = None) -> Movement:
    """Everyone has a new partner each round, and in the end has had them all.

    All tables share the boards of a round.
    """
    tables, size = _sizes(tables, _MAX_HOWELL_TABLES, boards_per_round)
    moving = 4 * tables - 1
    pairs = [(moving, 0), *((gap, moving - gap) for gap in range(1, 2 * tables))]

    def unevenness(order: list[tuple[int, int]]) -> int:
        met = [(a, b) for at in range(0, len(order), 2) for a in order[at] for b in order[at + 1]]
        gaps = collections.Counter(
            min((a - b) % moving, (b - a) % moving) for a, b in met if a != moving
        )
        return sum(count**2 for count in gaps.values())

    # Pairs change tables for as long as that spreads the opponents more evenly.
    for _ in range(3):
        for one, other in itertools.combinations(range(1, len(pairs)), 2):
            changed = pairs[:]
            changed[one], changed[other] = pairs[other], pairs[one]
            pairs = min(pairs, changed, key=unevenness)
    sittings = []
    for turn, table in itertools.product(range(moving), range(tables)):
        ns, ew = (_rotated(pair, turn, moving) for pair in pairs[2 * table : 2 * table + 2])
        sittings.append(Sitting(turn + 1, table + 1, ns, ew, _board_set(turn, size)))
    return _movement("Individual", sittings, [range(1, moving + 2)], rounds, False)


def teams(boards: int = 16) -> Movement:
    """Pairs 1 and 2 against 3 and 4, at two tables that exchange their boards halfway."""
    count = _core.whole_number(boards, "boards", 2, _MAX_BOARDS)
    halves = (tuple(range(1, count // 2 + 1)), tuple(range(count // 2 + 1, count + 1)))
    tables = (((1,), (3,)), ((4,), (2,)))
    sittings = tuple(
        Sitting(turn + 1, table + 1, *tables[table], halves[turn != table])
        for turn, table in itertools.product(range(2), range(2))
    )
    return Movement("Teams", sittings, ((1, 2, 3, 4),), ((1, 2), (3, 4)))
