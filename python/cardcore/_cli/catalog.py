"""`cardcore list` and `cardcore rules`."""

import argparse
from collections.abc import Sequence
from typing import Any

from rich.table import Table

from cardcore._catalog import GameInfo, games
from cardcore._cli.flags import (
    Commands,
    add_json_flag,
    add_language_flag,
    chosen_language,
    find_game,
)
from cardcore._cli.output import Screen, print_json
from cardcore._cli.translation import translated
from cardcore.words import Language, language


def add_commands(commands: Commands, _arguments: Sequence[str]) -> None:
    listing = commands.add_parser("list", aliases=["games"], help="list the games")
    add_language_flag(listing)
    add_json_flag(listing)
    listing.set_defaults(run=_list)

    rules = commands.add_parser("rules", help="print a game's rules and options")
    rules.add_argument("game", metavar="GAME")
    add_language_flag(rules)
    add_json_flag(rules)
    rules.set_defaults(run=_rules)


def _list(given: argparse.Namespace) -> None:
    words = chosen_language(given)
    if given.json:
        return print_json([_as_dict(info, _for_json(given)) for info in games()])
    # A game's Russian title is one of its names, so a Russian reader needs no other.
    headings = (
        ["game", "title", "players", "also called"] if words.code == "en" else ["game", "players"]
    )
    table = Table(*map(translated, headings), box=None, pad_edge=False)
    for info in games():
        players = info.options["players"]
        counts = players.numbers or players.values
        span = f"{counts[0]}-{counts[-1]}" if len(counts) > 1 else str(counts[0])
        if words.code == "en":
            table.add_row(info.id, info.title, span, ", ".join(info.aliases))
        else:
            table.add_row(words.title(info), span)
    Screen().print(table)


def _rules(given: argparse.Namespace) -> None:
    info = find_game(given.game)
    if given.json:
        words = _for_json(given)
        print_json(_as_dict(info, words) | {"rules": words.rules(info)})
    else:
        Screen().page(chosen_language(given).rules(info))


def _for_json(given: argparse.Namespace) -> Language:
    """What programs read does not change with the locale."""
    return language(given.language or "en")


def _as_dict(info: GameInfo, words: Language) -> dict[str, Any]:
    said = words.options(info)
    options = {
        name: {
            "summary": said[name].summary,
            "default": option.default,
            "values": option.values,
            "numbers": [option.numbers[0], option.numbers[-1]] if option.numbers else None,
        }
        for name, option in info.options.items()
    }
    return {"id": info.id, "title": words.title(info), "aliases": info.aliases, "options": options}
