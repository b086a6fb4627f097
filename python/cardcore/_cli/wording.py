"""A language as the terminal speaks it, which counts a patience's columns from 1.

The engine counts them from 0, in move text and in the names of zones.
"""

import contextlib
import dataclasses
import re
from collections.abc import Mapping
from typing import Any

import cardcore as cc
from cardcore.words import Language, language
from cardcore.words._language import Names

# A column's number in a move's text or a zone's name: "7S@2>3", "7H column 3", "beneath 3".
_COLUMN = re.compile(r"(?:(?<=[@>])|(?<=column )|(?<=beneath ))[0-9]{1,9}\b")
_TYPED_NUMBER = re.compile(r"(?<!\S)\+?[0-9]{1,100}(?!\S)")
_SIGN = re.compile("(->|[>→@])")
# Typed for a column 0, which does not exist here, so that `play` refuses it.
_NO_COLUMN = "255"
# The argument that is a column, by the key of a refusal.
_REFUSED_COLUMNS = {"empty_column.number": "number", "unknown_move.column": "last"}


class TerminalWords(Language):
    def __init__(self, code: str, game: cc.Game) -> None:
        vars(self).update(vars(language(code)))
        self._from_one = _names_columns(game)
        self._is_users_game = game.info._class is not None
        refusals = self._book.refusals
        if self._from_one:
            span = refusals.templates["unknown_move.column"].replace("0", "1")
            refusals = refusals._replace(
                templates={**refusals.templates, "unknown_move.column": span}
            )
        self._book = dataclasses.replace(self._book, refusals=refusals)

    def for_play(self, typed: str) -> str:
        """One typed move, with its columns as `play` counts them."""
        if not self._from_one:
            return typed
        if self._is_users_game:
            return _COLUMN.sub(_one_less, " ".join(typed.lower().split()))
        return "".join(map(_side_for_play, _SIGN.split(typed)))

    def zone(self, name: str, names: Names = None) -> str:
        return super().zone(self._shown(name), names)

    def _spell(self, text: str) -> str:
        return super()._spell(self._shown(text))

    def _move(
        self, move: Any, names: Names, you: int | None, situation: str
    ) -> tuple[tuple[str, str], dict[str, Any]]:
        phrases, parts = super()._move(move, names, you, situation)
        if self._from_one and "number" in parts:
            parts["number"] = int(parts["number"]) + 1
        return phrases, parts

    def _refusal(self, phrase: Mapping[str, Any]) -> str:
        return super()._refusal(_with_columns_from_one(phrase) if self._from_one else phrase)

    def _shown(self, text: str) -> str:
        return _COLUMN.sub(lambda number: str(int(number[0]) + 1), text) if self._from_one else text


def _names_columns(game: cc.Game) -> bool:
    """Whether the numbers in a game's moves are all columns. In a user's game they may not be."""
    if game.players > 1:
        return False
    texts = " ".join(str(game.move(id)) for id in range(game.num_moves))
    others, columns = _COLUMN.subn("", texts)
    return bool(columns) and not re.search(r"\b[0-9]+\b", others)


def _one_less(number: re.Match[str]) -> str:
    return str(int(number[0]) - 1) if int(number[0]) else _NO_COLUMN


def _side_for_play(side: str) -> str:
    """The number of a card that is typed with a space, as in "7 of hearts 3", is no column."""
    if _is_card(side):
        return side
    halves = side.rsplit(None, 1)
    return " ".join(it if _is_card(it) else _TYPED_NUMBER.sub(_one_less, it) for it in halves)


def _is_card(text: str) -> bool:
    with contextlib.suppress(cc.ParseError):
        return bool(cc.Card(text))
    return False


def _with_columns_from_one(phrase: Mapping[str, Any]) -> dict[str, Any]:
    changed = {
        k: _with_columns_from_one(v) if isinstance(v, dict) else v for k, v in phrase.items()
    }
    if argument := _REFUSED_COLUMNS.get(phrase["key"]):
        changed[argument] = phrase[argument] + 1
    return changed
