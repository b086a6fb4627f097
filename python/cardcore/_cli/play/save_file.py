"""The file that a game is saved to: an ordinary saved game, with the company under "play"."""

from __future__ import annotations

import dataclasses
import itertools
import json
import os
from pathlib import Path

import cardcore as cc
from cardcore._cli.flags import usual_language
from cardcore._cli.play.company import Company
from cardcore._saving import naming_the_file, write_atomically


class SaveFile:
    def __init__(self, game: str, path: str | None = None) -> None:
        self._game, self._path = game, path

    @classmethod
    def read(cls, path: str) -> tuple[cc.State | cc.Match, Company, SaveFile]:
        if os.path.exists(path) and not os.path.isfile(path):
            raise cc.OptionError(f"Cannot read {path}: it is not a plain file.")
        table = cc.load(path)
        if not isinstance(table, cc.State | cc.Match):
            raise cc.OptionError(f"{path} follows a real table: 'cardcore advise' resumes it.")
        with naming_the_file("read", path):
            saved = json.loads(Path(path).read_bytes()).get("play", {})
        try:
            known = {f.name: saved[f.name] for f in dataclasses.fields(Company) if f.name in saved}
            company = dataclasses.replace(Company(language=usual_language()), **known)
            company.check(table.game)
        except (TypeError, cc.OptionError) as error:
            raise cc.ParseError(f"{path}: its 'play' cannot be read. {error}") from None
        return table, company, cls(table.game.id, path)

    def aim_at(self, path: str) -> None:
        """A slip of the keyboard must not destroy a file that is no saved game."""
        path = os.path.expanduser(path)
        if not os.path.basename(path) or not os.path.isdir(os.path.dirname(path) or "."):
            raise cc.OptionError(f"Cannot write {path!r}: name a file in a folder that exists.")
        if os.path.exists(path) and not (os.path.isfile(path) and os.path.getsize(path) == 0):
            try:
                self.read(path)
            except cc.CardcoreError:
                words = f"{path} exists and is no saved game. Choose another name."
                raise cc.OptionError(words) from None
        self._path = path

    def write(self, table: cc.State | cc.Match, company: Company, path: str | None = None) -> str:
        """Returns the path, which later saves will use too."""
        file = SaveFile(self._game, self._path)
        if path is not None:
            file.aim_at(path)
        path = file._path or self.unused_name("")
        saved = json.loads(table.to_json()) | {"play": dataclasses.asdict(company)}
        with naming_the_file("write", path):
            write_atomically(os.path.realpath(path), [json.dumps(saved).encode(), b"\n"])
        self._path = path
        return path

    def unused_name(self, folder: str) -> str:
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (os.path.join(folder, f"cardcore-{self._game}{end}.json") for end in endings)
        return next(path for path in paths if not os.path.lexists(path))


def newest_save(game: str | None) -> str:
    """Of the files here that we named, the last one written."""
    patterns = (f"cardcore-{game or '*'}{end}.json" for end in ("", "-[0-9]*"))
    found = [path for pattern in patterns for path in Path().glob(pattern) if path.is_file()]
    if not found:
        raise cc.OptionError("No saved game was found in this folder. Give --resume a FILE.")
    return str(max(found, key=lambda path: path.stat().st_mtime_ns))
