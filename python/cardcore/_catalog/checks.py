"""Checks of options that are lists, tables or text. Each takes the option's name and its value."""

import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardcore import _core
from cardcore._errors import OptionError, ParseError, nearest, shown
from cardcore._values import Rank

_MAX_POINTS = 1000
_MAX_TOTAL = 10**15


def listed(name: str, value: object, most: int) -> list[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set):
        items = list(itertools.islice(value, most + 1))
        if 0 < len(items) <= most:
            return items
    raise OptionError(f"{name} needs a list of 1 to {most} items, not {shown(value)}.")


def exactly(name: str, value: object, count: int) -> list[Any]:
    items = listed(name, value, count)
    if len(items) != count:
        raise OptionError(f"{name} needs {count} items, not {len(items)}.")
    return items


def whole_numbers(least: int, most: int) -> Callable[[str, object], list[int]]:
    """A number for each seat."""

    def read(name: str, value: object) -> list[int]:
        return [
            _core.whole_number(n, f"Each of {name}", least, most) for n in listed(name, value, 15)
        ]

    return read


def table(
    name: str, value: object, known: Iterable[str] | None = None, most: int = 100
) -> dict[str, Any]:
    if not isinstance(value, Mapping) or len(value) > most:
        raise OptionError(f"{name} needs a dict of up to {most} entries, not {shown(value)}.")
    entries = {str(key): entry for key, entry in value.items()}
    for key in entries:
        if known is not None and key not in known:
            raise OptionError(f"Unknown key {shown(key)} in {name}. {nearest(key, known)}")
    return entries


def points(name: str, value: object, known: Iterable[str] | None = None) -> dict[str, int]:
    return {
        key: _core.whole_number(entry, f"{name}[{shown(key)}]", -_MAX_POINTS, _MAX_POINTS)
        for key, entry in sorted(table(name, value, known).items())
    }


def rank_named(text: str) -> Rank | None:
    try:
        return _core.Card(f"{text} spades").rank
    except ParseError:
        return None


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > 100 or not value.isprintable():
        raise OptionError(f"{name} needs one line of up to 100 characters, not {shown(value)}.")
    return value


def cards(name: str, value: Any) -> str:
    try:
        return " ".join(map(str, _core.cards(value)))
    except ParseError as error:
        raise OptionError(f"{name}: {error}") from None


def suits(name: str, value: object) -> str:
    """Letters or signs, as one text or as a list."""
    given = (
        [sign for sign in value[:20] if sign not in " ,\ufe0f"] if isinstance(value, str) else value
    )
    try:
        return "".join(str(_core.Card(f"ace {suit}").suit) for suit in listed(name, given, 4))
    except ParseError:
        raise OptionError(f"{name} needs suits, such as 'SH', not {shown(value)}.") from None


def context(name: str, value: object) -> dict[str, Any]:
    given = table(name, value, ("totals", "target", "last", "aim", "part_scores"))
    read: dict[str, Any] = {
        "totals": whole_numbers(-_MAX_TOTAL, _MAX_TOTAL)(f"{name}['totals']", given.get("totals"))
    }
    for key in ("target", "aim"):
        if given.get(key) is not None:
            read[key] = _core.whole_number(given[key], f"{name}[{key!r}]", -(10**9), 10**9)
    if "part_scores" in given:
        where = f"{name}['part_scores']"
        read["part_scores"] = whole_numbers(0, 99)(where, exactly(where, given["part_scores"], 2))
    if not isinstance(given.get("last", False), bool):
        raise OptionError(f"{name}['last'] must be True or False.")
    return read | {"last": given.get("last", False)}
