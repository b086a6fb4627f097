"""The `cardcore` command."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from cardcore import _core
from cardcore._cli import advise, arena, catalog, demo, play, solve
from cardcore._cli.flags import Parser
from cardcore._errors import CardcoreError

_USER_MISTAKE = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An 8-bit terminal should lose the Russian names, not the whole command.
        sys.stdout.reconfigure(errors="replace")
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except CardcoreError as error:
        print(f"cardcore: {error}", file=sys.stderr)
        return _USER_MISTAKE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return 0


def _run(arguments: Sequence[str]) -> None:
    parser = Parser(prog="cardcore", description="Card games and the bots that play them.")
    parser.add_argument("--version", action="version", version=f"cardcore {_core.VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (demo, catalog, play, advise, arena, solve):
        module.add_commands(commands, arguments)
    given = parser.parse_args(arguments)
    if hasattr(given, "run"):
        given.run(given)
    else:
        parser.print_help()
