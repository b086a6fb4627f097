"""One sitting at the terminal: whose turn it is, what is shown, and what the prompt takes."""

from __future__ import annotations

import contextlib
import time

import cardcore as cc
from cardcore import patience, words
from cardcore._cli.drawing import draw_choices, draw_result, draw_sheet, spoken_to
from cardcore._cli.keeping import SaveSlot
from cardcore._cli.output import Screen
from cardcore._cli.phrases import COMMANDS, phrases
from cardcore._cli.play.company import Company
from cardcore._cli.play.save_file import saved_form
from cardcore._cli.prompt import Prompt
from cardcore._cli.typed_moves import read_moves


class Sitting(Prompt):
    def __init__(
        self,
        table: cc.State | cc.Match,
        company: Company,
        slot: SaveSlot,
        screen: Screen,
        pace: float,
    ) -> None:
        super().__init__(screen, words.language(company.language), phrases(company.language))
        self.table, self.company, self.slot, self.pace = table, company, slot, pace
        self.is_patience = table.game.players == 1
        self.bot = company.bot()
        # The seat whose cards are on the screen, where several people share it.
        self.showing: int | None = None
        self._take_up_deal()

    def play(self) -> None:
        """Returns when the game is over, or the player leaves."""
        self.screen.show(self.phrase["welcome"].format(self.words.title(self.table.game)), "bold")
        with contextlib.suppress(EOFError):
            while True:
                while (seat := self.deal.turn) is not None:
                    self._take_turn(seat)
                self._show_end_of_deal()
                if not self.table.is_over:
                    self._take_up_deal()
                elif not self._takes_back_the_end():
                    return

    def save_on_leaving(self) -> None:
        path = self.slot.write_on_leaving(saved_form(self.table, self.company))
        self._hide_cards()
        self._say_saved(path)

    def _take_up_deal(self) -> None:
        """Starts on the current deal: a new one, a resumed one, or one that undo went back to."""
        table = self.table
        is_match = isinstance(table, cc.Match)
        self.deal = table.state if isinstance(table, cc.Match) else table
        self.seating = (
            table.seating if isinstance(table, cc.Match) else [*range(table.game.players)]
        )
        self.people = [self.seating.index(player) for player in self.company.people]
        self.names = self.company.names_by_seat(table.game, self.seating)
        self.you = self.people[0] if len(self.people) == 1 else None
        # How many events each viewer has been told of: all before his own last move.
        moves = [event for event in self.deal.events(None) if event.kind == "move"]
        self.told: dict[int | None, int] = dict.fromkeys(self.people, 0)
        self.told |= {event.seat: event.index for event in moves if event.seat in self.people}
        self.told[None] = moves[-1].index if moves else 0
        self.standing = table.view(None).to_dict()["match"] if is_match else None

    def _take_turn(self, seat: int) -> None:
        legal = self.deal.legal_moves(seat)
        if len(legal) == 1:
            self._play_forced(legal[0], seat)
        elif seat in self.people:
            self._hand_over(seat)
            self._tell(seat)
            self._draw(seat)
            while not self._obey(self.screen.ask(self._prompt(seat)), seat):
                pass
        else:
            self._let_bot_play(seat)

    def _play_forced(self, move: cc.Move, seat: int) -> None:
        if seat == self.you and move.kind == "pass":
            # He had nothing to add, and needs no telling.
            self._tell(seat)
            self.told[seat] += 1
        self.deal.play(move, seat)

    def _let_bot_play(self, seat: int) -> None:
        """Where people share the screen, each hears of the bots' moves on his own turn."""
        is_watched = len(self.people) <= 1
        if is_watched:
            self._tell(self.you)
        due = time.monotonic() + self.pace * is_watched
        while self.deal.turn == seat:
            view = self.deal.view(seat)
            self.deal.play(self.bot.choose(view), seat)
            # Secret moves in a row, such as the cards of a pass, are told as one.
            if self.deal.events(None, since=view.clock)[0].move is not None:
                break
        time.sleep(max(0, due - time.monotonic()))

    def _prompt(self, seat: int) -> str:
        return "> " if seat == self.you else f"{self.names[seat]}> "

    def _hand_over(self, seat: int) -> None:
        if self.you is None and self.showing != seat and self.screen.has_a_person:
            self._hide_cards()
            self.screen.ask(self.phrase["hand over"].format(self.names[seat]))
            self.showing = seat

    def _hide_cards(self) -> None:
        if self.showing is not None:
            self.screen.wipe()
        self.showing = None

    def _tell(self, viewer: int | None) -> None:
        news = self.deal.events(viewer, since=self.told[viewer])
        self.told[viewer] += len(news)
        # A spectator's story serves all, so it starts where the last person's ended.
        self.told[None] = max(self.told[None], self.told[viewer])
        self._show_story(news, viewer)

    def _draw(self, viewer: int | None) -> None:
        seen = self.deal.view(viewer).to_dict()
        seen["match"] = self.standing
        self._show_table(seen, self.deal.game)
        self.screen.fill(draw_choices(seen, self.words))

    def _show_end_of_deal(self) -> None:
        self._hide_cards()
        self._tell(self.you)
        if self.is_patience:
            self._draw(self.you)
        seen, names = self.deal.view(None).to_dict(), spoken_to(self.names, self.you, self.words)
        self._show(["", *draw_result(seen, self.words, names), ""])
        if isinstance(self.table, cc.Match):
            self._show_sheet()
            self.screen.show("")

    def _takes_back_the_end(self) -> bool:
        """A patience that is lost by one wrong move deserves another try."""
        is_lost = self.is_patience and self.deal.payoffs[0] <= 0
        if not (is_lost and self.people and self.screen.has_a_person):
            return False
        return COMMANDS.get(self.screen.ask(self.phrase["lost"]).lower()) == "undo" and self._undo()

    def _obey(self, line: str, seat: int) -> bool:
        """Whether the table has changed."""
        word, _, rest = line.partition(" ")
        command = COMMANDS.get(line.lower())
        if COMMANDS.get(word.lower()) == "save":
            self._save(rest.strip() or None)
        elif not line or command == "look":
            self._draw(seat)
        elif command == "undo":
            return self._undo()
        elif command == "quit":
            raise EOFError
        elif command == "hint":
            self._hint(seat)
        elif command == "moves":
            self._show_moves(self.deal.legal_moves(seat))
        elif command == "sheet":
            self._show_sheet()
        elif command == "rules":
            self._show_rules(self.deal.game)
        elif command == "help":
            self.screen.show(self.phrase["help"])
            if self.is_patience:
                self.screen.show(self.phrase["patience help"])
        elif command == "auto" and self.is_patience:
            if patience.auto_play(self.deal):
                return True
            self.screen.show(self.phrase["no safe move"])
        else:
            return self._move(line, seat)
        return False

    def _move(self, line: str, seat: int) -> bool:
        try:
            moves = read_moves(line, self.deal.view(seat), self.words, self.deal.copy())
            if len(moves) == 1:
                self.deal.play(moves[0], seat)
            else:
                self.deal.play_all([(seat, move) for move in moves])
        except cc.IllegalMove as refusal:
            self._explain(refusal, line, seat)
            return False
        return True

    def _explain(self, refusal: cc.IllegalMove, line: str, seat: int) -> None:
        # The error's own text names the cards, but it is English.
        if self.words.code == "en" and refusal.reason != "unreadable":
            return self.screen.say(str(refusal))
        self.screen.show(self.words.reason(refusal))
        if not self._offers_command(line, COMMANDS):
            self.screen.fill(draw_choices(self.deal.view(seat).to_dict(), self.words))

    def _hint(self, seat: int) -> None:
        move = cc.bots.Expert(seconds=1, simulations=30_000, seed=self.company.seed).choose(
            self.deal.view(seat)
        )
        text, label = self.words.text(move), self.words.move(move, self.names)
        gloss = "" if label.lower() == text.lower() else f" ({label})"
        self.screen.show(self.phrase["hint"].format(text + gloss))

    def _undo(self) -> bool:
        """Goes back to the last choice that a person made."""
        trial, history = self.table.copy(), self.table.history
        for count, (seat, _) in enumerate(reversed(history), 1):
            trial.undo()
            player = trial.seating[seat] if isinstance(trial, cc.Match) else seat
            if player in self.company.people and len(trial.legal_moves(seat)) > 1:
                for _ in range(count):
                    self.table.undo()
                self._take_up_deal()
                self.told[seat] = self.deal.view(seat).clock
                self.screen.show(self.phrase["undone"])
                return True
        self.screen.show(self.phrase["nothing to undo"])
        return False

    def _show_sheet(self) -> None:
        if not isinstance(self.table, cc.Match):
            return self.screen.show(self.phrase["no sheet"])
        # The sheet goes by player, and the players may have changed seats.
        names = [self.names[self.seating.index(player)] for player in range(len(self.names))]
        self._show(draw_sheet(self.table.sheet, self.words, names, self.screen.width))

    def _save(self, path: str | None) -> None:
        try:
            self._say_saved(self.slot.write(saved_form(self.table, self.company), path))
        except cc.CardcoreError as error:
            self.screen.show(str(error))
