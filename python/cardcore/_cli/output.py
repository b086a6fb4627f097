"""Writing to the terminal, and reading a line from it."""

import contextlib
import errno
import io
import json
import re
import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cardcore._cli.translation import translated
from cardcore._errors import one_line, printable
from cardcore._values import Suit

_CARD = re.compile(r"\b([2-9TJQKA])([CDHS])\b")
_RED_CARD = re.compile(r"(10|\w)[♦♥]|\bRJ\b|\b[Кк]расн\w+ джокер\w*")
_BLACK_CARD = re.compile(r"(10|\w)[♣♠]|\bBJ\b|\b[Чч]ёрн\w+ джокер\w*")
_IN_ASCII = str.maketrans("♣♦♥♠→✓░·×", "CDHS>+#.X")


class Screen(Console):
    def __init__(self) -> None:
        super().__init__(highlight=False, markup=False, emoji=False)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "The reader has gone.")

    def say(self, plain: str) -> None:
        """As `show`, for text whose cards are written as "TH"."""
        self.show(_CARD.sub(lambda card: card[1].replace("T", "10") + Suit(card[2]).symbol, plain))

    def show(self, lines: str, style: str = "") -> None:
        """Prints text with its cards in colour. Suit signs become letters where they must."""
        lines = printable(lines)
        text = Text(lines.translate(_IN_ASCII) if self.options.ascii_only else lines, style)
        for cards, colour in ((_RED_CARD, "bold red"), (_BLACK_CARD, "bold")):
            for card in cards.finditer(lines):
                text.stylize(colour, *card.span())
        self.print(text, soft_wrap=True)

    def fill(self, pieces: Sequence[str]) -> None:
        """Shows the pieces on as few lines as fit the screen."""
        lines = list(pieces[:1])
        for piece in pieces[1:]:
            if cell_len(f"{lines[-1]}  {piece}") >= self.width:
                lines.append(" " * cell_len(pieces[0]))
            lines[-1] += f"  {piece}"
        for line in lines:
            self.show(line)

    def page(self, markdown: str) -> None:
        if self.is_terminal:
            from rich.markdown import Markdown

            self.print(Markdown(markdown))
        else:
            print(markdown, end="")

    def wipe(self) -> None:
        """Clears the screen and its scrollback."""
        self.clear()
        if not self.is_dumb_terminal:
            print("\x1b[3J", end="", flush=True)

    @property
    def has_tty(self) -> bool:
        """Whether both input and output are a terminal."""
        return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    def ask(self, prompt: str) -> str:
        """A typed line, stripped. Raises `EOFError` when the input ends."""
        if sys.stdin is None:
            raise EOFError
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            # It can be changed only before the first read.
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        if self.has_tty:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Gives input() its arrow keys and history.
        try:
            line = input(printable(prompt)).strip()
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not self.has_tty:
            print(printable(line))
        return line


def print_error(message: object) -> None:
    print(f"cardcore: {translated(one_line(message))}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
