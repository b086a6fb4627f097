"""Who won or lost a deal or a match."""

from __future__ import annotations

import bisect
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cardcore import _catalog
from cardcore._core import State, View
from cardcore._match import Match
from cardcore._values import Event
from cardcore.words._phrasebook import agreed
from cardcore.words._zones import owner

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
        payoffs, phrases = seen["payoffs"], self.words._book.results
        if not seen["ending"]:
            return None
        if len(payoffs) == 1:
            return phrases["solved" if payoffs[0] >= 1 else "unsolved"]
        winners = [seat for seat, pay in enumerate(payoffs) if pay == max(payoffs)]
        losers = [seat for seat in range(len(payoffs)) if seat not in winners]
        if not losers:
            return phrases["tied"] if seen["ending"] == "played out" else None
        if len(losers) < len(winners) or "lost" in self._own_phrases(seen["game"]):
            return self._naming("lost", losers, seen["game"])
        return self._naming("won", winners, seen["game"])

    def after(self, deal: Sequence[Event], table: State | Match | View | None) -> list[str]:
        """What a story says after a deal's end. `deal` is all that it has of that deal's events."""
        if isinstance(table, Match):
            number = bisect.bisect_right(table._began, deal[-1].index)
            deals = table._every_deal()
            # The deal in which a match is conceded is not scored.
            is_scored = all(event.kind != "concede match" for event in deal[-2:])
            told = [self.of_deal(deals[number - 1].view(None).to_dict()) if is_scored else None]
            told.append(self.of_match(table) if number == len(deals) else None)
        elif table is not None:
            told = [
                self.of_deal((table.view(None) if isinstance(table, State) else table).to_dict())
            ]
        elif (loser := _last_one_in(deal)) is not None:
            has_bouts = any(event.move and event.move.kind == "attack" for event in deal)
            told = [self._naming("lost", [loser], "durak" if has_bouts else "")]
        else:
            told = []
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


def _last_one_in(deal: Sequence[Event]) -> int | None:
    """The loser, where the events of a whole deal show it: all the others have gone out."""
    seats = {owner(event.target) for event in deal} - {None}
    left = seats - {event.seat for event in deal if event.kind == "out"}
    is_whole = deal[0].source == "deck" and deal[-1].ending == "played out"
    # Where a trick puts a player out, the events do not say whether that is good for him.
    last_action = [event.kind for event in deal if event.kind not in ("out", "end")][-1:]
    is_shown = is_whole and len(left) == 1 < len(seats) and last_action != ["trick"]
    return left.pop() if is_shown else None
