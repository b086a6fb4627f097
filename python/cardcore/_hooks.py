"""The few calls that a low layer makes to a high one. The Rust extension makes them too.

This module imports nothing of cardcore's. The package's `__init__` puts a loader for each hook in
`loaders`, and a hook is loaded when it is first used.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

loaders: dict[str, Callable[[], Any]] = {}

# The `GameInfo` of every game.
discover_games: Callable[[], list[Any]]
# `cardcore.from_json` itself, so that a pickle names it.
from_json: Callable[..., Any]
# A thing's picture, for a notebook.
svg: Callable[[object], str]
html: Callable[[object], str]
# `State.run`.
run: Callable[[Any, object], None]
# A move's label in English.
move_label: Callable[[Any], str]
# A reason, and the lines of a review, in English.
advice: Callable[[Any], str]
tell_review: Callable[[Any], list[str]]

# A type checker that saw this would take any misspelt name for a hook.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in loaders:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = loaders[name]()
        return globals()[name]
