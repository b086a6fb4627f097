"""Marks what `cardcore` itself offers."""

from typing import TypeVar

_Named = TypeVar("_Named")


def public(thing: _Named) -> _Named:
    """Tracebacks and pickles then use the public name, which lasts, and not a private module's."""
    thing.__module__ = "cardcore"
    return thing
