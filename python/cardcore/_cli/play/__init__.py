"""`cardcore play`: any game or match at the terminal, on the public API alone."""

from __future__ import annotations

import argparse
import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import cardcore as cc
from cardcore import words
from cardcore._cli.flags import (
    add_game,
    add_language_flag,
    add_save_flags,
    chosen_options,
    named_game,
    usual_language,
)
from cardcore._cli.keeping import SaveSlot, check_resumed, newest_save
from cardcore._cli.output import Screen
from cardcore._cli.play.company import Company
from cardcore._cli.play.save_file import read_save
from cardcore._cli.play.sitting import Sitting
from cardcore._cli.seats import read_seats
from cardcore._cli.signals import hanging_up_interrupts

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
    add_save_flags(parser)
    add("--pace", type=float, metavar="SECONDS", help=f"after a bot's move; default: {_PACE}")
    add_language_flag(parser)
    add_game(parser, arguments, optional=True)
    parser.set_defaults(run=_play)


def _play(given: argparse.Namespace) -> None:
    screen = Screen()
    pace = _PACE * screen.is_terminal if given.pace is None else given.pace
    if not 0 <= pace <= _SLOWEST_PACE:
        raise cc.OptionError(f"--pace must be from 0 to {_SLOWEST_PACE} seconds, not {pace}.")
    path = given.resume
    if path == "":
        path = newest_save(f"cardcore-{given.game.id if given.game else '*'}")
    table, company = _new(given) if path is None else _resumed(given, path)
    company = dataclasses.replace(company, **_changes(given, table.game, company))
    company.check(table.game)
    slot = SaveSlot(f"cardcore-{table.game.id}", read_save, path)
    if given.save is not None:
        slot.aim_at(given.save)
    sitting = Sitting(table, company, slot, screen, pace)
    try:
        with hanging_up_interrupts():
            sitting.play()
    finally:
        if not table.is_over or given.save is not None:
            sitting.save_on_leaving()


def _new(given: argparse.Namespace) -> tuple[cc.State | cc.Match, Company]:
    name, options = named_game(given), chosen_options(given)
    company = Company(language=usual_language())
    if given.match:
        return cc.match(name, given.seed, **options), company
    return cc.game(name, **options).deal(given.seed), company


def _resumed(given: argparse.Namespace, path: str) -> tuple[cc.State | cc.Match, Company]:
    table, company = read_save(path)
    if given.match and not isinstance(table, cc.Match):
        raise cc.OptionError(f"{path} is a single deal, not a match.")
    kept = table.options if isinstance(table, cc.Match) else table.game.options
    named = (given.game or table.game).id
    check_resumed(path, table.game.id, named, kept, chosen_options(given))
    return table, company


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
