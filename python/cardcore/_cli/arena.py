"""`cardcore arena` and `cardcore tournament`."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from cardcore._cli.flags import Commands, Parser, add_game, add_json_flag, chosen_options
from cardcore._cli.output import print_json
from cardcore._contests.arena import arena
from cardcore._contests.tournament import tournament
from cardcore._errors import OptionError, shown
from cardcore._game import Game, game
from cardcore._match import Match, match
from cardcore._named_bots import BOT_FORMS, named_bot
from cardcore.bots import Bot

_DEFAULT_BOTS = "random,heuristic,level:1"


def add_commands(commands: Commands, arguments: Sequence[str]) -> None:
    epilog = f"A BOT is {BOT_FORMS}."
    parser = commands.add_parser("arena", help="measure one bot against another", epilog=epilog)
    add_game(parser, arguments)
    parser.add_argument("--bot", default="heuristic", metavar="BOT", help="default: heuristic")
    parser.add_argument("--opponent", default="random", metavar="BOT", help="default: random")
    _add_run_flags(parser)
    parser.set_defaults(run=_arena)

    parser = commands.add_parser("tournament", help="rate bots, all against all", epilog=epilog)
    add_game(parser, arguments)
    parser.add_argument(
        "--bots", default=_DEFAULT_BOTS, metavar="BOT,BOT,...", help=f"default: {_DEFAULT_BOTS}"
    )
    _add_run_flags(parser)
    parser.set_defaults(run=_tournament)


def _add_run_flags(parser: Parser) -> None:
    parser.add_argument("--deals", type=int, default=1000, help="default: 1000")
    parser.add_argument("--seed", type=int, help="default: a new one, which is printed")
    parser.add_argument("--threads", type=int, help="default: all cores")
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="keep finished deals here, and go on from them"
    )
    parser.add_argument(
        "--match", action="store_true", help="play whole matches; --deals counts them"
    )
    add_json_flag(parser)


def _arena(given: argparse.Namespace) -> None:
    played = _played(given)
    pair = _bot(given.bot, played), _bot(given.opponent, played)
    result = arena(played, *pair, **_run_settings(given))
    opponent = given.opponent if played.players > 1 else None
    if given.json:
        names = {"bot": given.bot, "opponent": opponent}
        print_json(_setup(given, played) | names | result.to_dict())
    else:
        against = f" against {opponent}" if opponent else ""
        print(f"{_title(given)}: {given.bot}{against}, seed {result.seed}\n{result}")


def _tournament(given: argparse.Namespace) -> None:
    played = _played(given)
    names = given.bots.replace(",", " ").split()
    for name in names:
        if names.count(name) > 1:
            raise OptionError(f"--bots names {shown(name)} twice.")
    result = tournament(
        played, {name: _bot(name, played) for name in names}, **_run_settings(given)
    )
    if given.json:
        print_json(_setup(given, played) | result.to_dict())
    else:
        print(f"{_title(given)}\n{result}")


def _played(given: argparse.Namespace) -> Game | Match:
    return (match if given.match else game)(given.game._key, **chosen_options(given))


def _run_settings(given: argparse.Namespace) -> dict[str, Any]:
    flags = {name: getattr(given, name) for name in ("deals", "seed", "threads", "checkpoint")}
    return flags | {"progress": sys.stderr.isatty()}


def _setup(given: argparse.Namespace, played: Game | Match) -> dict[str, Any]:
    return {"game": given.game.id, "match": given.match, "options": played.options}


def _title(given: argparse.Namespace) -> str:
    return f"{given.game.title} matches" if given.match else str(given.game.title)


def _bot(text: str, played: Game | Match) -> Bot:
    return named_bot(text, played.game if isinstance(played, Match) else played)
