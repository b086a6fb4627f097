"""What is wanted of a hand, or of a side."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from cardcore import _core
from cardcore._deck import Cards
from cardcore._errors import OptionError, ParseError, shown
from cardcore.bridge._constraint_text import AllOf, is_pattern, parsed
from cardcore.bridge._counts import SUITS, Count
from cardcore.bridge._hands import Hand

Span: TypeAlias = "int | tuple[int, int] | range"
Shape: TypeAlias = tuple[int, ...]

ALL_POINTS = 40

_COUNTED = re.compile(
    r"(?:(?P<least>\d\d?)(?:-(?P<most>\d\d?)|(?P<open>[-+]))?|(?=GOOD|STOPPER))"
    r"(?P<name>(?:LOSERS|CONTROLS|FIT)$|(?:TOP[1-5]|QUALITY|(?<![\d+-])(?:GOOD|STOPPER))(?=.))?"
    r"(?P<suit>[SHDC])?"
)
_HOLDING = re.compile(r"([SHDC])((?:[2-9TJQKA]|10)+)")


@functools.cache
def _every_shape(size: int) -> frozenset[Shape]:
    threes = itertools.product(range(14), repeat=3)
    return frozenset((*three, size - sum(three)) for three in threes if 0 <= size - sum(three) < 14)


_SHAPE_TESTS: dict[str, Callable[[Hand], bool]] = {
    "BALANCED": lambda hand: hand.is_balanced,
    "BAL": lambda hand: hand.is_balanced,
    "UNBALANCED": lambda hand: not hand.is_balanced,
    "SEMIBALANCED": lambda hand: min(hand.shape) > 1 and max(hand.shape) < 7,
    "REGULAR": lambda hand: hand.is_regular,
    "TWOSUITED": lambda hand: hand.is_two_suited,
}


@functools.cache
def _named_shapes(name: str) -> frozenset[Shape]:
    def fits(shape: Shape) -> bool:
        return _SHAPE_TESTS[name](Hand(".".join("AKQJT98765432"[:length] for length in shape)))

    return frozenset(filter(fits, _every_shape(13)))


class Constraint:
    """What is wanted of one hand: `Constraint("15-17 balanced")`, or the same by keywords.

    The text has any of: points (`12`, `8+`, `15-17`, `9-` for at most), lengths (`5+S`, `0-1C`),
    `balanced`, `semibalanced`, `unbalanced`, `regular` or `two-suited`, patterns in any order of
    suits (`4441/5440`) or from spades (`4=4=4=1`), cards (`AS`, or `SAK5`), `7 losers`,
    `4+ controls`, and a suit's strength (`good S`, `2+ of top 3 S`, `8+ quality S`, `stopper S`).
    All must hold, but for alternatives: `8+ 4H or 4S`, with brackets if need be.
    A keyword's number may be a pair, from least to most. `hand in constraint` tests a hand.
    """

    _SIZE = 13
    _MAX_POINTS = 37
    _limits: tuple[tuple[Count, int, int], ...] = ()
    # One alternative of each must hold. The points, shapes and cards allow for them all.
    _choices: tuple[tuple[Constraint, ...], ...] = ()

    def __init__(
        self,
        text: str = "",
        *,
        hcp: Span | None = None,
        spades: Span | None = None,
        hearts: Span | None = None,
        diamonds: Span | None = None,
        clubs: Span | None = None,
        shape: str | Callable[[Shape], bool] | None = None,
        cards: Cards = (),
        losers: Span | None = None,
        controls: Span | None = None,
    ) -> None:
        self._points = (0, self._MAX_POINTS)
        self._shapes = set(_every_shape(self._SIZE))
        self._cards = Hand(cards)._bits
        if not isinstance(text, str) or len(text) > 1000:
            raise OptionError(
                f"A constraint is short text, such as '15-17 balanced', not {shown(text)}."
            )
        for words in (text, shape if isinstance(shape, str) else ""):
            self._add(parsed(words))
        if hcp is not None:
            self._limit_points(*_span("hcp", hcp, ALL_POINTS))
        for suit, span in zip(SUITS, (spades, hearts, diamonds, clubs), strict=True):
            if span is not None:
                self._limit_length(suit, *_span("A length", span, 13))
        for name, span in {"losers": losers, "controls": controls}.items():
            if span is not None:
                self._limit(Count(name.upper()), *_span(name, span, 12))
        if callable(shape):
            self._shapes = set(filter(shape, self._shapes))
        elif not isinstance(shape, str | None):
            raise OptionError(f"shape is text, or a test of four lengths; not {shown(shape)}.")
        holder = "hand of thirteen cards" if self._SIZE == 13 else "side"
        if not self._shapes:
            raise OptionError(f"No {holder} has the lengths that {shown(text or shape)} asks for.")
        if self._points[0] > self._points[1]:
            raise OptionError(
                f"No {holder} has the points that are asked for: "
                f"there can be 0 to {self._MAX_POINTS}."
            )

    def _limit_points(self, least: int, most: int) -> None:
        self._points = (max(least, self._points[0]), min(most, self._points[1]))

    def _limit_length(self, suit: str, least: int, most: int) -> None:
        self._shapes = {s for s in self._shapes if least <= s[SUITS.index(suit)] <= most}

    def _limit(self, count: Count, least: int, most: int) -> None:
        self._limits = tuple(sorted({*self._limits, (count, least, most)}))

    def _add(self, parts: AllOf) -> None:
        for part in parts:
            if isinstance(part, str):
                self._read(part)
            elif len(part) == 1:
                self._add(part[0])
            else:
                self._add_choice(part)

    def _add_choice(self, alternatives: list[AllOf]) -> None:
        choice = tuple(type(self)() for _ in alternatives)
        for each, parts in zip(choice, alternatives, strict=True):
            each._add(parts)
        leasts, mosts = zip(*(each._points for each in choice), strict=True)
        self._limit_points(min(leasts), max(mosts))
        self._shapes &= set().union(*(each._shapes for each in choice))
        self._cards |= functools.reduce(int.__and__, (each._cards for each in choice))
        rests = {(each._points, each._cards) for each in choice}
        # A choice of shapes alone is settled by now.
        if len(rests) > 1 or any(each._limits or each._choices for each in choice):
            self._choices += (choice,)

    def _read(self, term: str) -> None:
        name = re.sub("[-_]", "", term) if term[0].isalpha() else ""
        if name in _SHAPE_TESTS or is_pattern(term):
            if self._SIZE > 13:
                raise OptionError(f"{shown(term.lower())} describes one hand, and not a side.")
            patterns = [_named_shapes(name)] if name else map(_shapes_of, term.split("/"))
            self._shapes &= set().union(*patterns)
        elif found := _COUNTED.fullmatch(term):
            span = _numbers(found) if found["least"] else (1, 99)
            if found["name"] == "FIT":
                self._shapes = {s for s in self._shapes if span[0] <= max(s) <= span[1]}
            elif found["name"]:
                self._limit(Count(found["name"], found["suit"] or SUITS), *span)
            elif found["suit"]:
                self._limit_length(found["suit"], *span)
            else:
                self._limit_points(*span)
        else:
            cards = term
            if found := _HOLDING.fullmatch(term):
                cards = ".".join(found[2] if suit == found[1] else "" for suit in SUITS)
            try:
                self._cards |= Hand(cards)._bits
            except ParseError:
                raise ParseError(
                    f"Cannot read {shown(term)} in a constraint. Write points (15-17), a length "
                    "(5+S), a shape (balanced, 4441), cards (AS, SAK), 7 losers, 4+ controls, "
                    "good S or 2+ of top 3 S."
                ) from None

    def _wish(self) -> tuple[Any, ...]:
        """As `_core.wished_deals` takes it."""
        from_clubs = [shape[::-1] for shape in sorted(self._shapes)]
        limits = [(count.tables(), least, most) for count, least, most in self._limits]
        choices = [[each._wish() for each in choice] for choice in self._choices]
        return (*self._points, from_clubs, self._cards, limits, choices)

    def __contains__(self, hand: object) -> bool:
        return (
            isinstance(hand, Hand)
            and self._points[0] <= hand.hcp <= self._points[1]
            and hand.shape in self._shapes
            and not self._cards & ~hand._bits
            and all(low <= count.of(hand._holdings()) <= top for count, low, top in self._limits)
            and all(any(hand in each for each in choice) for choice in self._choices)
        )

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Constraint) else NotImplemented

    def __repr__(self) -> str:
        least, most = self._points
        cards = f", with {Hand._of(self._cards)}" if self._cards else ""
        more = ", and more" if self._limits or self._choices else ""
        return f"<Constraint: {least}-{most} points, {len(self._shapes)} shapes{cards}{more}>"


class SideConstraint(Constraint):
    """What is wanted of two partners' hands together. Their counts are added."""

    _SIZE = 26
    _MAX_POINTS = ALL_POINTS


def _numbers(found: re.Match[str]) -> tuple[int, int]:
    least = int(found["least"])
    if found["most"] and int(found["most"]) < least:
        raise ParseError(f"The range {found[0]} runs backwards.")
    return {"+": (least, 99), "-": (0, least)}.get(
        found["open"], (least, int(found["most"] or least))
    )


def _shapes_of(pattern: str) -> set[Shape]:
    lengths = tuple(map(int, re.split("[-=]", pattern) if len(pattern) > 4 else pattern))
    if sum(lengths) != 13:
        raise OptionError(f"The shape {pattern} has {sum(lengths)} cards, not 13.")
    return {lengths} if "=" in pattern else set(itertools.permutations(lengths))


def _span(name: str, span: object, most: int) -> tuple[int, int]:
    if isinstance(span, range) and span.step == 1:
        span = (span.start, span.stop - 1)
    least, top = span if isinstance(span, tuple | list) and len(span) == 2 else (span, span)
    return _core.whole_number(least, name, 0, most), _core.whole_number(top, name, 0, most)
