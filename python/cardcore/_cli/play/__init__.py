"""`cardcore play`: any game or match at the terminal, on the public API alone."""

from __future__ import annotations

import argparse
import contextlib
import dataclasses
import signal
import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import cardcore as cc
from cardcore import words
from cardcore._cli.flags import add_game, add_language_flag, chosen_options, usual_language
from cardcore._cli.output import Screen
from cardcore._cli.play.company import Company, read_seats
from cardcore._cli.play.save_file import SaveFile, newest_save
from cardcore._cli.play.sitting import Sitting

if TYPE_CHECKING:
    from cardcore._cli.flags import Commands

_PACE = 0.4
_SLOWEST_PACE = 60


def add_commands(commands: Commands, arguments: Sequence[str]) -> None:
    parser = commands.add_parser(
        "play",
        help="play against bots, or with friends at one keyboard",
        epilog="At the prompt, type a move or 'help'. Ctrl-C saves the game.",
    )
    add = parser.add_argument
    add("--match", action="store_true", help="play a whole match, and not one deal")
    add("--level", type=int, help="the bots' strength, from 1 to 5; default: 3")
    seats = parser.add_mutually_exclusive_group().add_argument
    seats("--seat", metavar="SEATS", help="where people sit, as in 2 or 0,2 or none; default: 0")
    seats("--hot-seat", action="store_const", const="all", dest="seat", help="people in all seats")
    add("--people", metavar="NAMES", help="their names, as in Ann,Boris")
    add("--seed", type=int, help="fixes the cards and the bots; default: a secure shuffle")
    add("--resume", nargs="?", const="", metavar="FILE", help="default: the last one saved here")
    add("--save", metavar="FILE", help="where the game is saved, also when it is over")
    add("--pace", type=float, metavar="SECONDS", help=f"after a bot's move; default: {_PACE}")
    add_language_flag(parser)
    add_game(parser, arguments, optional=True)
    parser.set_defaults(run=_play)


def _play(given: argparse.Namespace) -> None:
    screen = Screen()
    pace = _PACE * screen.is_terminal if given.pace is None else given.pace
    if not 0 <= pace <= _SLOWEST_PACE:
        raise cc.OptionError(f"--pace must be from 0 to {_SLOWEST_PACE} seconds, not {pace}.")
    table, company, file = _new(given) if given.resume is None else _resumed(given)
    company = dataclasses.replace(company, **_changes(given, table.game, company))
    company.check(table.game)
    if given.save is not None:
        file.aim_at(given.save)
    sitting = Sitting(table, company, file, screen, pace)
    try:
        # Closing the terminal, or `kill`, then saves the game as Ctrl-C does.
        with _on_signals(signal.default_int_handler):
            sitting.play()
    finally:
        if not table.is_over or given.save is not None:
            with _on_signals(signal.SIG_IGN):
                sitting.save_on_leaving()


def _new(given: argparse.Namespace) -> tuple[cc.State | cc.Match, Company, SaveFile]:
    if given.game is None:
        raise cc.OptionError("Name a GAME, or --resume one. 'cardcore list' lists them.")
    name, options = given.game.id, chosen_options(given)
    table = (
        cc.match(name, given.seed, **options)
        if given.match
        else cc.game(name, **options).deal(given.seed)
    )
    return table, Company(language=usual_language()), SaveFile(name)


def _resumed(given: argparse.Namespace) -> tuple[cc.State | cc.Match, Company, SaveFile]:
    path = given.resume or newest_save(given.game and given.game.id)
    table, company, file = SaveFile.read(path)
    if given.game and given.game.id != table.game.id:
        raise cc.OptionError(f"{path} is a game of {table.game.id}, not of {given.game.id}.")
    if given.match and not isinstance(table, cc.Match):
        raise cc.OptionError(f"{path} is a single deal, not a match.")
    kept = table.options if isinstance(table, cc.Match) else table.game.options
    for name, value in chosen_options(given).items():
        if kept.get(name) != value:
            raise cc.OptionError(f"A saved game keeps its options: {name} is {kept.get(name)!r}.")
    return table, company, file


def _changes(given: argparse.Namespace, game: cc.Game, company: Company) -> dict[str, Any]:
    """What the flags change in the usual company, or in a saved one."""
    flags = {name: getattr(given, name) for name in ("level", "seed", "language")}
    if given.language is not None:
        flags["language"] = words.language(given.language).code
    if given.people is not None:
        flags["names"] = [name.strip() for name in given.people.split(",")]
        if len(flags["names"]) != len(company.people):
            flags["people"] = list(range(len(flags["names"])))
    if given.seat is not None:
        flags["people"] = read_seats(given.seat, game)
        if len(flags["people"]) != len(company.people):
            flags.setdefault("names", [])
    return {name: value for name, value in flags.items() if value is not None}


@contextlib.contextmanager
def _on_signals(handler: Any) -> Iterator[None]:
    """Handles the signals that end a program, but for those that it was told to ignore."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = (getattr(signal, name, None) for name in ("SIGINT", "SIGHUP", "SIGTERM") if is_main)
    heeded = [n for n in numbers if n and signal.getsignal(n) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
