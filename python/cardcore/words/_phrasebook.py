"""What a language must supply. Words that only one game uses are in that game's folder."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cardcore._refusals import Catalog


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
    # In full, and among cards in their short form.
    jokers: Mapping[str, tuple[str, str]]
    # Mends a finished text, such as by declining the name of a joker.
    inflect: Callable[[str], str]
    # What stands for a card in an example of a move.
    any_card: str
    no_trump: str
    # The sign of a doubled contract.
    doubled: str
    # "3 cards", as a verb's subject or its object.
    count_cards: Callable[[int, bool], str]
    you: str
    conjunction: str
    seat: str
    # A label and a sentence, by the move's kind, or by that and a part of it, as in "take card".
    moves: Mapping[str, tuple[str, str]]
    # This language's word for each word of a move's text, where `play` reads it too.
    typed: Mapping[str, str]
    # By kind, then "from" if a player owns the source and "to" if another owns the target.
    # "move" and a kind of move tell that move together with the cards that it moved.
    events: Mapping[str, str]
    # How a deal or match came out. A key that ends in "many" is for several players.
    results: Mapping[str, str]
    # A tracker's questions, by subject, and its entries, by kind.
    tracking: Mapping[str, str]
    # An option's True, False and None; and the summary of an option of a user's game.
    values: Mapping[bool | None, str]
    by_default: str
    zones: Mapping[str, str]
    phases: Mapping[str, str]
    endings: Mapping[str, str]
    refusals: Catalog
    # The keys of views and the headings of sheets.
    terms: Mapping[str, str]


def agreed(sentence: str, who_is_you: bool, other_is_you: bool) -> str:
    """Picks the form of each verb."""
    sentence = re.sub(r"\[(.*?)\|(.*?)]", r"\2" if who_is_you else r"\1", sentence)
    return re.sub(r"<(.*?)\|(.*?)>", r"\2" if other_is_you else r"\1", sentence)
