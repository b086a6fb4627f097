"""Who won or lost a deal or a match."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cardcore import _catalog
from cardcore._core import State, View
from cardcore._match import Match
from cardcore._values import Event
from cardcore.words._phrasebook import agreed

if TYPE_CHECKING:
    from cardcore.schema import ViewDict
    from cardcore.words._language import Language, Names


class Results:
    """The sentences for one listener."""

    def __init__(self, words: Language, names: Names, you: int | None) -> None:
        self.words, self.names, self.you = words, names, you

    def of_match(self, match: Match) -> str | None:
        seats = [seat for seat, player in enumerate(match.seating) if player in match.winners]
        is_won = 0 < len(seats) < max(match.players, 2)
        return self._naming("match", seats) if is_won else None

    def of_deal(self, seen: ViewDict) -> str | None:
        return seen["ending"] and self._of_payoffs(seen["payoffs"], seen["ending"], seen["game"])

    def _of_payoffs(self, payoffs: Sequence[float], ending: str, game: str) -> str | None:
        phrases = self.words._book.results
        if len(payoffs) == 1:
            return phrases["solved" if payoffs[0] >= 1 else "unsolved"]
        winners = [seat for seat, pay in enumerate(payoffs) if pay == max(payoffs)]
        losers = [seat for seat in range(len(payoffs)) if seat not in winners]
        if not losers:
            return phrases["tied"] if ending == "played out" else None
        if len(losers) < len(winners) or "lost" in self._own_phrases(game):
            return self._naming("lost", losers, game)
        return self._naming("won", winners, game)

    def after(self, deal: Sequence[Event], table: State | Match | View | None) -> list[str]:
        """What a story says after a deal's end. `deal` is all that it has of that deal's events."""
        end = deal[-1]
        # The deal in which a match is conceded is not scored.
        is_scored = end.payoffs and all(event.kind != "concede match" for event in deal[-2:])
        # Without the table, only the moves tell that the loser is a fool.
        has_bouts = any(event.move and event.move.kind in ("attack", "cover") for event in deal)
        game = table.game.id if table else "durak" * has_bouts
        told = [self._of_payoffs(end.payoffs, end.ending or "", game) if is_scored else None]
        if isinstance(table, Match) and table.is_over and end.index >= table._began[-1]:
            told.append(self.of_match(table))
        return [line for line in told if line]

    def _own_phrases(self, game: str) -> Mapping[str, str]:
        found = (info for info in _catalog.every_game() if info.id == game)
        return next((self.words._words_of(info).results for info in found), {})

    def _naming(self, key: str, seats: list[int], game: str = "") -> str:
        words = self.words
        phrases = {**words._book.results, **self._own_phrases(game)}
        sentence = agreed(phrases[f"{key} many" if seats[1:] else key], self.you in seats, False)
        you_first = sorted(seats, key=lambda seat: seat != self.you)
        *others, last = (words._name(seat, self.names, self.you) for seat in you_first)
        who = f"{', '.join(others)} {words._book.conjunction} {last}" if others else last
        return words._capitalised(sentence.format(who=who))
