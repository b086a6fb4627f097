"""What a language must supply."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Phrasebook:
    """In a sentence, `[takes|take]` agrees with `{who}` and `<gives|give>` with `{other}`: the
    second form is for "you". A player's name is never declined, and no verb shows a gender."""

    code: str
    # From the two up: in full, and as on a card's corner.
    ranks: Sequence[str]
    indices: Sequence[str]
    # By letter: the suit alone, and as it follows a rank.
    suits: Mapping[str, tuple[str, str]]
    jokers: Mapping[str, str]
    no_trump: str
    # "3 cards", as a verb's subject or its object.
    count_cards: Callable[[int, bool], str]
    you: str
    seat: str
    # By game, where its seats have names.
    seats: Mapping[str, Sequence[str]]
    # By kind, with what else the move names where that varies: a label, and a sentence.
    moves: Mapping[str, tuple[str, str]]
    # The words of moves, where `play` reads another in this language.
    typed: Mapping[str, str]
    # By kind, with the zones that are somebody's: "give", "give from", "give to", "give from to".
    events: Mapping[str, str]
    zones: Mapping[str, str]
    phases: Mapping[str, str]
    endings: Mapping[str, str]
    reasons: Mapping[str, str]
    # By game, option and value: the options that every player of a deal must bear in mind.
    conditions: Mapping[str, str]
    # The keys of views and the headings of sheets.
    terms: Mapping[str, str]
    # By game. English titles are the catalog's own.
    titles: Mapping[str, str]
