"""Bridge's tools, beside endplay."""

from endplay.parsers import pbn

from cardcore import bridge
from tables import outside_data

BOARDS = "pbn/endplay_example2.pbn"


def test_reading(rate):
    path = outside_data(BOARDS)
    rate(lambda: bridge.read(path), {"boards read": len(bridge.read(path))})


def test_reading_of_the_peer(rate):
    def read():
        with outside_data(BOARDS).open(encoding="utf-8") as file:
            return pbn.load(file)

    rate(read, {"peer boards read": len(read())})
