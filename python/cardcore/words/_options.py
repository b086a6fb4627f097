"""A game's options in words. In a translation, they are read from its page of rules."""

import functools
import re
from typing import Any, NamedTuple

from cardcore import _catalog
from cardcore._catalog import GameInfo
from cardcore._catalog.options import Option
from cardcore.words._phrasebook import Phrasebook

# The cells of a row are the option's name, its label, its values and its summary.
_ROW = re.compile(r"^\| `(\w+)` \| (.+?) \| (.+?) \| (.+?) \|$", re.MULTILINE)
_NAMED_VALUE = re.compile(r"(?:^|, )([^,`]+) \(`(\w+)`\)")
# The options that the engine adds to a user's game.
_COMMON = ("players", "max_moves", "dealer", "deals", "target")


class OptionWords(NamedTuple):
    """An option for people: a short `label`, a `summary`, and a name for each of its `values`."""

    label: str
    summary: str
    values: dict[Any, str]


def describe(info: GameInfo, option: Option, book: Phrasebook) -> OptionWords:
    label = option.name.replace("_", " ")
    summary = option.summary
    named: dict[str, str] = {}
    if info._class and option.name not in _COMMON:
        summary = book.by_default.format(repr(option.default))
        if option.default is None or isinstance(option.default, bool):
            summary = book.by_default.format(book.values[option.default])
    elif book.code != "en":
        rows = _rows(_catalog.find("trick_game") if info._class else info, book.code)[option.name]
        # An option that a match changes has a second row.
        label, cell, summary = rows[0 if info.options.get(option.name) is option else -1]
        named = {code: name for name, code in _NAMED_VALUE.findall(cell)}

    def name(value: Any) -> str:
        is_common = value is None or isinstance(value, bool)
        usual = book.values[value] if is_common else str(value).replace("_", " ")
        return named.get(str(value), usual)

    return OptionWords(label, summary, {value: name(value) for value in option.values})


@functools.cache
def _rows(info: GameInfo, code: str) -> dict[str, list[list[str]]]:
    rows: dict[str, list[list[str]]] = {}
    for name, *cells in _ROW.findall(info._page(code)):
        rows.setdefault(name, []).append(cells)
    return rows
