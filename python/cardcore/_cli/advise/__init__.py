"""`cardcore advise`: ranked moves and odds for someone at a real table, on the public API alone."""

import argparse
import json
from collections.abc import Sequence

import cardcore as cc
from cardcore._cli import flags
from cardcore._cli.advise.session import Session
from cardcore._cli.save_slot import SaveSlot, check_resumed, load_plain_file, newest_save
from cardcore._cli.seats import read_seats
from cardcore._cli.wording import TerminalWords

_SIMULATIONS = 50_000
_SECONDS = 2
_SEATS = ("seat", "dealer", "first")


def add_commands(commands: flags.Commands, arguments: Sequence[str]) -> None:
    parser = commands.add_parser(
        "advise",
        help="get advice at a real table, from your cards and what you see",
        epilog="At the prompt, type what is asked for, or 'help'. The deal is saved as it goes.",
    )
    add = parser.add_argument
    add("--seat", help="where you sit; seats go clockwise from 0; default: 0")
    add("--dealer", metavar="SEAT", help="default: the last seat")
    add("--first", metavar="SEAT", help="who starts, if the rules are not to decide")
    add("--simulations", type=int, help=f"for each piece of advice; default: {_SIMULATIONS}")
    add("--seconds", type=float, help=f"the same, in time; default: {_SECONDS}")
    add("--seed", type=int, help="with --simulations, fixes the advice")
    flags.add_save_flags(parser)
    flags.add_language_flag(parser)
    # The advisor follows one deal. A match's options are left out, or two would be --dealer.
    flags.add_game(parser, [word for word in arguments if word != "--match"], optional=True)
    parser.set_defaults(run=_advise)


def _advise(given: argparse.Namespace) -> None:
    limits = given.simulations, given.seconds
    simulations, seconds = (_SIMULATIONS, _SECONDS) if limits == (None, None) else limits
    bot = cc.bots.Expert(simulations, seconds, seed=given.seed)
    language = flags.chosen_language(given).code
    table, path = (_new(given), None) if given.resume is None else _resumed(given)
    slot = SaveSlot(_stem(table.game.id), lambda: json.loads(table.to_json()), path)
    Session(table, bot, TerminalWords(language, table.game), slot).run_and_save(given.save)


def _new(given: argparse.Namespace) -> cc.Tracker:
    game = cc.Game(flags.named_game(given), **flags.chosen_options(given))
    seat, dealer, first = (_seat(name, getattr(given, name), game) for name in _SEATS)
    return game.track(seat or 0, dealer=dealer, first=first)


def _seat(flag: str, text: str | None, game: cc.Game) -> int | None:
    if text is None:
        return None
    seats = read_seats(text, game)
    if len(seats) != 1:
        raise cc.OptionError(f"--{flag} takes one seat.")
    return seats[0]


def _resumed(given: argparse.Namespace) -> tuple[cc.Tracker, str]:
    for name in _SEATS:
        if getattr(given, name) is not None:
            raise cc.OptionError(f"A saved deal keeps its seats, so it takes no --{name}.")
    path = given.resume or newest_save(_stem(given.game.id if given.game else "*"))
    table = load_plain_file(path)
    if not isinstance(table, cc.Tracker):
        raise cc.OptionError(f"{path} follows no real table: 'cardcore play' resumes it.")
    game = table.game
    check_resumed(path, game.id, (given.game or game).id, game.options, flags.chosen_options(given))
    return table, path


def _stem(game: str) -> str:
    return f"advise-{game}"
