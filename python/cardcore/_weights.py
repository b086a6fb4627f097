"""What `Expert` has learned of a game."""

from __future__ import annotations

import os
from collections.abc import Callable

from cardcore import _core, _disk
from cardcore._errors import ParseError, shown

# A game with tens of thousands of moves still fits.
_MAX_FILE_BYTES = 100 << 20


class Weights:
    """A policy, a value and a belief, for `bots.Expert(weights=)`. `rl.train` makes them."""

    __slots__ = ("_data", "_native")
    __module__ = "cardcore.rl"

    _data: bytes
    _native: _core.Weights

    def __init__(self) -> None:
        raise TypeError("Weights come from rl.train or rl.Weights.load.")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Weights:
        """Read a file that `rl.train` wrote."""
        try:
            return cls._from_bytes(read_file(path))
        except ParseError as error:
            raise ParseError(f"Cannot load {shown(os.fspath(path))}. {error}") from None

    @classmethod
    def _from_bytes(cls, data: bytes) -> Weights:
        weights = object.__new__(cls)
        weights._data = data
        weights._native = _core.Weights(data)
        return weights

    @property
    def recipe(self) -> str:
        """The call that trained them."""
        return self._native.recipe

    def __reduce__(self) -> tuple[Callable[[bytes], Weights], tuple[bytes]]:
        return self._from_bytes, (self._data,)

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Weights) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        import hashlib

        # A checkpoint knows a built-in bot by its repr, so this must tell weights apart.
        digest = hashlib.sha256(self._data).hexdigest()[:16]
        return f"<Weights for {shown(self._native.game)}, {digest}>"


def read_file(path: str | os.PathLike[str]) -> bytes:
    with _disk.naming_the_file("read", path), open(path, "rb") as file:
        return file.read(_MAX_FILE_BYTES)
