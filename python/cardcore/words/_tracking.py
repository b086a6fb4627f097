"""What a tracker asks for, and what it was told."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcore._tracker import Tracker, TrackerEntry

if TYPE_CHECKING:
    from cardcore.words._language import Language, Names


def question(words: Language, tracker: Tracker, names: Names) -> str | None:
    if (awaited := tracker.waiting_for) is None:
        return None
    phrase = words._book.tracking
    seat = words._name(awaited.seat or 0, names)
    asked = phrase[awaited.subject].format(seat=seat, count=awaited.count)
    if awaited.subject == "move":
        view = tracker.view()
        if view.to_dict().get("hand_to_play") not in (None, view.turn):
            return phrase["dummy's move"]
        if view.turn == view.seat:
            return phrase["own move"]
        # Players seldom say "pass" aloud, so the question reminds the user to enter it.
        said = [words.text(move, view) for move in view.sample(0).legal_moves() if not move.card]
        if awaited.choices:
            asked += f" ({', '.join(map(words._spell, awaited.choices))})"
        elif len(said) == 1 and said[0].isalpha() and view.phase != "auction":
            asked += f" ({phrase['or a card'].format(*said)})"
    return words._capitalised(asked)


def entry(words: Language, told: TrackerEntry, names: Names) -> str:
    seat = words._name(told.seat or 0, names)
    text = words._spell(told.text) if told.kind == "play" else words.cards([*told.text.split()])
    line = words._book.tracking[told.kind].format(seat=seat, text=text or "-")
    return f"{line} ({seat})" if told.kind == "saw" and told.seat is not None else line
