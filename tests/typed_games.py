"""Writes `cardcore/_typed.py` from the catalog. `make pin` runs it, and a test checks it."""

import subprocess
import sys
from pathlib import Path

import cardcore as cc
from cardcore import _catalog, words

FILE = Path(cc.__file__).with_name("_typed.py")

HEAD = '''"""Each game's options, for type checkers and editors. `make pin` writes it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

if TYPE_CHECKING:
    from cardcore._catalog.info import GameId
    from cardcore._game import Game
    from cardcore._match import Match
    from cardcore._rules import Rules
'''


def literal(values):
    return f"Literal[{', '.join(map(repr, values))}]"


def annotation(option):
    """A list, a table or free text is checked only when it is read."""
    if option._read:
        return "Any"
    texts = [value for value in option.values if isinstance(value, str)]
    types = {type(value) for value in option.values} | ({int} if option.numbers else set())
    plain = [kind.__name__ for kind in (bool, int) if kind in types]
    return " | ".join([*plain, *[literal(texts)] * bool(texts), *["None"] * (type(None) in types)])


def move_kinds(info):
    """With each option changed by itself."""
    changes = [{name: value} for name, it in info.options.items() for value in it.values]
    for change in [{}, *changes]:
        try:
            game = cc.Game(info.id, **change)
        except cc.OptionError:
            continue
        yield from (game.move(id).kind for id in range(game.num_moves))


def overloads(function, options_of, others):
    """`others` are the parameters that come before the options."""
    for info in _catalog.every_game():
        names = literal([info.id, *info._presets, *info.aliases])
        keywords = [f"{name}: {annotation(it)} = ..." for name, it in options_of(info).items()]
        yield f"@overload\ndef {function}(name: {names}, /, {others}{', '.join(keywords)})"
    loose = "GameId | type[Rules]" + " | Game" * (function == "match")
    others = others.partition("*")[0]
    yield f"@overload\ndef {function}(name: {loose}, /, {others}**options: Any)"
    yield f"def {function}(name: Any, /, {others}**options: Any)"


def text():
    kinds = {kind for info in _catalog.every_game() for kind in move_kinds(info)}
    phases = {phase for code in words.languages() for phase in words.language(code)._book.phases}
    aliases = f"Phase: TypeAlias = {literal(sorted(phases))}\n"
    aliases += f"MoveKind: TypeAlias = {literal(sorted(kinds))}\n"
    functions = ""
    for function, options_of, others, result in [
        ("game", lambda info: info.options, "*, context: Any = ..., ", "Game"),
        ("match", lambda info: info.match_options, "seed: int | None = ..., *, ", "Match"),
    ]:
        *heads, last = overloads(function, options_of, others)
        summary = getattr(cc, function).__doc__.partition(":")[0]
        functions += "".join(f"{head} -> {result}: ...\n" for head in heads)
        functions += f'{last} -> {result}:\n    """{summary}."""\n'
    indented = "".join(f"    {line}\n" for line in functions.splitlines())
    source = f"{HEAD}\n{aliases}\nif TYPE_CHECKING:\n{indented}"
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(FILE)]
    return subprocess.check_output(command, input=source, encoding="utf-8")


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8")
