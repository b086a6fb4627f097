"""The file that a game at the terminal goes to, and is resumed from."""

from __future__ import annotations

import itertools
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cardcore as cc
from cardcore._cli.signals import uninterrupted
from cardcore._disk import naming_the_file, write_atomically


class SaveSlot:
    """With no `path`, it takes a free name that starts with `stem`. `read` refuses a file that is
    not of the kind saved here."""

    def __init__(self, stem: str, read: Callable[[str], object], path: str | None = None) -> None:
        self._stem, self._read, self.path = stem, read, path

    def aim_at(self, path: str) -> None:
        self.path = self._checked(path)

    def write(self, saved: dict[str, Any], path: str | None = None) -> str:
        """Returns the path, which later saves will use too."""
        path = self.path or self._unused_name("") if path is None else self._checked(path)
        with naming_the_file("write", path):
            write_atomically(os.path.realpath(path), [json.dumps(saved).encode(), b"\n"])
        self.path = path
        return path

    def write_on_leaving(self, saved: dict[str, Any]) -> str:
        """No one is left to ask for another name, so a temporary folder is the last resort. A
        second Ctrl-C does not stop it."""
        with uninterrupted():
            try:
                return self.write(saved)
            except cc.CardcoreError as error:
                path = self.write(saved, self._unused_name(tempfile.mkdtemp(prefix="cardcore-")))
                print(f"cardcore: {error}", file=sys.stderr)
                return path

    def _checked(self, path: str) -> str:
        """A slip of the keyboard must not destroy a file that is no saved game."""
        path = os.path.expanduser(path)
        if not os.path.basename(path) or not os.path.isdir(os.path.dirname(path) or "."):
            raise cc.OptionError(f"Cannot write {path!r}: name a file in a folder that exists.")
        if os.path.exists(path) and not (os.path.isfile(path) and os.path.getsize(path) == 0):
            try:
                self._read(path)
            except cc.CardcoreError:
                words = f"{path} exists and is no saved game. Choose another name."
                raise cc.OptionError(words) from None
        return path

    def _unused_name(self, folder: str) -> str:
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (os.path.join(folder, f"{self._stem}{end}.json") for end in endings)
        return next(path for path in paths if not os.path.lexists(path))


def load_plain_file(path: str) -> Any:
    """Reading a pipe or a device would wait for ever."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise cc.OptionError(f"Cannot read {path}: it is not a plain file.")
    return cc.load(path)


def newest_save(stem: str) -> str:
    """Of the files here that a slot named, the last one written. `stem` may hold a `*`."""
    patterns = (f"{stem}{end}.json" for end in ("", "-[0-9]*"))
    found = [path for pattern in patterns for path in Path().glob(pattern) if path.is_file()]
    if not found:
        raise cc.OptionError("No saved game was found in this folder. Give --resume a FILE.")
    return str(max(found, key=lambda path: path.stat().st_mtime_ns))


def check_resumed(
    path: str, saved: str, named: str, kept: dict[str, Any], flags: dict[str, Any]
) -> None:
    """The game and the options on the command line must be those of the file."""
    if named != saved:
        raise cc.OptionError(f"{path} is a game of {saved}, not of {named}.")
    for name, value in flags.items():
        if kept.get(name) != value:
            raise cc.OptionError(f"A saved game keeps its options: {name} is {kept.get(name)!r}.")
