"""Reads a typed line as moves, more loosely than `State.play` does."""

import contextlib
import re

import cardcore as cc
from cardcore._cli.wording import TerminalWords

# The most words that one move takes, as in "black joker low hearts".
_MAX_WORDS_PER_MOVE = 7
_MAX_WORDS = 60


def read_moves(
    line: str, view: cc.View, language: TerminalWords, trial: cc.State | None = None
) -> list[cc.Move | str]:
    """One move, or several in a row. Unreadable text is returned as it is, for `play` to refuse.
    Each move is played on `trial`, if given, so that the next is read in the right position."""
    if (move := _read(line, view, language)) is not None:
        return [move]
    tokens = re.split(r"[\s,;]+", line.strip(",; "))
    moves: list[cc.Move | str] = []
    while 0 < len(tokens) <= _MAX_WORDS:
        for length in range(min(_MAX_WORDS_PER_MOVE, len(tokens)), 0, -1):
            if (move := _read(" ".join(tokens[:length]), view, language)) is not None:
                moves.append(move)
                del tokens[:length]
                if trial and trial.why_not(move, view.seat) is None:
                    trial.play(move, view.seat)
                    view = trial.view(view.seat)
                break
        else:
            break
    return [language.for_play(line)] if tokens else moves


def _read(text: str, view: cc.View, language: TerminalWords) -> cc.Move | str | None:
    with contextlib.suppress(cc.IllegalMove):
        view.game.move(exact := language.for_play(text))
        return exact
    meant = [move for move in view.legal_moves() if is_short_for(text, move, language, view)]
    if len(meant) > 1:
        phrase = {"key": "ambiguous.moves", "moves": list(map(str, meant))}
        raise cc.IllegalMove._of("ambiguous", phrase)
    return meant[0] if meant else None


def is_short_for(
    text: str, move: cc.Move, language: TerminalWords, view: cc.View | None = None
) -> bool:
    """A card for the move that names it, "2" for "bid 2", "t" for "take", or the move's label."""
    label = language.move(move, view=view).lower()
    forms = {str(move), language.text(move), language.text(move, view)}
    if text.lower() in (label, *forms):
        return True
    verb, _, rest = text.partition(" ")
    with contextlib.suppress(cc.ParseError):
        # A label's verb may come before the card, as in "подкинуть 7т".
        named = rest if label.startswith(f"{verb.lower()} ") else text
        return cc.Card(named) in (move.card, move.target)
    if move.card or move.kind == "resign" or not text:
        return False
    if text.isdecimal():
        return any(form.endswith(f" {text}") for form in forms)
    return any(form.isalpha() and form.startswith(text.lower()) for form in forms)
