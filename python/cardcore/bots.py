"""The built-in bots. Any object with `choose(view)` can stand wherever they do.

A bot sees only a `View`. Given a seed and a count, it is a pure function of its settings and the
view: it keeps no state, so threads may share it.
"""

from __future__ import annotations

import functools
import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Protocol, runtime_checkable

from cardcore import _core
from cardcore._analysis import Analysis
from cardcore._core import Move, View
from cardcore._errors import OptionError, of_kind, shown
from cardcore._guided import (
    Among,
    Evaluator,
    GuidedPolicy,
    GuidedSearch,
    PolicyFunction,
    check_evaluator,
)
from cardcore._moves import AnyMove
from cardcore._network import Network
from cardcore._weights import Weights

__all__ = ["ISMCTS", "PIMC", "Bot", "Expert", "Heuristic", "Policy", "Random", "level"]


@runtime_checkable
class Bot(Protocol):
    """Anything that chooses moves."""

    def choose(self, view: View, /) -> AnyMove:
        """A legal move for the view's seat."""


@dataclass(frozen=True)
class _BuiltIn:
    def __post_init__(self) -> None:
        # Building the Rust half checks the settings.
        _ = self._native

    @functools.cached_property
    def _native(self) -> _core.Bot:
        return self._build()

    @property
    def _player(self) -> _core.Bot | GuidedSearch | GuidedPolicy:
        return self._native

    def _build(self) -> _core.Bot:
        raise NotImplementedError

    def choose(self, view: View, *, among: Among = None) -> Move:
        """The bot's move for the view's seat, which must be one of the actors.

        With `among`, a list of legal moves in any form that `play` takes, it weighs only those.
        """
        return self._player.choose(view, among)

    def __getstate__(self) -> dict[str, Any]:
        settings = {each.name: getattr(self, each.name) for each in fields(self)}
        return settings | {name: value for name, value in vars(self).items() if name != "_native"}


@dataclass(frozen=True)
class Random(_BuiltIn):
    """Plays any legal move, each as likely as the next."""

    seed: int | None = None

    def _build(self) -> _core.Bot:
        return _core.Bot("random", self.seed)


@dataclass(frozen=True)
class Heuristic(_BuiltIn):
    """A sound club player, by each game's rules of thumb. It answers at once."""

    seed: int | None = None

    def _build(self) -> _core.Bot:
        return _core.Bot("heuristic", self.seed)


@dataclass(frozen=True)
class Policy(_BuiltIn):
    """Plays by a network's logits, with no search.

    An `rl.Network` runs in Rust. Any other network is a function `(observations, legal) -> logits`,
    which a contest calls once for hundreds of positions. At `temperature` 0 it makes the legal move
    with the highest logit. Above 0, it draws from the softmax of the logits over the temperature.
    """

    network: Network | PolicyFunction
    temperature: float = 0
    seed: int | None = None

    def _build(self) -> _core.Bot:
        temperature = self.temperature
        is_number = isinstance(temperature, numbers.Real) and not isinstance(temperature, bool)
        if not (is_number and 0 <= temperature <= 1e30):
            raise OptionError(f"temperature must be a number from 0 up, not {shown(temperature)}.")
        if isinstance(self.network, Network):
            native = self.network._native
            return _core.Bot("policy", self.seed, policy=native, temperature=float(temperature))
        if not callable(self.network) or isinstance(self.network, type):
            raise OptionError(
                "Policy takes an rl.Network or a function (observations, legal) -> logits, "
                f"not {shown(self.network)}."
            )
        # It is never asked to play, but it checks the seed.
        return _core.Bot("random", self.seed)

    @property
    def _player(self) -> _core.Bot | GuidedPolicy:
        if isinstance(self.network, Network):
            return self._native
        return GuidedPolicy(self.network, float(self.temperature), self.seed)

    def choose_many(self, views: Iterable[View]) -> list[Move]:
        """A move for each view. A function is called once for them all."""
        if not isinstance(views, Iterable):
            raise OptionError(f"choose_many takes a list of views, not {shown(views)}.")
        player = self._player
        if isinstance(player, _core.Bot):
            return [player.choose(view) for view in views]
        views = [of_kind(view, View, "a View, from state.view(seat)") for view in views]
        return player.choose_together(views, [self.seed] * len(views))


@dataclass(frozen=True)
class _Searcher(_BuiltIn):
    @property
    def _player(self) -> _core.Bot | GuidedSearch:
        return self._native

    def analyse(self, view: View, *, among: Among = None) -> Analysis:
        """Search, and give a value to every legal move, or to those `among`. Ctrl-C stops it."""
        return Analysis._of(view, *self._player.analyse(view, among))


@dataclass(frozen=True)
class _Simulator(_Searcher):
    simulations: int | None = None
    seconds: float | None = None
    threads: int = 1
    seed: int | None = None

    def _simulations(self, default: int) -> int:
        return _count(self.simulations, "simulations", default, _core.MAX_SIMULATIONS, self.seconds)


@dataclass(frozen=True)
class ISMCTS(_Simulator):
    """Information-set Monte-Carlo tree search, over worlds that fit all that the seat has seen.

    It stops after `simulations` or `seconds`, whichever comes first; given neither, after 10,000
    simulations. The count is shared among the `threads`. `rollout` is how each simulation is
    played to its end: "heuristic" is the stronger and "random" the faster. It may also be an
    `rl.Network`, which is sampled at temperature 1, or a `Policy` of one.

    An `evaluator` gives priors, and values that take the place of rollouts; without values, the
    leaves are played out. It is an `rl.Network`, or a function `(observations, legal) -> (priors,
    values)`. A function is given up to `batch` positions a call, on the calling thread alone.
    """

    rollout: Literal["heuristic", "random"] | Network | Policy = "heuristic"
    evaluator: Network | Evaluator | None = field(default=None, repr=False, kw_only=True)
    batch: int = field(default=256, repr=False, kw_only=True)

    def _build(self) -> _core.Bot:
        return self._tree_search("ismcts")

    def _tree_search(self, method: str, **settings: Any) -> _core.Bot:
        rollout = Policy(self.rollout, 1) if isinstance(self.rollout, Network) else self.rollout
        if isinstance(rollout, Policy) and isinstance(rollout.network, Network):
            settings |= {"policy": rollout.network._native, "temperature": rollout.temperature}
        elif isinstance(rollout, str) and rollout in ("heuristic", "random"):
            settings["random_rollouts"] = rollout == "random"
        else:
            raise OptionError(
                "rollout must be 'heuristic' or 'random', or else an rl.Network or a Policy of "
                f"one, not {shown(rollout)}."
            )
        _core.whole_number(self.batch, "batch", 1, _core.MAX_BATCH)
        check_evaluator(self.evaluator)
        if isinstance(self.evaluator, Network):
            settings["evaluator"] = self.evaluator._native
        return _search(self, method, simulations=self._simulations(10_000), **settings)

    @property
    def _player(self) -> _core.Bot | GuidedSearch:
        if self.evaluator is None or isinstance(self.evaluator, Network):
            return self._native
        return GuidedSearch(self.evaluator, self._native, self.batch, self.seed)


@dataclass(frozen=True)
class PIMC(_Searcher):
    """Perfect-information Monte Carlo, which solves sampled deals exactly.

    It stops after `samples` or `seconds`, whichever comes first; given neither, after 32 samples.
    In Bridge the deals fit the bidding too, and it weighs only the calls that the system allows.
    In Durak and the trick games, if there are two sides, it plays each deal by rules of thumb as
    far as the endgame, and solves that.
    """

    samples: int | None = None
    seconds: float | None = None
    threads: int = 1
    seed: int | None = None

    def _build(self) -> _core.Bot:
        samples = _count(self.samples, "samples", 32, _core.MAX_SAMPLES, self.seconds)
        return _search(self, "pimc", samples=samples)


@dataclass(frozen=True)
class Expert(_Simulator):
    """The strongest recipe for whichever game it meets; the recipe may change between releases.

    Its limits work as those of `ISMCTS`. Given neither, it runs up to 30,000 simulations, and
    fewer where they are slow, so as to answer within a second. In Bridge it is `PIMC`, with a
    sample for every 750 simulations, from 4 up to 500.

    `weights` from `rl.train` take the place of what it has learned of the game.
    """

    weights: Weights | None = field(default=None, repr=False, kw_only=True)

    def _build(self) -> _core.Bot:
        given = self.weights
        weights = None if given is None else of_kind(given, Weights, "rl.Weights")._native
        simulations = self._simulations(30_000)
        samples = min(max(simulations // 750, 4), 500)
        caps_work = self.simulations is None and self.seconds is None
        return _search(
            self,
            "expert",
            simulations=simulations,
            samples=samples,
            caps_work=caps_work,
            weights=weights,
        )


def _count(given: int | None, name: str, default: int, most: int, seconds: float | None) -> int:
    """With a time limit and no count, only the time stops a search."""
    if given is None:
        return default if seconds is None else most
    return _core.whole_number(given, name, 1, most)


def _search(bot: PIMC | _Simulator, method: str, **settings: Any) -> _core.Bot:
    seconds = None if bot.seconds is None else _checked_seconds(bot.seconds)
    threads = _core.whole_number(bot.threads, "threads", 1, _core.MAX_THREADS)
    return _core.Bot(method, bot.seed, seconds=seconds, threads=threads, **settings)


@dataclass(frozen=True)
class _Level(ISMCTS):
    """Bridge solves so many `samples`, and a patience has a node for each simulation."""

    samples: int = 1

    def _build(self) -> _core.Bot:
        # Each level has at least twice the samples of the one below.
        number = self.samples.bit_length()
        return self._tree_search("level", level=number, samples=self.samples, caps_work=True)


def level(number: int, seed: int | None = None) -> ISMCTS | Expert:
    """An opponent from 1 (a beginner) to 5 (`Expert`). Each is set by counts, not by time."""
    match _core.whole_number(number, "The level", 1, 5):
        case 1:
            return _Level(10, seed=seed, rollout="random", samples=1)
        case 2:
            return _Level(100, seed=seed, rollout="random", samples=2)
        case 3:
            return _Level(120, seed=seed, samples=4)
        case 4:
            return _Level(500, seed=seed, samples=12)
        case _:
            return Expert(seed=seed)


def _checked_seconds(seconds: float) -> float:
    a_year = 365 * 24 * 3600
    is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
    if is_number and 0 < seconds <= a_year:
        return float(seconds)
    raise OptionError(f"seconds must be a number above 0, up to a year, not {shown(seconds)}.")
