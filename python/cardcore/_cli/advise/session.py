"""One deal at the advisor's prompt: what is asked, what is shown, and the commands."""

import re

import cardcore as cc
from cardcore._cli.advise.advice import draw_advice, draw_odds
from cardcore._cli.advise.entry import enter, enter_glimpse
from cardcore._cli.advise.phrases import COMMANDS, phrases
from cardcore._cli.drawing import draw_result, names_for_viewer
from cardcore._cli.prompt import Prompt
from cardcore._cli.save_slot import SaveSlot
from cardcore._cli.translation import translated
from cardcore._cli.wording import TerminalWords

_NEED_A_VIEW = ("look", "odds", "hint", "moves")
# A seat's number in a refusal. Russian keeps the noun, which shows the case: "у игрока Север".
_SEAT = re.compile(r"(?:\b[Ss]eat |(?<=[Ии]грок )|(?<=[Ии]грок[ау] ))(\d)\b")


class Session(Prompt):
    def __init__(
        self, table: cc.Tracker, bot: cc.bots.Expert, words: TerminalWords, slot: SaveSlot
    ) -> None:
        super().__init__(words, phrases(words.code), slot)
        self.table, self.bot = table, bot
        self.names = words.seats(table.game)
        # As in the middle of a sentence: "seat 2", but "North".
        self.plain_names = [name if name.isalpha() else name.lower() for name in self.names]
        self.events_shown = _clock_before_open_move(table.copy()) if table.entries else 0

    def run(self) -> None:
        you, dealer = (self.plain_names[seat] for seat in (self.table.seat, self.table.dealer))
        title = self._title(self.table.game)
        welcome = self.phrase["welcome"].format(title=title, you=you, dealer=dealer)
        self.screen.show(welcome, "bold")
        self._show_updates(draw=bool(self.table.entries))
        while True:
            if awaited := self.table.waiting_for:
                self._handle_line(self.screen.ask(self._prompt(awaited)), awaited)
            elif self._offer_undo():
                self._undo()
            else:
                return

    def leave(self) -> bool:
        return bool(self.table.entries) and not self.table.is_over

    def _view(self) -> cc.View | None:
        awaited = self.table.waiting_for
        return self.table.view() if awaited is None or awaited.subject == "move" else None

    def _prompt(self, awaited: cc.Awaited) -> str:
        question = self.words.question(self.table, self.plain_names)
        if awaited.subject == "lowest trump":
            question = self.phrase["lowest trump"].format(question)
        return f"[{len(self.table.entries) + 1}] {question} > "

    def _show_updates(self, draw: bool = False) -> None:
        if (view := self._view()) is None:
            return
        self._show_story(view.events(self.events_shown), view.seat, view)
        self.events_shown = view.clock
        if view.is_over:
            names = names_for_viewer(self.names, view.seat, self.words)
            self._show(["", *draw_result(view.to_dict(), self.words, names)])
            return
        choices = len(view.legal_moves())
        if draw or choices > 1:
            self._show_table(view.to_dict(), view.game)
        if choices > 1:
            self._show(["", *self._odds(view), ""])
        if choices:
            self._advise(view)

    def _odds(self, view: cc.View) -> list[str]:
        return draw_odds(view, self.words, self.names, self.screen.width)

    def _advise(self, view: cc.View) -> None:
        match view.legal_moves():
            case []:
                self.screen.show(self.phrase["not your move"])
            case [only]:
                self.screen.show(self.phrase["only move"].format(self.words.text(only, view)))
            case _:
                self._show(draw_advice(self.bot.analyse(view), self.words, view))

    def _offer_undo(self) -> bool:
        if not (self.screen.has_tty and self.table.entries):
            return False
        return COMMANDS.get(self.screen.ask(self.phrase["over"]).lower()) == "undo"

    def _handle_line(self, line: str, awaited: cc.Awaited) -> None:
        word, _, rest = line.partition(" ")
        command = COMMANDS.get(word.lower()) if line else "look"
        try:
            if command in _NEED_A_VIEW:
                self._look(command)
            elif command == "undo":
                self._undo()
            elif command == "log":
                self._show_log()
            elif command == "save":
                self._save(rest.strip() or None)
            elif command == "quit":
                raise EOFError
            elif command == "rules":
                self._show_rules(self.table.game)
            elif command == "help":
                self.screen.show(self.phrase["help"])
            else:
                if command == "saw":
                    enter_glimpse(self.table, rest.strip(), self.words)
                else:
                    enter(self.table, line, awaited, self.words)
                self.slot.autosave()
                self._show_updates()
        except cc.CardcoreError as error:
            self._explain(error, word)

    def _look(self, command: str) -> None:
        if (view := self._view()) is None:
            self.screen.show(self.phrase["no view"])
        elif command == "look":
            self._show_table(view.to_dict(), view.game)
        elif command == "odds":
            self._show(self._odds(view))
        elif command == "hint" or not view.legal_moves():
            self._advise(view)
        else:
            self._show_moves(view)

    def _explain(self, error: cc.CardcoreError, word: str) -> None:
        told = translated(str(error))
        if isinstance(error, cc.IllegalMove):
            told = self.words.reason(error, detailed=True)
        self.screen.say(_SEAT.sub(self._seat_name, told))
        if isinstance(error, cc.ParseError) and word.lower() not in COMMANDS:
            self._suggest_command(word, COMMANDS)

    def _seat_name(self, seat: re.Match[str]) -> str:
        names = [name for name in self.names[int(seat[1]) :][:1] if name.isalpha()]
        return names[0] if names else seat[0]

    def _undo(self) -> None:
        if not self.table.entries:
            return self.screen.show(self.phrase["no entries"])
        last = self.table.entries[-1]
        self.table.undo()
        self.slot.autosave()
        self.screen.show(self.phrase["undone"].format(self._describe(last)))
        self.events_shown = _clock_before_open_move(self.table.copy())
        self._show_updates()

    def _show_log(self) -> None:
        entries = enumerate(self.table.entries, 1)
        lines = [f"  [{number}] {self._describe(entry)}" for number, entry in entries]
        self._show(lines or [self.phrase["no entries"]])

    def _describe(self, entry: cc.TrackerEntry) -> str:
        return self.words.entry(entry, self.plain_names)


def _clock_before_open_move(tracker: cc.Tracker) -> int:
    """The number of events before any move whose cards are still to be entered. It undoes
    entries, so give it a copy."""
    while (awaited := tracker.waiting_for) and awaited.subject != "move":
        if not tracker.entries:
            return 0
        tracker.undo()
    return tracker.view().clock
