"""`cardcore review`: the mistakes in a saved deal or match."""

import argparse
import sys
from collections.abc import Sequence

import cardcore as cc
from cardcore._cli import flags
from cardcore._cli.output import Screen, print_json
from cardcore._cli.phrases import phrases
from cardcore._cli.play.settings import read_save
from cardcore._cli.seats import read_seats
from cardcore._cli.wording import TerminalWords


def add_commands(commands: flags.Commands, arguments: Sequence[str]) -> None:
    parser = commands.add_parser("review", help="list the mistakes in a saved deal or match")
    add = parser.add_argument
    add("file", metavar="FILE", help="from 'cardcore play --save' or cardcore.save")
    add("--seat", metavar="SEAT", help="whose play; default: the first person's, or else 0")
    add("--rules", metavar="FILE.py", help="for a game of your own, the file that has RULES")
    add("--picture", metavar="FILE", help="also draw it, as .html, .svg or .png")
    flags.add_language_flag(parser)
    flags.add_json_flag(parser)
    parser.set_defaults(run=_review)


def _review(given: argparse.Namespace) -> None:
    table, settings = read_save(given.file, given.rules and flags.rules_in(given.rules))
    language = TerminalWords(given.language or settings.language, table.game)
    seats = (
        (settings.people[:1] or [0]) if given.seat is None else read_seats(given.seat, table.game)
    )
    if len(seats) != 1:
        raise cc.OptionError(f"--seat takes one seat, not {len(seats)}.")
    title = sys.stderr.isatty() and phrases(language.code)["reviewing"]
    review = cc.review(table, seats[0], progress=title)
    if given.json:
        print_json(review.to_dict())
    else:
        Screen().show("\n".join(language.review(review)))
    if given.picture:
        cc.pictures.save(review, given.picture, language=language.code)
