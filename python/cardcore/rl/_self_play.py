"""A searching bot's play against itself, as arrays to train on."""

import itertools
import numbers
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardcore import _core
from cardcore._analysis import MoveValue
from cardcore._core import Move, State, View
from cardcore._errors import OptionError, shown
from cardcore._game import Game
from cardcore._guided import GuidedSearch
from cardcore._lineup import with_default_seed
from cardcore.bots import ISMCTS, PIMC, Expert, _Searcher
from cardcore.rl._seating import checked_game

_MAX_DEALS = 1_000_000

# So many deals are played side by side, at most, to fill an evaluator's batches.
_MAX_CONCURRENT_DEALS = 256


@dataclass(frozen=True, eq=False)
class Recording:
    """A row for each position in which a seat had a choice and searched, deal after deal."""

    observation: NDArray[np.float32]
    """(rows, *game.tensor_shape): `view.tensor()` for the seat that chose."""
    legal: NDArray[np.bool_]
    """(rows, game.num_moves): its legal moves, by id."""
    visits: NDArray[np.int32]
    """(rows, game.num_moves): how often the search tried each."""
    action: NDArray[np.int64]
    """(rows,): the id of the move that was made."""
    outcome: NDArray[np.float32]
    """(rows, players): the deal's payoffs, clockwise from that seat, whose own is column 0."""
    seat: NDArray[np.int64]
    """(rows,): the seat that chose."""
    deal: NDArray[np.int64]
    """(rows,): the number of the deal, from 0."""

    def __len__(self) -> int:
        return len(self.seat)


class _Choice(NamedTuple):
    deal: int
    seat: int
    tensor: NDArray[np.float32]
    ids: list[int]
    visits: list[int]
    action: int


def self_play(
    game: Game,
    bot: ISMCTS | PIMC | Expert,
    deals: int = 100,
    *,
    seed: int | None = None,
    temperature: float = 1.0,
    noise: float = 0.25,
) -> Recording:
    """Let a searching bot play every seat, and record each choice with its search and outcome.

    A move is drawn in proportion to its visits to the power `1 / temperature`; at 0 it is the best.
    With `ISMCTS(evaluator=)`, the share `noise` of the priors at the root is random, and many deals
    share each call of a function. Forced moves and blind ones are not recorded.
    """
    game = checked_game(game)
    if not isinstance(bot, _Searcher):
        raise OptionError(f"self_play needs a searching bot, such as ISMCTS(); not {shown(bot)}.")
    deals = _core.whole_number(deals, "deals", 1, _MAX_DEALS)
    temperature, noise = (
        _checked_number(temperature, "temperature", 100),
        _checked_number(noise, "noise", 1),
    )
    rng = random.Random(_core.seed_or_fresh(seed))
    bot = with_default_seed(bot, rng.getrandbits(64))
    # The cards have a stream of their own, so one seed gives every bot the same deals.
    cards = random.Random(rng.getrandbits(64))
    waiting = ((number, game.deal(cards.getrandbits(64))) for number in range(deals))
    together = _MAX_CONCURRENT_DEALS
    if isinstance(bot._player, GuidedSearch):
        together = min(together, bot._player.batch)

    choices: list[_Choice] = []
    payoffs = np.zeros((deals, game.players), np.float32)
    playing: list[tuple[int, State]] = []
    while playing := _advance_to_choices(playing, waiting, together, payoffs):
        views = [state.view(state.turn) for _, state in playing]
        searches = _searched(bot, views, noise)
        for (number, state), view, moves in zip(playing, views, searches, strict=True):
            visits = [entry.visits for entry in moves]
            if not any(visits):
                state.play(bot.choose(view))
                continue
            move = _sample_move(moves, temperature, rng)
            ids = [entry.move.id for entry in moves]
            choices.append(_Choice(number, view.seat or 0, view.tensor(), ids, visits, move.id))
            state.play(move)
    return _recording(game, sorted(choices, key=lambda choice: choice.deal), payoffs)


def _checked_number(value: float, name: str, most: int) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and 0 <= value <= most:
        return float(value)
    raise OptionError(f"{name} must be a number from 0 to {most}, not {shown(value)}.")


def _advance_to_choices(
    playing: list[tuple[int, State]],
    waiting: Iterator[tuple[int, State]],
    together: int,
    payoffs: NDArray[np.float32],
) -> list[tuple[int, State]]:
    """Makes forced moves. A deal that ends has its payoffs stored, and a new one replaces it."""
    going = []
    for number, state in itertools.chain(playing, waiting):
        while len(legal := state.legal_moves()) == 1:
            state.play(legal[0])
        if legal:
            going.append((number, state))
        else:
            payoffs[number] = state.payoffs
        if len(going) == together:
            break
    return going


def _searched(bot: _Searcher, views: Sequence[View], noise: float) -> list[list[MoveValue]]:
    if isinstance(bot._player, GuidedSearch):
        found = bot._player.analyse_together(views, noise)
    elif isinstance(bot, ISMCTS) and bot.evaluator is not None:
        found = list(map(bot._tree_search("ismcts", noise=noise).analyse, views))
    else:
        return [bot.analyse(view).moves for view in views]
    return [[MoveValue(*entry) for entry in moves] for moves, _, _ in found]


def _sample_move(moves: list[MoveValue], temperature: float, rng: random.Random) -> Move:
    if temperature == 0:
        return moves[0].move
    most = max(entry.visits for entry in moves)
    weights = [(entry.visits / most) ** (1 / temperature) for entry in moves]
    return rng.choices(moves, weights)[0].move


def _recording(game: Game, choices: list[_Choice], payoffs: NDArray[np.float32]) -> Recording:
    observation = np.empty((len(choices), *game.tensor_shape), np.float32)
    legal = np.zeros((len(choices), game.num_moves), np.bool_)
    visits = np.zeros(legal.shape, np.int32)
    for row, choice in enumerate(choices):
        observation[row] = choice.tensor
        legal[row, choice.ids], visits[row, choice.ids] = True, choice.visits
    columns = [(choice.action, choice.seat, choice.deal) for choice in choices]
    action, seat, deal = np.array(columns, np.int64).reshape(-1, 3).T.copy()
    clockwise = (seat[:, None] + np.arange(game.players)) % game.players
    outcome = payoffs[deal[:, None], clockwise]
    return Recording(observation, legal, visits, action, outcome, seat, deal)
