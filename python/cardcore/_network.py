"""A user's multi-layer perceptron, run in Rust."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from cardcore import _core, _disk
from cardcore._arrays import as_numpy
from cardcore._errors import CardcoreError, OptionError, ParseError, of_kind, shown
from cardcore._game import Game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

# The largest network's weights, with room for their biases and a header.
_MAX_FILE_BYTES = 5 * _core.MAX_WEIGHTS
_MAX_RECIPE = 100_000


class Network:
    """A multi-layer perceptron for one game, which bots and searches run with no Python.

    Each layer is a pair of weights and biases, and computes `x @ w + b`, with ReLU between layers.
    They may be arrays of numpy, PyTorch or JAX, and are copied as float32. The first layer takes
    `view.tensor()`. The last gives `game.num_moves` logits, and then either nothing or
    `game.players` values: the expected payoffs, clockwise from the seat that is to move.

    `recipe` is any text on how it was trained, and is kept in its file.
    """

    __slots__ = ("_game", "_native")
    __module__ = "cardcore.rl"

    def __init__(
        self, game: Game, layers: Iterable[tuple[ArrayLike, ArrayLike]], *, recipe: str = ""
    ) -> None:
        self._game = of_kind(game, Game, "a Game, such as game('durak')")
        if not isinstance(recipe, str) or len(recipe) > _MAX_RECIPE:
            raise OptionError(f"recipe is a text of up to {_MAX_RECIPE:,} characters.")
        recipe = recipe.encode(errors="replace").decode()
        self._native = _core.Network(game._engine, _flat_layers(game, layers), recipe)

    @property
    def game(self) -> Game:
        """The game that it was made for. It also plays any options that give the same tensor."""
        return self._game

    @property
    def recipe(self) -> str:
        """How it was trained."""
        return self._native.recipe

    @property
    def layers(self) -> list[tuple[NDArray[np.float32], NDArray[np.float32]]]:
        """Copies of each layer's weights and biases."""
        return [(weights.reshape(-1, len(bias)), bias) for weights, bias in self._native.layers()]

    def __call__(self, observations: ArrayLike) -> NDArray[np.float32]:
        """Every output, for one tensor or for each of a batch. int8 tensors are divided by 127."""
        import numpy as np

        given = _array(observations, "The observations")
        inputs, *_, outputs = self._native.widths
        if given.shape[-1:] != (inputs,):
            raise OptionError(f"This game's tensors have {inputs} values, not shape {given.shape}.")
        tensors = _finite(given / 127 if given.dtype == np.int8 else given, "The observations")
        results = np.empty((*given.shape[:-1], outputs), np.float32)
        self._native.run(tensors.ravel(), results.ravel())
        return results

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a safetensors file. An older file is replaced whole, or not at all."""
        with _disk.naming_the_file("write", path):
            _disk.write_atomically(path, [self._native.to_bytes()])

    @classmethod
    def load(cls, path: str | os.PathLike[str], game: Game | None = None) -> Network:
        """Read a file that `save` wrote. It must fit `game`, which a game of your own must give."""
        if game is not None:
            of_kind(game, Game, "a Game, such as game('durak')")
        with _disk.naming_the_file("read", path), open(path, "rb") as file:
            data = file.read(_MAX_FILE_BYTES)
        try:
            return cls._from_bytes(data, game)
        except (OptionError, ParseError) as error:
            raise type(error)(f"Cannot load {shown(os.fspath(path))}. {error}") from None

    @classmethod
    def _from_bytes(cls, data: bytes, game: Game | None) -> Network:
        network = object.__new__(cls)

        def engine_for(name: str, options: str) -> _core.Engine:
            try:
                network._game = game or Game(name, **json.loads(options))
            except CardcoreError as error:
                raise ParseError(f"{error} For a game of your own, give load that game.") from None
            return network._game._engine

        network._native = _core.Network.read(data, engine_for)
        return network

    def __reduce__(self) -> tuple[Callable[..., Network], tuple[bytes, Game]]:
        return self._from_bytes, (self._native.to_bytes(), self._game)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Network):
            return NotImplemented
        return self._native.to_bytes() == other._native.to_bytes()

    def __hash__(self) -> int:
        return hash(self._native.to_bytes())

    def __repr__(self) -> str:
        import hashlib

        # A checkpoint knows a built-in bot by its repr, so this must tell weights apart.
        digest = hashlib.sha256(self._native.to_bytes()).hexdigest()[:16]
        return f"<Network for {self._game.id}: {'-'.join(map(str, self._native.widths))}, {digest}>"


def _flat_layers(game: Game, layers: Any) -> list[tuple[NDArray[np.float32], NDArray[np.float32]]]:
    wanted = "layers is a list of (weights, biases)"
    if isinstance(layers, str | bytes | dict) or not isinstance(layers, Iterable):
        raise OptionError(f"{wanted}, not {shown(layers)}.")
    flat = []
    (inputs,) = game.tensor_shape
    for index, layer in enumerate(itertools.islice(layers, _core.MAX_LAYERS + 1)):
        if not isinstance(layer, tuple | list) or len(layer) != 2:
            raise OptionError(f"{wanted}, and layer {index} is {shown(layer)}.")
        names = f"The weights of layer {index}", f"The biases of layer {index}"
        weights, bias = map(_array, layer, names)
        if bias.ndim != 1 or weights.shape != (inputs, len(bias)):
            hint = " Transpose them." if weights.shape == (bias.size, inputs) else ""
            raise OptionError(
                f"Layer {index} has {inputs} inputs, so it needs weights of shape ({inputs}, n) "
                f"and biases of shape (n,), not {weights.shape} and {bias.shape}.{hint}"
            )
        if weights.size > _core.MAX_WEIGHTS:
            raise OptionError(f"A network has at most {_core.MAX_WEIGHTS} weights.")
        flat.append((_finite(weights, names[0]).ravel(), _finite(bias, names[1])))
        inputs = len(bias)
    return flat


def _array(given: Any, name: str) -> NDArray[Any]:
    import numpy as np

    try:
        array = as_numpy(given)
        if np.can_cast(array.dtype, np.float64, "same_kind"):
            return array
    except (TypeError, ValueError):
        pass
    raise OptionError(f"{name} must be an array of real numbers, not {shown(given)}.")


def _finite(array: NDArray[Any], name: str) -> NDArray[np.float32]:
    import numpy as np

    with np.errstate(over="ignore"):
        floats = np.require(array, np.float32, ["C", "A"])
    if not np.isfinite(floats).all():
        raise OptionError(f"{name} hold NaN, infinity or a number too large for float32.")
    return floats
