"""Where a `VectorEnv`'s episodes start, other than at a shuffle: given positions, or a match."""

import itertools
from collections.abc import Iterable

from cardcore import _core
from cardcore._core import State, View
from cardcore._errors import OptionError, of_kind, shown
from cardcore._game import Game
from cardcore._match import Match
from cardcore._scoring import chance

_MAX_POSITIONS = 1_000_000


def checked_positions(game: Game, positions: Iterable[State | View]) -> list[State | View]:
    """They may differ from `game` in their options, if their tensors and moves are the same."""
    if not isinstance(positions, Iterable):
        raise OptionError(f"positions is a list of states or views, not {shown(positions)}.")
    starts = list(itertools.islice(positions, _MAX_POSITIONS + 1))
    if not 1 <= len(starts) <= _MAX_POSITIONS:
        raise OptionError(f"positions takes from 1 to {_MAX_POSITIONS:,} states or views.")
    for index, start in enumerate(starts):
        theirs = of_kind(start, State | View, "a State or a View among the positions").game
        if theirs.id != game.id or not _core.have_same_tensors(theirs._engine, game._engine):
            raise OptionError(f"Position {index} is of {theirs!r}, which does not fit {game!r}.")
        if start.is_over:
            raise OptionError(f"Position {index} is over, so nothing can start from it.")
    return starts


class Matches:
    """Keeps each environment's match. Rust plays a deal, and comes here for the next."""

    def __init__(self, template: Match) -> None:
        if template.is_over:
            raise OptionError("The match is over, so nothing can start from it.")
        if template._scorer.changes_seats:
            raise OptionError("In a tour the players change seats, so give a match of one rubber.")
        self._template = template.copy()
        self._playing: dict[int, Match] = {}

    def game(self, env: int) -> Game:
        return self._playing[env].state.game

    def begin(self, env: int, seed: int) -> State | tuple[list[float], bool]:
        self._playing[env] = self._template._with_new_cards(chance.new_key(seed))
        return self.resume(env, [])

    def resume(self, env: int, moves: list[tuple[int, int]]) -> State | tuple[list[float], bool]:
        """The next deal; or the payoffs, and whether a deal hit the move limit."""
        match = self._playing[env]
        match.state.play_all(moves)
        return (match.payoffs, match._is_cut_short) if match.is_over else match.state
