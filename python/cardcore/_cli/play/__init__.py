"""`cardcore play`: any game or match at the terminal, on the public API alone."""

import argparse
import dataclasses
from collections.abc import Sequence
from typing import Any

import cardcore as cc
from cardcore import words
from cardcore._cli import flags
from cardcore._cli.play.session import PACE, Session
from cardcore._cli.play.settings import Settings, read_save, snapshot
from cardcore._cli.save_slot import OwnRules, SaveSlot, check_resumed, newest_save
from cardcore._cli.seats import read_seats

_MAX_PACE = 60


def add_commands(commands: flags.Commands, arguments: Sequence[str]) -> None:
    parser = commands.add_parser(
        "play",
        help="play against bots, or with friends at one keyboard",
        epilog="At the prompt, type a move or 'help'. The game is saved as it goes.",
    )
    add = parser.add_argument
    add("--match", action="store_true", help="play a whole match, and not one deal")
    add("--level", type=int, help="the bots' strength, from 1 to 5; default: 3")
    seats = parser.add_mutually_exclusive_group().add_argument
    seats("--seat", metavar="SEATS", help="where people sit, as in 2 or 0,2 or none; default: 0")
    seats("--hot-seat", action="store_const", const="all", dest="seat", help="people in all seats")
    add("--people", metavar="NAMES", help="their names, as in Ann,Boris")
    add("--seed", type=int, help="fixes the cards and the bots; default: a secure shuffle")
    flags.add_save_flags(parser)
    add("--pace", type=float, metavar="SECONDS", help=f"for a bot's move; default: {PACE}")
    add(
        "--remember",
        action=argparse.BooleanOptionalAction,
        help="show the cards that were seen to enter other hands",
    )
    flags.add_language_flag(parser)
    flags.add_game(parser, arguments, optional=True)
    parser.set_defaults(run=_play)


def _play(given: argparse.Namespace) -> None:
    if given.pace is not None and not 0 <= given.pace <= _MAX_PACE:
        raise cc.OptionError(f"--pace must be from 0 to {_MAX_PACE} seconds, not {given.pace}.")
    path = given.resume
    rules = given.game and given.game._class
    if path == "":
        path = newest_save(f"cardcore-{given.game.id if given.game else '*'}", rules)
    table, settings = _new(given) if path is None else _resumed(given, path, rules)
    settings = dataclasses.replace(settings, **_changes(given, table.game, settings))
    settings.check(table.game)
    slot = SaveSlot(f"cardcore-{table.game.id}", lambda: snapshot(table, settings), path, rules)
    kind = Session
    if table.game.id == "bridge":
        # `cardcore.bridge` is slow to import.
        from cardcore._cli.play.bridge import BridgeSession

        kind = BridgeSession
    kind(table, settings, slot, given.pace).run_and_save(given.save)


def _new(given: argparse.Namespace) -> tuple[cc.State | cc.Match, Settings]:
    name = flags.named_game(given)
    options = flags.chosen_options(given)
    settings = Settings(language=flags.default_language())
    if given.match:
        return cc.Match(name, given.seed, **options), settings
    return cc.Game(name, **options).deal(given.seed), settings


def _resumed(
    given: argparse.Namespace, path: str, rules: OwnRules
) -> tuple[cc.State | cc.Match, Settings]:
    table, settings = read_save(path, rules)
    if given.match and not isinstance(table, cc.Match):
        raise cc.OptionError(f"{path} is a single deal, not a match.")
    kept = table.options if isinstance(table, cc.Match) else table.game.options
    named = (given.game or table.game).id
    check_resumed(path, table.game.id, named, kept, flags.chosen_options(given))
    return table, settings


def _changes(given: argparse.Namespace, game: cc.Game, settings: Settings) -> dict[str, Any]:
    """What the flags change in the default settings, or in the saved ones."""
    changed = {name: getattr(given, name) for name in ("level", "seed", "language", "remember")}
    if given.language is not None:
        changed["language"] = words.language(given.language).code
    if given.people is not None:
        changed["names"] = [name.strip() for name in given.people.split(",")]
        if len(changed["names"]) != len(settings.people):
            changed["people"] = list(range(len(changed["names"])))
    if given.seat is not None:
        changed["people"] = read_seats(given.seat, game)
        if len(changed["people"]) != len(settings.people):
            changed.setdefault("names", [])
    return {name: value for name, value in changed.items() if value is not None}
