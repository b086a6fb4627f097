"""A game's options: their values, defaults and checks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardcore import _core
from cardcore._errors import OptionError, one_of, shown

Resolved = Mapping[str, Any]


@dataclass(frozen=True)
class Option:
    """One option of a game. It takes any of `values`, and any whole number in `numbers`."""

    name: str
    summary: str
    default: Any
    values: tuple[Any, ...] = ()
    numbers: range = range(0)
    _default_given: Callable[[Resolved], Any] | None = field(default=None, repr=False)

    def _resolve(self, given: Mapping[str, object], earlier: Resolved) -> Any:
        if self.name not in given:
            return self._default_given(earlier) if self._default_given else self.default
        value = _plain(given[self.name])
        # Types are compared too, since True == 1.
        if any(type(value) is type(known) and value == known for known in self.values):
            return value
        if type(value) is int and value in self.numbers:
            return value
        raise OptionError(f"{self.name} must be {self._allowed()}, not {shown(value)}.")

    def _allowed(self) -> str:
        parts = [one_of(self.values)] if self.values else []
        if self.numbers:
            parts.insert(0, f"a whole number from {self.numbers[0]} to {self.numbers[-1]}")
        return " or ".join(parts)


def _plain(value: Any) -> Any:
    """A numpy scalar as the Python value that it stands for."""
    is_numpy_scalar = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_numpy_scalar else value


def choice(name: str, summary: str, *values: object) -> Option:
    """An option whose first value is its default."""
    return Option(name, summary, values[0], values)


def switch(name: str, summary: str, default: bool) -> Option:
    return choice(name, summary, default, not default)


def players(least: int, most: int, default: int) -> Option:
    summary = "The number of players."
    if least == most:
        return choice("players", summary, default)
    return Option("players", summary, default, numbers=range(least, most + 1))


MAX_MOVES = Option(
    "max_moves",
    'A deal that is not over after so many moves ends by "move limit", and pays 0.',
    10_000,
    numbers=range(1, _core.MAX_MOVES + 1),
)
