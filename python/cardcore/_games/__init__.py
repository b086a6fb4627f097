"""The games, a folder each, named by the game's id.

A folder's `__init__.py` defines `INFO`, the game's `GameInfo`, with its options, its match scorer
and its own words. `rules.md` is its page of the manual. `rules.ru.md` is its page for Russian
players, whose tables also give the options their Russian words. Nothing lists the folders.
"""

import importlib
import os

from cardcore._catalog import GameInfo


def discover() -> list[GameInfo]:
    """Imports every game's folder."""
    [folder] = __path__
    ids = (id for id in os.listdir(folder) if os.path.isfile(f"{folder}/{id}/__init__.py"))
    return [importlib.import_module(f"{__name__}.{id}").INFO for id in sorted(ids)]
