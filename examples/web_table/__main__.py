"""Starts the server: `python examples/web_table`."""

import argparse
import contextlib
import runpy
import socket
import sqlite3
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="web_table", description="A card table in the browser.")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--pace", type=float, default=0.8, help="seconds for a bot's move")
    parser.add_argument(
        "--database",
        default="web_table.sqlite",
        metavar="FILE",
        help="where the tables are kept, or :memory: for nowhere; default: %(default)s",
    )
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        metavar="URL",
        help="the address at which a proxy shows the table, such as https://cards.example.org",
    )
    parser.add_argument("games", nargs="*", metavar="FILE", help="games of your own, with RULES")
    arguments = parser.parse_args()
    if not 0 <= arguments.pace <= 60:
        parser.error("--pace must be from 0 to 60 seconds.")

    # Run as a folder, Python puts this folder on the path, but the import needs its parent.
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    try:
        from web_table import origins, registry, server, store
    except ModuleNotFoundError as error:
        parser.error(f'{error.name} is missing. In a clone of cardcore: pip install ".[web]"')

    public = []
    for address in arguments.origin:
        try:
            public.append(origins.origin_of(address))
        except ValueError as error:
            parser.error(f"--origin cannot be {address!r}: {error}")

    own_games = []
    for path in arguments.games:
        if not Path(path).is_file() or "RULES" not in (names := runpy.run_path(path)):
            parser.error(f"{path!r} is not a Python file that sets RULES.")
        own_games.append(names["RULES"])

    is_ipv6 = ":" in arguments.host
    try:
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        listener = socket.create_server((arguments.host, arguments.port), family=family)
    except (OSError, OverflowError) as error:
        parser.error(f"Cannot listen on {arguments.host!r}, port {arguments.port}: {error}")
    try:
        kept = store.Store(arguments.database)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"Cannot keep tables in {arguments.database!r}: {error}. See --database.")
    host = f"[{arguments.host}]" if is_ipv6 else arguments.host
    print(f"The table is at http://{host}:{listener.getsockname()[1]}/", flush=True)
    with contextlib.closing(kept), contextlib.suppress(KeyboardInterrupt):
        tables = registry.Registry(kept, arguments.pace, own_games)
        server.create_server(tables, listener, public).run([listener])


if __name__ == "__main__":
    main()
