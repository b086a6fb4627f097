"""Bidding systems, which are text that a user can copy, edit and load."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass

from cardcore import _core, _disk
from cardcore._errors import OptionError, ParseError, one_of, shown

_BUILT_IN = dict(_core.bidding_systems())
_SIDES = ("NS", "EW")
_MAX_CHARACTERS = 1 << 20


@dataclass(frozen=True, repr=False)
class System:
    """What calls mean. A mistake in the `text` is a `ParseError` that names its line."""

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str) or len(self.text) > _MAX_CHARACTERS:
            raise OptionError(f"A system is text of up to 1 MB, not {shown(self.text)}.")
        if self.text in _BUILT_IN or self.text.endswith(".txt"):
            raise OptionError("System takes a system's text. See System.named and System.load.")
        _core.check_system(self.text.encode(errors="replace").decode())

    @classmethod
    def named(cls, name: str) -> System:
        """A built-in system: "sayc" or "weak_nt"."""
        if not isinstance(name, str) or name not in _BUILT_IN:
            raise OptionError(
                f"A system's name is {one_of(_BUILT_IN)}, not {shown(name)}. "
                "For a file, use bridge.System.load."
            )
        return cls(_BUILT_IN[name])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> System:
        """Read a system from a file of UTF-8 text."""
        try:
            with _disk.naming_the_file("read", path), open(path, encoding="utf-8-sig") as file:
                return cls(file.read(_MAX_CHARACTERS + 1))
        except UnicodeDecodeError:
            raise ParseError(f"Cannot load {shown(os.fspath(path))}. Save it as UTF-8.") from None
        except ParseError as error:
            raise ParseError(f"Cannot load {shown(os.fspath(path))}. {error}") from None

    def __repr__(self) -> str:
        return f"<System of {len(self.text.splitlines())} lines>"


SystemLike = System | str | Mapping[str, System | str]


def as_option(system: object) -> str | dict[str, str]:
    """The `system` option as it is saved: a name or a text, or one for each side."""
    if not isinstance(system, Mapping):
        return _name_or_text(system)
    if not set(system) <= set(_SIDES):
        raise OptionError(f"The systems are those of 'NS' and 'EW', not {shown(list(system))}.")
    return {side: _name_or_text(system.get(side, "sayc")) for side in _SIDES}


def _name_or_text(system: object) -> str:
    if isinstance(system, str) and "\n" not in system:
        System.named(system)
        return system
    if isinstance(system, str):
        system = System(system)
    if not isinstance(system, System):
        raise OptionError(f"Expected a bridge.System or the name of one, not {shown(system)}.")
    return system.text.encode(errors="replace").decode()


def by_side(option: str | Mapping[str, str]) -> list[str]:
    return [option if isinstance(option, str) else option[side] for side in _SIDES]
