"""The `cardcore` command."""

import io
import os
import sys
from collections.abc import Sequence

from cardcore import _core
from cardcore._cli import advise, arena, catalog, demo, play, review, solve
from cardcore._cli.flags import Parser, language_named_in
from cardcore._cli.output import print_error
from cardcore._cli.translation import LANGUAGE
from cardcore._errors import CardcoreError

_USAGE_ERROR = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141
_ENGLISH_ONLY = ("arena", "tournament", "solve")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show Russian gets question marks, and not a crash.
        sys.stdout.reconfigure(errors="replace")
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except CardcoreError as error:
        print_error(error)
        return _USAGE_ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    return 0


def _run(arguments: Sequence[str]) -> None:
    is_english = bool(arguments) and arguments[0] in _ENGLISH_ONLY
    LANGUAGE.set("en" if is_english else language_named_in(arguments))
    parser = Parser(prog="cardcore", description="Card games and the bots that play them.")
    parser.add_argument("--version", action="version", version=f"cardcore {_core.VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (demo, catalog, play, review, advise, arena, solve):
        module.add_commands(commands, arguments)
    given = parser.parse_args(arguments)
    if hasattr(given, "run"):
        given.run(given)
    else:
        parser.print_help()
