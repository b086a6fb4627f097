"""The file that a game at the terminal is saved to as it goes, and resumed from."""

import contextlib
import hashlib
import itertools
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cardcore as cc
from cardcore._cli.output import print_error
from cardcore._cli.signals import signals_ignored
from cardcore._disk import (
    check_writable,
    close_on_windows,
    naming_the_file,
    try_lock,
    write_atomically,
)

Saved = dict[str, Any]
# The class of a user's own game.
OwnRules = type[cc.Rules] | None

# More than any saved game, so that a huge file is refused without being read whole.
_MAX_BYTES = 1 << 27
_MAX_NAMES_TRIED = 8
# The keys under which a deal, a match and a tracker list their moves.
_MOVE_LISTS = ("moves", "deals", "entries")


class SaveSlot:
    """Saves `snapshot()`, and replaces no file but an earlier state of the same game.

    `resumed` is the file that the game came from. Without one, the slot makes a file whose name
    starts with `stem`. That file is provisional: unless the player asks for a save to it, it is
    removed when the game ends or is saved elsewhere.
    """

    def __init__(
        self, stem: str, snapshot: Callable[[], Saved], resumed: str | None, rules: OwnRules = None
    ) -> None:
        self.rules = rules
        self._stem, self._snapshot, self._path = stem, snapshot, resumed
        self._is_provisional = resumed is None
        self._initial = snapshot()
        self._latest = self._initial if resumed else None
        # Digests of all that the slot wrote, by which it knows its own files even after an undo.
        self._digests: set[bytes] = set()
        self._has_warned = False

    def save(self, path: str | None = None) -> str:
        """A save that the player asked for. Returns the path, which later saves will use too."""
        if path is None:
            path = self._write_anywhere(self._snapshot())
        else:
            path = os.path.expanduser(path)
            if not os.path.basename(path) or not os.path.isdir(os.path.dirname(path) or "."):
                raise cc.OptionError(f"Cannot write {path!r}: name a file in a folder that exists.")
            try:
                self._write(path, self._snapshot())
            except cc.OptionError as error:
                raise cc.OptionError(f"{error} Choose another name.") from None
            if self._path and os.path.realpath(self._path) != os.path.realpath(path):
                self._remove_provisional()
        self._path = path
        self._is_provisional = False
        return path

    def autosave(self) -> None:
        """Saves any change. If nothing can be written, it says so once and lets play go on."""
        if (saved := self._snapshot()) != self._latest:
            try:
                self._write_anywhere(saved)
            except cc.CardcoreError as error:
                if not self._has_warned:
                    print_error(f"The game is not being saved. {error}")
                self._has_warned = True

    def close(self, is_unfinished: bool) -> str | None:
        """The last save, which a second Ctrl-C does not stop. Returns the path, if one is kept."""
        with signals_ignored():
            if self._is_provisional and not is_unfinished:
                self._remove_provisional()
                return None
            saved = self._snapshot()
            is_needed = is_unfinished or saved != self._latest
            return self._write_anywhere(saved) if is_needed else self._path

    def _write_anywhere(self, saved: Saved) -> str:
        """To the slot's file; failing that, to a new one here, or else in the temporary folder."""
        errors = []
        for path in self._candidates():
            try:
                self._write(path, saved)
            except cc.CardcoreError as error:
                errors.append(error)
                continue
            self._path = path
            if errors:
                print_error(f"{errors[0]} The game is saved to {path} instead.")
            return path
        raise errors[0]

    def _candidates(self) -> Iterator[str]:
        if self._path:
            yield self._path
        suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        names = (f"{self._stem}{suffix}.json" for suffix in suffixes)
        # Programs that start together may reach for the same free name.
        yield from itertools.islice(itertools.filterfalse(os.path.lexists, names), _MAX_NAMES_TRIED)
        with contextlib.suppress(OSError):
            # A folder of its own, which only this user can read.
            folder = tempfile.mkdtemp(prefix="cardcore-")
            yield os.path.join(folder, f"{self._stem}.json")
            os.rmdir(folder)

    def _write(self, path: str, saved: Saved) -> None:
        data = json.dumps(saved).encode() + b"\n"
        with naming_the_file("write", path):
            is_new = check_writable(path) is None
            with open(path, "a+b") as file:
                # The lock keeps another program from saving between the check and the write.
                if not try_lock(file):
                    raise cc.OptionError(f"Another program is saving to {path}.")
                file.seek(0)
                old = file.read(_MAX_BYTES)
                self._check_replaceable(path, old, saved)
                self._digests.add(hashlib.sha256(data).digest())
                close_on_windows(file)
                try:
                    write_atomically(path, [data])
                except OSError:
                    if is_new and not old:
                        os.unlink(os.path.realpath(path))
                    raise
        self._latest = saved

    def _check_replaceable(self, path: str, old: bytes, saved: Saved) -> None:
        if not old or hashlib.sha256(old).digest() in self._digests:
            return
        try:
            theirs = json.loads(cc.from_json(old, rules=self.rules).to_json())
        except cc.CardcoreError:
            raise cc.OptionError(f"{path} exists and is no saved game.") from None
        if not (_continues(saved, theirs) or _continues(self._initial, theirs)):
            raise cc.OptionError(f"{path} holds another game, or other moves of this one.")

    def _remove_provisional(self) -> None:
        """Unless another program has since resumed it and saved."""
        if self._is_provisional and self._path:
            with contextlib.suppress(OSError), open(self._path, "r+b") as file:
                if try_lock(file) and hashlib.sha256(file.read()).digest() in self._digests:
                    close_on_windows(file)
                    os.unlink(self._path)


def _continues(later: Saved, earlier: Saved) -> bool:
    """Whether `later` has the same start as `earlier`, and all of its moves."""
    return all(
        # As text with its closing brackets cut off, a list starts each list that extends it.
        json.dumps(later.get(key)).startswith(json.dumps(value).rstrip("]"))
        if key in _MOVE_LISTS
        else later.get(key) == value
        for key, value in earlier.items()
    )


def load_plain_file(path: str, rules: OwnRules = None) -> Any:
    """Reading a pipe or a device would wait for ever."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise cc.OptionError(f"Cannot read {path}: it is not a plain file.")
    return cc.load(path, rules=rules)


def newest_save(stem: str, rules: OwnRules = None) -> str:
    """The newest unfinished game among this folder's default file names. `stem` may hold a `*`."""
    patterns = (f"{stem}{suffix}.json" for suffix in ("", "-[0-9]*"))
    paths = {path for pattern in patterns for path in Path().glob(pattern) if path.is_file()}
    found = sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)
    # A program killed in its first save leaves an empty file.
    found = [path for path in found if path.stat().st_size]
    if not found:
        raise cc.OptionError("No saved game was found in this folder. Give --resume a FILE.")
    return str(
        next((path for path in found if not load_plain_file(str(path), rules).is_over), found[0])
    )


def check_resumed(
    path: str, saved_game: str, named_game: str, options: dict[str, Any], flags: dict[str, Any]
) -> None:
    """The game and the options on the command line must be those of the file."""
    if named_game != saved_game:
        raise cc.OptionError(f"{path} is a game of {saved_game}, not of {named_game}.")
    for name, value in flags.items():
        if (kept := options.get(name)) != value:
            raise cc.OptionError(f"A saved game keeps its options: {name} is {kept!r}.")
