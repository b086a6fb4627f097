"""What describes a game."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, NewType

from cardcore._catalog import payoffs
from cardcore._catalog.options import DEALER, MAX_MOVES, Option, Resolved, deals
from cardcore._core import Engine
from cardcore._public import public
from cardcore._rules import Rules
from cardcore._scoring.scorer import Scorer

_GAMES_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_games")

# Type checkers let `game` take this, though they refuse any other text that they do not know.
GameId = NewType("GameId", str)


class GameWords(NamedTuple):
    """A game's own words in one language. An English `title` is the `GameInfo`'s."""

    title: str = ""
    seats: Sequence[str] = ()
    # By "option value", or by "option" alone: what every player of a deal must bear in mind.
    conditions: Mapping[str, str] = {}
    # Replaces entries of the `Phrasebook`'s results, for this game alone.
    results: Mapping[str, str] = {}
    # The rest add to the tables of the same names in the language's `Phrasebook`.
    moves: Mapping[str, tuple[str, str]] = {}
    events: Mapping[str, str] = {}
    typed: Mapping[str, str] = {}
    phases: Mapping[str, str] = {}
    terms: Mapping[str, str] = {}


@public
@dataclass(frozen=True, eq=False, repr=False)
class GameInfo:
    """What `games()` says of a game: `id`, `title`, `aliases`, `options` and `rules`."""

    id: GameId
    title: str
    # The name of the Rust rules that play it, which several games may share; or a user's class.
    _mechanics: str | type[Rules]
    _options: tuple[Option, ...]
    # By language code.
    _words: Mapping[str, GameWords]
    # `games()` is sorted by this, and then by id. None leaves the game out of it.
    _order: int | None = 1000
    # Given the options, what else the Rust rules need.
    _settings: Callable[[Resolved], dict[str, Any]] = lambda _: {}
    # Given the settings and the options together. With None, they are estimated.
    _payoff_bounds: Callable[[Resolved], payoffs.Bounds] | None = payoffs.one_loser
    # Given the options, the name of the weights in its folder that play them, if any do.
    _weights: Callable[[Resolved], str | None] = lambda _: None
    _other_names: tuple[str, ...] = ()
    # Names for variants, each with the defaults that it changes.
    _presets: Mapping[str, Resolved] = field(default_factory=dict)
    _scorer: Callable[[Resolved, Engine], Scorer] = Scorer
    _match_options: tuple[Option, ...] = (deals(10),)
    # The options of a deal that a match decides for itself.
    _set_by_match: tuple[str, ...] = ()
    # The options that `deal` takes too.
    _deal_options: tuple[str, ...] = ()
    # For a game with a notation of its own. `_read_seat` takes a keyword's name and its text.
    _read_seat: Callable[[str, str], int] | None = None
    _read_hands: Callable[[Any], Any] = lambda hands: hands

    @property
    def aliases(self) -> tuple[str, ...]:
        """The names that `game` takes besides the id: its title in Russian, and any others."""
        titles = (words.title.lower() for words in self._words.values() if words.title)
        return (*titles, *self._other_names)

    @property
    def options(self) -> Mapping[str, Option]:
        """Every option, by name."""
        own = {option.name: option for option in self._options}
        return MappingProxyType(own if MAX_MOVES.name in own else own | {MAX_MOVES.name: MAX_MOVES})

    @property
    def match_options(self) -> Mapping[str, Option]:
        """Every option of a match of this game, by name."""
        kept = [option for option in self.options.values() if option.name not in self._set_by_match]
        # Its own `deals` keeps its place, since that default may depend on the options before it.
        has_deals = any(option.name == "deals" for option in self._match_options)
        every = (*kept, DEALER, *([] if has_deals else [deals()]), *self._match_options)
        return MappingProxyType({option.name: option for option in every})

    @property
    def rules(self) -> str:
        """The game's page of the manual, in Markdown."""
        return self._page("en")

    def _page(self, language: str) -> str:
        if self._class:
            return f"# {self.title}\n\n{inspect.cleandoc(self._class.__doc__ or '')}\n"
        name = "rules.md" if language == "en" else f"rules.{language}.md"
        with open(os.path.join(_GAMES_FOLDER, self.id, name), encoding="utf-8") as page:
            return page.read()

    @property
    def _class(self) -> type[Rules] | None:
        return None if isinstance(self._mechanics, str) else self._mechanics

    @property
    def _key(self) -> str | type[Rules]:
        """What `game` takes to make this game."""
        return self._class or self.id

    def _weights_path(self, options: Resolved) -> str | None:
        name = self._weights(options)
        return name and os.path.join(_GAMES_FOLDER, self.id, f"{name}.safetensors")

    def _seat_number(self, name: str, seat: object) -> Any:
        return self._read_seat(name, seat) if self._read_seat and isinstance(seat, str) else seat

    def __repr__(self) -> str:
        return f"GameInfo(id={self.id!r}, title={self.title!r}, aliases={self.aliases!r})"
