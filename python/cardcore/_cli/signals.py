"""The signals that end a program, while a game is still to be saved."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Any


def uninterrupted() -> contextlib.AbstractContextManager[None]:
    return _on_signals(signal.SIG_IGN)


def hanging_up_interrupts() -> contextlib.AbstractContextManager[None]:
    """Closing the terminal, or `kill`, then saves the game as Ctrl-C does."""
    return _on_signals(signal.default_int_handler)


@contextlib.contextmanager
def _on_signals(handler: Any) -> Iterator[None]:
    """Handles the signals that end a program, but for those that it was told to ignore."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = (getattr(signal, name, None) for name in ("SIGINT", "SIGHUP", "SIGTERM") if is_main)
    heeded = [n for n in numbers if n and signal.getsignal(n) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
