"""Bots led by a function in Python: a search by its priors and values (PUCT), and a policy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardcore import _core
from cardcore._arrays import as_numpy
from cardcore._core import Card, Move, View
from cardcore._errors import OptionError, shown

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Evaluator = Callable[
    ["NDArray[np.float32]", "NDArray[np.bool_]"], tuple["ArrayLike", "ArrayLike | None"]
]

PolicyFunction = Callable[["NDArray[np.float32]", "NDArray[np.bool_]"], Any]

Among = Iterable[Move | int | Card | str] | None

SearchResult = tuple[list[tuple[Move, float, int]], int, float]

# Far above any payoff, and far enough below the largest float32 for sums of them.
_MAX_VALUE = 1e12


def check_evaluator(evaluator: object) -> None:
    if evaluator is not None and not callable(evaluator):
        raise OptionError(
            "evaluator must be an rl.Network or a function (observations, legal) -> "
            f"(priors, values), not {shown(evaluator)}."
        )


@dataclass(frozen=True)
class GuidedSearch:
    """The interface of `_core.Bot`, for a search that calls a Python evaluator."""

    evaluator: Evaluator
    # Its limits and seed are those of the search.
    bot: _core.Bot
    batch: int
    seed: int | None

    def choose(self, view: View, among: Among = None) -> Move:
        choices = _core.Bot.choices(view, among)
        if len(choices) == 1:
            return choices[0]
        moves, simulations, _ = self.analyse(view, choices)
        # There is no search where the choice is pure luck.
        return (
            moves[0][0] if simulations else _core.Bot("heuristic", self.seed).choose(view, choices)
        )

    def analyse(self, view: View, among: Among = None) -> SearchResult:
        return self.analyse_together([view], 0.0, among)[0]

    def analyse_together(
        self, views: Sequence[View], noise: float, among: Among = None
    ) -> list[SearchResult]:
        """The leaves of all the views share the evaluator's batches."""

        def evaluate(observations: Any, legal: Any, rows: Any, ids: Any) -> tuple[Any, Any]:
            shape = legal.shape
            players = views[0].game.players
            return _checked(self.evaluator(observations, legal), shape, players, (rows, ids))

        return _core.guided_search(views, evaluate, self.bot, self.batch, noise, among)


@dataclass(frozen=True)
class GuidedPolicy:
    """Moves drawn by the logits of a Python function."""

    function: PolicyFunction
    temperature: float
    seed: int | None

    def choose(self, view: View, among: Among = None) -> Move:
        return self.choose_together([view], [self.seed], among)[0]

    def choose_together(
        self, views: Sequence[View], seeds: Sequence[int | None], among: Among = None
    ) -> list[Move]:
        """The function is called once for all the views."""

        def logits(observations: Any, legal: Any, rows: Any, ids: Any) -> tuple[Any, Any]:
            answer = self.function(observations, legal)
            found = _checked_logits(answer, legal.shape, views[0].game.players, (rows, ids))
            return found, found[:0]

        return _core.choose_by_logits(views, seeds, logits, self.temperature, among)


def _checked_logits(
    answer: object, shape: tuple[int, int], players: int, legal: tuple[Any, Any]
) -> NDArray[np.float32]:
    """Those of the legal moves, flat. An evaluator's answer will do too."""
    import numpy as np

    count, moves = shape
    with np.errstate(divide="ignore"):
        if isinstance(answer, tuple):
            logits = np.log(_checked(answer, shape, players, legal)[0])
        else:
            logits = _numbers(answer, "policy's logits", [shape, (count, moves + players)])[legal]
    if not float(logits.max()) < np.inf:
        raise OptionError("The policy's logits must not be NaN or +infinity for a legal move.")
    clipped: NDArray[np.float32] = logits.astype(float).clip(-1e37, 1e37).astype(np.float32)
    return clipped


def _checked(
    answer: object, shape: tuple[int, int], players: int, legal: tuple[Any, Any]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The priors of the legal moves and the values, flat. The other priors are never read."""
    import numpy as np

    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise OptionError(f"An evaluator returns (priors, values), not {shown(answer)}.")
    count = shape[0]
    priors = _numbers(answer[0], "evaluator's priors", [shape])[legal]
    # A NaN fails each of these comparisons.
    if not (priors.min() >= 0 and float(priors.max()) <= float(np.finfo(np.float32).max)):
        raise OptionError(
            "The evaluator's priors must be finite and not negative. Apply softmax to logits."
        )
    if answer[1] is None:
        return priors.astype(np.float32), np.empty(0, np.float32)
    values = _numbers(answer[1], "evaluator's values", [(count,), (count, 1), (count, players)])
    if not -_MAX_VALUE <= float(values.min()) <= float(values.max()) <= _MAX_VALUE:
        raise OptionError("The evaluator's values must be finite, and of the size of payoffs.")
    return priors.astype(np.float32), values.astype(np.float32).ravel()


def _numbers(given: object, name: str, shapes: list[tuple[int, ...]]) -> NDArray[Any]:
    wanted = f"The {name} must be numbers of shape {' or '.join(map(str, shapes))}"
    try:
        array = as_numpy(given)
    except (TypeError, ValueError) as cause:
        raise OptionError(f"{wanted}, not {shown(given)}.") from cause
    if array.dtype.kind not in "biuf" or array.shape not in shapes:
        raise OptionError(f"{wanted}, not {array.dtype} of shape {array.shape}.")
    return array
