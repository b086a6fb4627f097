"""`cardcore arena`."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardcore import _core, bots
from cardcore._arena import arena
from cardcore._cli.flags import add_game, add_json_flag, chosen_options
from cardcore._cli.output import print_json
from cardcore._errors import OptionError, shown
from cardcore._game import game
from cardcore._matches import match

if TYPE_CHECKING:
    from cardcore._cli.flags import Commands

_BOT_FORMS = (
    "random, heuristic, level:1 to level:5, ismcts, pimc or expert; the last three take a count or "
    "seconds a move, as in ismcts:2000 or expert:0.1s"
)


def add_commands(commands: Commands, arguments: Sequence[str]) -> None:
    parser = commands.add_parser(
        "arena", help="measure one bot against another", epilog=f"A BOT is {_BOT_FORMS}."
    )
    add_game(parser, arguments)
    parser.add_argument("--bot", default="heuristic", metavar="BOT", help="default: heuristic")
    parser.add_argument("--opponent", default="random", metavar="BOT", help="default: random")
    parser.add_argument("--deals", type=int, default=1000, help="default: 1000")
    parser.add_argument("--seed", type=int, help="default: a new one, which is printed")
    parser.add_argument("--threads", type=int, help="default: all cores")
    parser.add_argument(
        "--match", action="store_true", help="play whole matches; --deals counts them"
    )
    add_json_flag(parser)
    parser.set_defaults(run=_arena)


def _arena(given: argparse.Namespace) -> None:
    played = (match if given.match else game)(given.game.id, **chosen_options(given))
    bot, opponent, seed = _bot(given.bot), _bot(given.opponent), _core.seed_or_fresh(given.seed)
    result = arena(played, bot, opponent, given.deals, seed=seed, threads=given.threads)
    if given.json:
        setup = {
            "game": given.game.id,
            "match": given.match,
            "options": played.options,
            "seed": seed,
        }
        print_json(setup | {"bot": given.bot, "opponent": given.opponent} | result.to_dict())
    else:
        title = given.game.title + (" matches" if given.match else "")
        print(f"{title}: {given.bot} against {given.opponent}, seed {seed}\n{result}")


def _bot(text: str) -> bots.Bot:
    form = re.fullmatch(r"([a-z]+)(?::?(?:(\d{1,12})|(\d*\.?\d+)s))?", text.lower())
    match form.groups() if form else ():
        case ("random", None, None):
            return bots.Random()
        case ("heuristic", None, None):
            return bots.Heuristic()
        case ("level", str(number), None):
            return bots.level(int(number))
        case ("ismcts" | "expert" | "pimc" as name, count, seconds):
            searcher = (
                bots.PIMC if name == "pimc" else bots.Expert if name == "expert" else bots.ISMCTS
            )
            return searcher(int(count) if count else None, float(seconds) if seconds else None)
    raise OptionError(f"Unknown bot {shown(text)}. A bot is {_BOT_FORMS}.")
