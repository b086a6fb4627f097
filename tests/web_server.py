"""The web table's server on a loopback port, for the tests that visit it."""

import contextlib
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path
from unittest import mock

from crazy_eights import CrazyEights
from euchre import Euchre
from freecell import FreeCell
from web_table import server, turns
from web_table.registry import Registry
from web_table.store import Store

OWN_GAMES = (CrazyEights, Euchre, FreeCell)
EXAMPLE = Path(server.__file__).parent


@contextlib.contextmanager
def running_server():
    """Gives the registry, whose tables hold the truth, and its host and port. Bots never pause."""
    with (
        contextlib.closing(Store()) as store,
        mock.patch.object(turns, "MIN_PAUSES", [0] * 5),
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        registry = Registry(store, 0, OWN_GAMES)
        serving = server.create_server(registry, listener)
        thread = threading.Thread(target=serving.run, args=([listener],))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield registry, address
        finally:
            serving.should_exit = True
            thread.join()


@contextlib.contextmanager
def server_process(folder, *flags):
    """The command, run in a folder. Gives the process and its host and port, and then kills it."""
    command = [sys.executable, EXAMPLE, "--port", "0", "--pace", "0", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            [address] = re.findall(r"http://(127\.0\.0\.1:\d+)/", process.stdout.readline())
            yield process, address
        finally:
            process.kill()
