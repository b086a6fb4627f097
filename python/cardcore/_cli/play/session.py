"""A game at the terminal: whose turn it is, what is shown, and what the prompt takes."""

import contextlib
import time

import cardcore as cc
from cardcore import patience
from cardcore._cli.drawing import (
    draw_choices,
    draw_result,
    draw_sheet,
    forget_cards,
    names_for_viewer,
)
from cardcore._cli.phrases import COMMANDS, phrases
from cardcore._cli.play.settings import EXPERT_SIMULATIONS, Settings
from cardcore._cli.prompt import Prompt
from cardcore._cli.save_slot import SaveSlot
from cardcore._cli.typed_moves import read_moves
from cardcore._cli.wording import TerminalWords
from cardcore._match import saved_moves

PACE = 0.4
# By level, the shortest pause in which a bot has time to think at full strength.
_MIN_PAUSES = (0.1, 0.15, 0.25, 0.6, 1.25)
_THINKING_SHARE = 0.8
# When bots play a long match with no pause, saving takes at most this share of the time.
_SAVING_SHARE = 0.2


class Session(Prompt):
    def __init__(
        self, table: cc.State | cc.Match, settings: Settings, slot: SaveSlot, pace: float | None
    ) -> None:
        language = settings.language
        super().__init__(TerminalWords(language, table.game), phrases(language), slot)
        self.table, self.settings = table, settings
        self.pace = PACE * self.screen.is_terminal if pace is None else pace
        self.is_patience = table.game.players == 1
        self.has_private_cards = _has_private_cards(table)
        # With piped output and no pace, nobody can time the bots, so they need no pause.
        is_timed = self.has_private_cards and settings.people and (pace or self.screen.is_terminal)
        self.min_pause = _MIN_PAUSES[settings.level - 1] if is_timed else 0
        self.next_autosave = time.monotonic()
        # The seat whose cards are on the screen, where several people share it.
        self.showing: int | None = None
        self._start_deal()

    def run(self) -> None:
        self.screen.show(self.phrase["welcome"].format(self.words.title(self.table.game)), "bold")
        while True:
            while (seat := self.deal.turn) is not None:
                self._take_turn(seat)
            self._show_end_of_deal()
            if not self.table.is_over:
                self._start_deal()
            elif not self._offer_more():
                return

    def leave(self) -> bool:
        # The terminal may have closed, which must not stop the save.
        with contextlib.suppress(OSError):
            self._hide_cards()
        return not self.table.is_over

    def _start_deal(self) -> None:
        """Starts on the current deal: a new one, a resumed one, or one that undo went back to."""
        table = self.table
        if isinstance(table, cc.Match):
            self.deal, self.seating = table.state, table.seating
        else:
            self.deal, self.seating = table, list(range(table.game.players))
        self.people = [self.seating.index(player) for player in self.settings.people]
        self.names = self.settings.names_by_seat(table.game, self.seating)
        self.you = self.people[0] if len(self.people) == 1 else None
        # How many events each viewer has been shown. He starts again from his own last move.
        moves = [event for event in self.deal.events(None) if event.kind == "move"]
        self.events_shown: dict[int | None, int] = dict.fromkeys(self.people, 0)
        self.events_shown |= {
            event.seat: event.index for event in moves if event.seat in self.people
        }
        self.events_shown[None] = moves[-1].index if moves else 0
        self.standing = table.view(None).to_dict()["match"]

    def _take_turn(self, seat: int) -> None:
        is_forced = len(self.deal.legal_moves(seat)) == 1
        if seat in self.people and self._is_asked(is_forced):
            self._ask_for_move(seat)
        elif seat in self.people or (is_forced and not self.has_private_cards):
            self._play_forced(seat)
        else:
            self._play_bot(seat)
        if (started := time.monotonic()) >= self.next_autosave:
            self.slot.autosave()
            self.next_autosave = started + (time.monotonic() - started) / _SAVING_SHARE

    def _is_asked(self, is_forced: bool) -> bool:
        """Whether a person is asked for a move. Among people who share a terminal, a turn that was
        skipped would tell the others that he had no choice."""
        is_shared = len(self.people) > 1 and self.screen.has_tty
        return not is_forced or (is_shared and self.has_private_cards)

    def _ask_for_move(self, seat: int) -> None:
        self.slot.autosave()
        self._hand_over(seat)
        self._show_news(seat)
        self._draw(seat)
        while not self._handle_line(self.screen.ask(self._prompt(seat)), seat):
            pass
        self.slot.autosave()

    def _play_forced(self, seat: int) -> None:
        [move] = self.deal.legal_moves(seat)
        if seat == self.you and move.kind == "pass":
            # His own forced pass is left out of the story.
            self._show_news(seat)
            self.events_shown[seat] += 1
        self.deal.play(move, seat)

    def _play_bot(self, seat: int) -> None:
        """Every move takes the same time, forced or not, and the bot thinks within that time.
        Otherwise the wait would tell what it holds."""
        # People who share the screen each hear of the bots' moves on their own turn.
        is_watched = len(self.people) <= 1
        if is_watched:
            self._show_news(self.you)
        pause = max(self.pace * is_watched, self.min_pause)
        while self.deal.turn == seat:
            seconds = min(pause, _MIN_PAUSES[-1]) * _THINKING_SHARE if self.min_pause else None
            view = self.deal.view(seat)
            due = time.monotonic() + pause
            move = self.settings.bot(seconds).choose(view)
            time.sleep(max(0, due - time.monotonic()))
            self.deal.play(move, seat)
            # Secret moves in a row, such as the cards of a pass, are told as one.
            if self.deal.events(None, since=view.clock)[0].move is not None:
                break
            pause = self.min_pause

    def _prompt(self, seat: int) -> str:
        return "> " if seat == self.you else f"{self.names[seat]}> "

    def _hand_over(self, seat: int) -> None:
        if self.you is None and self.showing != seat and self.screen.has_tty:
            self._hide_cards()
            self.screen.ask(self.phrase["hand over"].format(self.names[seat]))
            self.showing = seat

    def _hide_cards(self) -> None:
        if self.showing is not None:
            self.screen.wipe()
        self.showing = None

    def _show_news(self, viewer: int | None) -> None:
        news = self.deal.events(viewer, since=self.events_shown[viewer])
        self.events_shown[viewer] += len(news)
        # The public story, told at the end of a deal, resumes where the last person's stopped.
        self.events_shown[None] = max(self.events_shown[None], self.events_shown[viewer])
        self._show_story(news, viewer, self.deal)

    def _draw(self, viewer: int | None) -> None:
        seen = self.deal.view(viewer).to_dict()
        seen["match"] = self.standing
        if not self.settings.remember:
            forget_cards(seen)
        self._show_table(seen, self.deal.game)
        self.screen.fill(draw_choices(seen, self.words))

    def _show_result(self) -> None:
        names = names_for_viewer(self.names, self.you, self.words)
        self._show(["", *draw_result(self.deal.view(None).to_dict(), self.words, names), ""])

    def _show_end_of_deal(self) -> None:
        self._hide_cards()
        self._show_news(self.you)
        if self.is_patience:
            self._draw(self.you)
        self._show_result()
        if isinstance(self.table, cc.Match):
            self._show_sheet()
            self.screen.show("")

    def _offer_more(self) -> bool:
        """Offers a review, and an undo in a lost patience. Returns whether a move was undone."""
        if not (self.people and self.screen.has_tty):
            return False
        is_lost = self.is_patience and self.deal.payoffs[0] <= 0
        command = COMMANDS.get(
            self.screen.ask(self.phrase["lost" if is_lost else "offer review"]).lower()
        )
        if command == "review":
            for player in self.settings.people:
                self._review(self.table, player, self.seating.index(player))
            return is_lost and self._offer_more()
        return is_lost and command == "undo" and self._undo()

    def _review(self, table: cc.State | cc.Match, player: int, seat: int) -> None:
        review = cc.review(table, player, progress=self.screen.has_tty and self.phrase["reviewing"])
        if self.you is None:
            self.screen.show(self.names[seat], "bold")
        self._show(self.words.review(review))

    def _handle_line(self, line: str, seat: int) -> bool:
        """Runs a command or makes a move, and returns whether the table has changed."""
        word, _, rest = line.partition(" ")
        command = COMMANDS.get(line.lower())
        if COMMANDS.get(word.lower()) == "save":
            self._save(rest.strip() or None)
        elif command in ("concede", "concede match") and not self._is_a_move(line, seat):
            (self.table if command == "concede match" else self.deal).concede(seat)
            return True
        elif command == "review":
            deals = (
                self.table._deals_of(self.seating[seat]) if isinstance(self.table, cc.Match) else []
            )
            deal, then = deals[-2] if len(deals) > 1 else (self.deal, seat)
            self._review(deal, then, seat)
        elif not line or command == "look":
            self._draw(seat)
        elif command == "undo":
            return self._undo()
        elif command == "quit":
            raise EOFError
        elif command == "hint":
            self._hint(seat)
        elif command == "moves":
            self._show_moves(self.deal.view(seat))
        elif command == "sheet":
            self._show_sheet()
        elif command == "rules":
            self._show_rules(self.deal.game)
        elif command == "help":
            self.screen.show(self.phrase["help"])
            if isinstance(self.table, cc.Match):
                self.screen.show(self.phrase["match help"])
            if self.is_patience:
                self.screen.show(self.phrase["patience help"])
        elif command == "auto" and self.is_patience:
            if patience.auto_play(self.deal):
                return True
            self.screen.show(self.phrase["no safe move"])
        else:
            return self._move(line, seat)
        return False

    def _is_a_move(self, line: str, seat: int) -> bool:
        """A game of a user's own may have a move with the name of a command."""
        return self.deal.why_not(line, seat) is None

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
        if refusal.reason != "unreadable":
            return self.screen.show(self.words.reason(refusal, detailed=True))
        self.screen.show(self.words.reason(refusal))
        if not self._suggest_command(line, COMMANDS):
            self.screen.fill(draw_choices(self.deal.view(seat).to_dict(), self.words))

    def _hint(self, seat: int) -> None:
        expert = cc.bots.Expert(EXPERT_SIMULATIONS, seconds=1, seed=self.settings.seed)
        [best, *_] = expert.analyse(view := self.deal.view(seat)).moves
        move = best.move
        text, label = self.words.text(move, view), self.words.move(move, self.names, view)
        gloss = "" if label.lower() == text.lower() else f" ({label})"
        self.screen.show(self.phrase["hint"].format(text + gloss))
        self.screen.show("  " + self.phrase["why"].format(self.words.advice(best)))

    def _undo(self) -> bool:
        """Goes back to the last choice that a person made."""
        trial = self.table.copy()
        deals = trial._every_deal() if isinstance(trial, cc.Match) else [trial]
        movers = [seat for deal in deals for seat, _ in saved_moves(deal)]
        for count, seat in enumerate(reversed(movers), 1):
            trial.undo()
            player = trial.seating[seat] if isinstance(trial, cc.Match) else seat
            if player in self.settings.people and self._is_asked(len(trial.legal_moves(seat)) == 1):
                for _ in range(count):
                    self.table.undo()
                self._start_deal()
                self.events_shown[seat] = self.deal.view(seat).clock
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


def _has_private_cards(table: cc.State | cc.Match) -> bool:
    """Whether the game has a zone that only its owner sees. If not, all can see what is forced."""
    own, public = (table.view(seat).to_dict()["zones"] for seat in (0, None))
    return [zone["visible"] for zone in own] != [zone["visible"] for zone in public]
