"""Reading the command line: a game's options are flags."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from cardcore import _catalog
from cardcore._errors import OptionError, nearest, shown
from cardcore._game import Game, game

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction["Parser"]

_OPTION = "option_"


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, with the nearest known flag."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        given, unknown = super().parse_known_args(args, namespace)
        if unknown and unknown[0].startswith("-"):
            flag = unknown[0].partition("=")[0]
            self.error(f"Unknown flag {shown(flag)}. {nearest(flag, self._option_string_actions)}")
        return given, unknown

    def error(self, message: str) -> NoReturn:
        raise OptionError(message)


def add_json_flag(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_game(parser: Parser, arguments: Sequence[str]) -> None:
    """Adds GAME, and a flag for each option of the game that `arguments` name."""
    parser.add_argument(
        "game", type=_known_game, metavar="GAME", help="with --help, lists that game's flags"
    )
    named = next(filter(None, map(_catalog.look_up, arguments)), None)
    if named is None:
        return
    group = parser.add_argument_group(f"options of {named.id}")
    for name, option in named.options.items():
        flag = "--" + name.replace("_", "-")
        common: dict[str, Any] = {"dest": _OPTION + name, "default": argparse.SUPPRESS}
        if isinstance(option.default, bool):
            action = argparse.BooleanOptionalAction
            group.add_argument(flag, action=action, help=option.summary, **common)
        else:
            summary = f"{option.summary} {option._allowed().capitalize()}."
            group.add_argument(flag, type=_typed_value, metavar="VALUE", help=summary, **common)


def chosen_game(given: argparse.Namespace) -> Game:
    info = given.game
    options = {}
    for name, option in info.options.items():
        if hasattr(given, _OPTION + name):
            value = getattr(given, _OPTION + name)
            options[name] = None if value == "none" and None in option.values else value
    return game(info.id, **options)


def _known_game(name: str) -> _catalog.GameInfo:
    try:
        return _catalog.find(name)
    except OptionError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _typed_value(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text.lower().replace("-", "_")
