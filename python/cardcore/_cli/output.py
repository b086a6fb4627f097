"""Writing to the terminal."""

from __future__ import annotations

import errno
import json
import re

from rich.console import Console
from rich.text import Text

from cardcore._values import Suit

_CARD = re.compile(r"\b([2-9TJQKA])([CDHS])\b")


class Screen(Console):
    def __init__(self) -> None:
        super().__init__(highlight=False, markup=False, emoji=False)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "The reader has gone.")

    def with_suits(self, plain: str) -> Text:
        """The text with its cards in colour, and with suit signs where the terminal has them."""
        text = Text()
        start = 0
        for card in _CARD.finditer(plain):
            suit = Suit(card[2])
            sign = suit.value if self.options.ascii_only else suit.symbol
            text.append(plain[start : card.start()])
            text.append(card[1] + sign, "bold red" if suit in "DH" else "bold")
            start = card.end()
        return text.append(plain[start:])

    def say(self, plain: str = "") -> None:
        self.print(self.with_suits(plain), soft_wrap=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
