"""The web table's server on a loopback port, for the tests that visit it."""

import contextlib
import socket
import threading

from web_table import server


@contextlib.contextmanager
def running_club(pace=0):
    """Gives the club, whose tables hold the truth, and its host and port."""
    club = server.Club(pace)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = server.serving(club, listener)
        thread = threading.Thread(target=serving.run, args=([listener],))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield club, address
        finally:
            serving.should_exit = True
            thread.join()
