"""Which things are whole pages and not one picture: a set of bridge boards, and a bridge event."""

import itertools
import sys
from collections.abc import Iterator
from typing import Any

from cardcore.pictures._captions import Captions

# More than the most boards or cards that can be drawn.
_MAX_ITEMS = 20_000


def gathered(thing: object) -> object:
    """An iterator's items, so that the first can be looked at."""
    return list(itertools.islice(thing, _MAX_ITEMS)) if isinstance(thing, Iterator) else thing


def is_pages(thing: object) -> bool:
    # Nobody holds a thing of bridge's before it is imported, and that is slow.
    bridge = sys.modules.get("cardcore.bridge")
    if bridge and isinstance(thing, list | tuple) and thing:
        return isinstance(thing[0], bridge.Board | bridge.Deal)
    return bool(bridge and isinstance(thing, bridge.Event))


def draw(thing: Any, captions: Captions) -> str:
    from cardcore.pictures import _hand_records, _reports

    if isinstance(thing, list | tuple):
        return _hand_records.draw(thing, captions)
    return _reports.of_event(thing, captions)
