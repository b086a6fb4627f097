"""Reads a typed line as the entry that a tracker is waiting for."""

import contextlib
import functools
import re

import cardcore as cc
from cardcore._cli.advise.phrases import NOBODY, phrases
from cardcore._cli.seats import read_seats
from cardcore._cli.typed_moves import is_short_for, read_moves
from cardcore._cli.wording import TerminalWords

_LEAD = "2C"


def enter(table: cc.Tracker, line: str, awaited: cc.Awaited, language: TerminalWords) -> None:
    """Makes all of the line's entries, or none."""
    seat, text = _split_seat(line, table.game, language)
    if awaited.subject == "lead":
        if seat is None:
            seat = _one_seat(text, table.game, language)
            text = ""
        table.play(text or _LEAD, seat)
    elif awaited.choices:
        words = [
            word
            for word in awaited.choices
            if any(form.startswith(text.lower()) for form in (word, language._spell(word)))
        ]
        table.play(words[0] if len(words) == 1 else text, seat)
    elif awaited.kind == "move":
        _play(table, text, seat, language)
    elif awaited.kind == "draw":
        table.drew(text)
    else:
        table.saw("" if text.lower() in NOBODY else text, seat)


def enter_glimpse(table: cc.Tracker, line: str, language: TerminalWords) -> None:
    seat, cards = _split_seat(line, table.game, language)
    table.saw(cards, seat)


def _split_seat(line: str, game: cc.Game, language: TerminalWords) -> tuple[int | None, str]:
    seat, colon, rest = line.partition(":")
    return (_one_seat(seat, game, language), rest.strip()) if colon else (None, line)


def _one_seat(text: str, game: cc.Game, language: TerminalWords) -> int:
    # Accepts "seat 2", as the screen writes it.
    seats = read_seats(text.strip().rpartition(" ")[2], game)
    if len(seats) != 1:
        raise cc.OptionError(phrases(language.code)["one seat"])
    return seats[0]


def _play(table: cc.Tracker, text: str, seat: int | None, language: TerminalWords) -> None:
    view = table.view()
    first, *rest = read_moves(_expand(text, table.game, language), view, language) or [text]
    if seat is not None and seat == view.to_dict().get("hand_to_play"):
        seat = view.turn
    elif seat is None and table.seat in view.actors:
        # Where several may act at once, a card of your own is your move.
        with contextlib.suppress(cc.IllegalMove):
            seat = table.seat if table.game.move(first).card in view.hand else None
    if rest:
        table.play_all([first if seat is None else (seat, first), *rest])
    else:
        table.play(first, seat)


def _expand(line: str, game: cc.Game, language: TerminalWords) -> str:
    """Spells out words that were cut short, and numbers that stand for bids."""
    with contextlib.suppress(cc.IllegalMove):
        game.move(line)
        return line
    tokens = re.split(r"[\s,;]+", line.strip(",; "))
    are_numbers = all(map(str.isdecimal, tokens))

    def expand_token(token: str) -> str:
        meant = [move for move in _cardless_moves(game) if is_short_for(token, move, language)]
        return str(meant[0]) if len(meant) == 1 and token.isdecimal() == are_numbers else token

    return " ".join(map(expand_token, tokens))


@functools.cache
def _cardless_moves(game: cc.Game) -> list[cc.Move]:
    return [move for move in map(game.move, range(game.num_moves)) if move.card is None]
