"""What the sessions of `play` and `advise` share."""

import contextlib
import difflib
import inspect
import textwrap
from collections.abc import Iterable, Mapping, Sequence

import cardcore as cc
from cardcore._cli import host
from cardcore._cli.drawing import draw_view
from cardcore._cli.output import Screen
from cardcore._cli.save_slot import SaveSlot
from cardcore._cli.signals import signals_as_interrupts
from cardcore._cli.translation import LANGUAGE, translated
from cardcore._cli.wording import TerminalWords
from cardcore._errors import one_line
from cardcore.schema import ViewDict


class Prompt:
    # By seat.
    names: Sequence[str]

    def __init__(self, words: TerminalWords, phrase: Mapping[str, str], slot: SaveSlot) -> None:
        self.screen = Screen()
        self.words, self.phrase, self.slot = words, phrase, slot
        LANGUAGE.set(words.code)

    def run(self) -> None:
        """Returns when the game is over, or the player leaves."""
        raise NotImplementedError

    def run_and_save(self, path: str | None) -> None:
        """Runs the session, and saves however it ends. `path` is the one given to --save."""
        if path is not None:
            self.slot.save(path)
        try:
            with signals_as_interrupts(), contextlib.suppress(EOFError):
                self.run()
        finally:
            is_unfinished = self.leave()
            kept = self.slot.close(is_unfinished)
            if kept and is_unfinished:
                self._say_saved(kept)
            elif kept:
                self.screen.show(translated(f"Saved to {one_line(kept)}."))

    def leave(self) -> bool:
        """Tidies the screen, and returns whether there is an unfinished game to resume."""
        raise NotImplementedError

    def _save(self, path: str | None) -> None:
        try:
            self._say_saved(self.slot.save(path))
        except cc.CardcoreError as error:
            self.screen.show(translated(one_line(error)))

    def _title(self, game: cc.Game) -> str:
        return ", ".join([self.words.title(game), *self.words.conditions(game)])

    def _show(self, lines: Iterable[str]) -> None:
        self.screen.show("\n".join(lines))

    def _show_table(self, seen: ViewDict, game: cc.Game) -> None:
        heading, *lines = draw_view(seen, self.words, self.names, self._title(game))
        self.screen.show(f"\n{heading}", "bold")
        for line in "\n".join(lines).split("\n"):
            # The terminal would break a long list in the middle of a card.
            self._show(textwrap.wrap(line, self.screen.width, subsequent_indent="      ") or [""])

    def _show_story(
        self, events: Iterable[cc.Event], you: int | None, deal: cc.State | cc.View
    ) -> None:
        # Who won is told later, with the scores.
        result = deal.is_over and self.words.result(deal, self.names, you)
        if story := [it for it in self.words.story(events, self.names, you, deal) if it != result]:
            self._show(f"  {sentence}" for sentence in story)

    def _show_moves(self, view: cc.View) -> None:
        self._show(
            f"  {self.words.text(move, view):<12} {self.words.move(move, self.names, view)}"
            for move in view.legal_moves()
        )

    def _show_rules(self, game: cc.Game) -> None:
        is_listed = game._info._order is not None
        self.screen.page(self.words.rules(game) if is_listed else self.phrase["no rules"])

    def _suggest_command(self, typed: str, commands: Iterable[str]) -> bool:
        """Suggests the command nearest to what was typed, and returns whether there was one."""
        own = [word for word in commands if word.isascii() == (self.words.code == "en")]
        near = difflib.get_close_matches(typed[:40].lower(), own, n=1, cutoff=0.7)
        if near:
            self.screen.show(self.phrase["did you mean"].format(near[0]))
        return bool(near)

    def _say_saved(self, path: str) -> None:
        files = [path, *([inspect.getfile(self.slot.rules)] if self.slot.rules else [])]
        self.screen.show(self.phrase["saved"].format(one_line(host.as_typed(files))))
