"""Reading the command line: a game's options are flags."""

import argparse
import contextlib
import dataclasses
import functools
import importlib.util
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn, Protocol

from cardcore import _catalog, words
from cardcore._catalog.options import Option
from cardcore._cli import host
from cardcore._cli.translation import LANGUAGE, translated
from cardcore._errors import OptionError, nearest, shown
from cardcore._rules import Rules

_OPTION = "option_"

# Flags for the options whose own names clash with the commands' --deals and --match.
_RENAMED = {"deals": "--match-deals", "match": "--match-by"}


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, with the nearest known flag."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        given, unknown = super().parse_known_args(args, namespace)
        if unknown and unknown[0].startswith("-"):
            flag = unknown[0].partition("=")[0]
            known = ["--help", *re.findall(r"--[\w-]+", self.format_usage())]
            self.error(f"Unknown flag {shown(flag)}. {nearest(flag, dict.fromkeys(known))}")
        return given, unknown

    def format_help(self) -> str:
        """It is called only just before the program exits, so it translates the parser in place."""
        if LANGUAGE.get() == "en":
            return super().format_help()
        self.description, self.epilog = (
            it and translated(it) for it in (self.description, self.epilog)
        )
        for group in self._action_groups:
            group.title = group.title and translated(group.title)
        for action in self._actions:
            for each in (action, *getattr(action, "_choices_actions", ())):
                each.help = each.help and translated(each.help)
            if action.nargs != 0:
                action.metavar = translated(str(action.metavar or "VALUE"))
        usage = translated("usage:")
        formatter = self._get_formatter()
        formatter.add_usage(None, self._actions, self._mutually_exclusive_groups, f"{usage} ")
        return formatter.format_help() + "\n" + super().format_help().partition("\n\n")[2]

    def error(self, message: str) -> NoReturn:
        raise OptionError(message)


class Commands(Protocol):
    """What `Parser.add_subparsers` returns."""

    def add_parser(
        self, name: str, *, help: str, epilog: str | None = ..., aliases: Sequence[str] = ...
    ) -> Parser: ...


def add_json_flag(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_language_flag(parser: Parser) -> None:
    codes = " or ".join(words.languages())
    parser.add_argument("--language", "--lang", help=f"{codes}; default: by the locale")


def add_save_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--resume", nargs="?", const="", metavar="FILE", help="default: the last one saved here")
    add("--save", metavar="FILE", help="a new file to save the game to, and keep at its end")


def chosen_language(given: argparse.Namespace) -> words.Language:
    return words.language(given.language or default_language())


def language_named_in(arguments: Sequence[str]) -> str:
    """For the help and the errors, which are needed before the arguments are parsed."""
    parser = Parser(add_help=False)
    add_language_flag(parser)
    with contextlib.suppress(OptionError):
        given, _ = argparse.ArgumentParser.parse_known_args(parser, arguments)
        return chosen_language(given).code
    return default_language()


def default_language() -> str:
    try:
        return words.language(host.locale_name()).code
    except OptionError:
        return "en"


def add_game(parser: Parser, arguments: Sequence[str], optional: bool = False) -> None:
    """Adds GAME, and a flag for each option of the game that `arguments` name."""
    parser.add_argument(
        "game",
        type=_known_game,
        nargs="?" if optional else None,
        metavar="GAME",
        help="an id, or a .py file that has RULES; with --help, lists that game's flags",
    )
    typed: _catalog.GameKey | None = next(filter(_catalog.look_up, arguments), None)
    # A file is run only where it is surely GAME: straight after this parser's own command.
    if arguments[1:] and arguments[1].endswith(".py") and parser.prog.endswith(f" {arguments[0]}"):
        typed = rules_in(arguments[1])
    if typed is None:
        return
    named = _catalog.find(typed)
    group = parser.add_argument_group(f"options of {named.id}")
    is_match = "--match" in arguments
    said = words.language(LANGUAGE.get()).options(named, match=is_match)
    for name, option in (named.match_options if is_match else named.options).items():
        flag = _RENAMED.get(name, "--" + name.replace("_", "-"))
        common: dict[str, Any] = {"dest": _OPTION + name, "default": argparse.SUPPRESS}
        if isinstance(option.default, bool):
            action = argparse.BooleanOptionalAction
            group.add_argument(flag, action=action, help=said[name].summary, **common)
        else:
            summary = said[name].summary + ("" if option._read else _allowed(option, said[name]))
            read = functools.partial(_typed_value, option, said[name].values)
            group.add_argument(flag, type=read, metavar="VALUE", help=summary, **common)
    parser.set_defaults(**{_OPTION + name: value for name, value in _catalog.preset(typed).items()})


def named_game(given: argparse.Namespace) -> _catalog.GameKey:
    """GAME, which is required unless --resume is given."""
    if given.game is None:
        raise OptionError("Name a GAME, or --resume one. 'cardcore list' lists them.")
    info: _catalog.GameInfo = given.game
    return info._key


def chosen_options(given: argparse.Namespace) -> dict[str, Any]:
    flags = vars(given).items()
    return {name.removeprefix(_OPTION): value for name, value in flags if name.startswith(_OPTION)}


def find_game(name: str) -> _catalog.GameInfo:
    """GAME as it was typed: a name, or a Python file, which is then run."""
    if not _catalog.look_up(name) and os.path.isfile(f"{name}.py"):
        raise OptionError(f"For a game of your own, give its file: {shown(name + '.py')}.")
    return _catalog.find(rules_in(name) if name.endswith(".py") else name)


def _known_game(name: str) -> _catalog.GameInfo:
    try:
        return find_game(name)
    except OptionError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


@functools.cache
def rules_in(path: str) -> type[Rules]:
    """Runs a Python file, and returns its `RULES`."""
    spec = importlib.util.spec_from_file_location(f"_rules_{Path(path).stem}", path)
    if not (spec and spec.loader and os.path.isfile(path)):
        raise OptionError(f"There is no file {shown(path)}.")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    rules = getattr(module, "RULES", None)
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise OptionError(f"{shown(path)} must set RULES to its subclass of cardcore.Rules.")
    return rules


def _allowed(option: Option, said: words.OptionWords) -> str:
    """A translation lists the values by their names, which may be typed too."""
    if LANGUAGE.get() != "en":
        names = (value if type(value) is int else name for value, name in said.values.items())
        option = dataclasses.replace(option, values=tuple(names))
    return " " + translated(f"It is {option._allowed()}.")


def _typed_value(option: Option, names: Mapping[Any, str], text: str) -> object:
    """A word or its name in the user's language, a number, a list with commas, or JSON."""
    for value, name in names.items():
        if str(value).lower() == text.lower().replace("-", "_") or name.lower() == text.lower():
            return value
    if isinstance(option.default, str):
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        items = [int(it) if it.isdecimal() else it for it in map(str.strip, text.split(","))]
        return items if len(items) > 1 else text
