"""One entry of the catalog."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any

from cardcore._catalog.options import MAX_MOVES, Option
from cardcore._errors import OptionError, nearest, shown


@dataclass(frozen=True, eq=False)
class GameInfo:
    """What `games()` says of a game: `id`, `title`, `aliases`, `options` and `rules`."""

    id: str
    title: str
    aliases: tuple[str, ...]
    _mechanics: str = field(repr=False)
    _options: tuple[Option, ...] = field(repr=False)

    @property
    def options(self) -> Mapping[str, Option]:
        """Every option, by name."""
        return MappingProxyType({option.name: option for option in (*self._options, MAX_MOVES)})

    @property
    def rules(self) -> str:
        """The game's page of the manual, in Markdown."""
        return (Path(__file__).parent / "pages" / f"{self.id}.md").read_text(encoding="utf-8")

    def _resolve(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value, checked."""
        options = self.options
        for name in given:
            if name not in options:
                raise OptionError(
                    f"Unknown option {shown(name)} for {self.id}. {nearest(name, options)}"
                )
        resolved: dict[str, Any] = {}
        for name, option in options.items():
            resolved[name] = option._resolve(given, resolved)
        return resolved
