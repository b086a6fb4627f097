"""What the prompts of `play` and `advise` both show."""

from __future__ import annotations

import difflib
import shlex
import textwrap
from collections.abc import Iterable, Mapping, Sequence

import cardcore as cc
from cardcore._cli.drawing import draw_view
from cardcore._cli.output import Screen
from cardcore.schema import ViewDict
from cardcore.words import Language


class Prompt:
    # By seat.
    names: Sequence[str]

    def __init__(self, screen: Screen, words: Language, phrase: Mapping[str, str]) -> None:
        self.screen, self.words, self.phrase = screen, words, phrase

    def _title(self, game: cc.Game) -> str:
        return ", ".join([self.words.title(game), *self.words.conditions(game)])

    def _show(self, lines: Iterable[str]) -> None:
        self.screen.show("\n".join(lines))

    def _show_table(self, seen: ViewDict, game: cc.Game) -> None:
        heading, *lines = draw_view(seen, self.words, self.names, self._title(game))
        self.screen.show(f"\n{heading}", "bold")
        for line in lines:
            # The terminal would break a long list in the middle of a card.
            self._show(textwrap.wrap(line, self.screen.width, subsequent_indent="      ") or [""])

    def _show_story(self, events: Iterable[cc.Event], you: int | None) -> None:
        if story := self.words.story(events, self.names, you):
            self._show(f"  {sentence}" for sentence in story)

    def _show_moves(self, moves: Iterable[cc.Move]) -> None:
        self._show(f"  {self.words.text(m):<12} {self.words.move(m, self.names)}" for m in moves)

    def _show_rules(self, game: cc.Game) -> None:
        pages = (info.rules for info in cc.games() if info.id == game.id)
        self.screen.page(next(pages, self.phrase["no rules"]))

    def _offers_command(self, typed: str, commands: Iterable[str]) -> bool:
        """Whether one is near enough to what was typed to be offered."""
        near = difflib.get_close_matches(typed[:40].lower(), commands, n=1, cutoff=0.7)
        if near:
            self.screen.show(self.phrase["did you mean"].format(near[0]))
        return bool(near)

    def _say_saved(self, path: str) -> None:
        self.screen.show(self.phrase["saved"].format(shlex.quote(path)))
