"""Puts a phrasebook's words together."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from cardcore import _catalog, _core
from cardcore._catalog import GameInfo, GameWords
from cardcore._core import Card, Move, State, View
from cardcore._errors import IllegalMove, OptionError, of_kind, one_line, one_of, shown
from cardcore._game import Game
from cardcore._match import Match
from cardcore._reasons import Reason
from cardcore._review import Mistake, Review
from cardcore._values import Event, Suit
from cardcore.words import _reasons, _reviews
from cardcore.words._english import ENGLISH
from cardcore.words._phrasebook import Phrasebook
from cardcore.words._russian import RUSSIAN

if TYPE_CHECKING:
    from cardcore._analysis import MoveValue
    from cardcore.schema import MoveDict

Names: TypeAlias = "Sequence[str] | Mapping[int, str] | None"

_CARD = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA][CDHS]|[BR]J)(?![A-Za-z0-9])")
_BID = re.compile(r"([1-7])([CDHS]|NT)")
_NUMBER = re.compile("[0-9]{1,9}")
_REMOVALS = ("pair", "king")
_OWNED_ZONES = ("hand", "dummy", "face down", "passed", "buried", "taken", "pile", "shop")


class Language:
    """One language's words; `words.language` gives it.

    `names` are the players' names by seat, and the seat `you` is spoken to. Everything returned is
    plain text, so escape it before it goes into HTML.
    """

    code: str
    """The code that `words.language` knows it by."""

    def __init__(self, book: Phrasebook) -> None:
        self.code = book.code
        for info in _catalog.every_game():
            own = self._words_of(info)
            book = dataclasses.replace(
                book,
                moves={**book.moves, **own.moves},
                typed={**book.typed, **own.typed},
                phases={**book.phases, **own.phases},
                terms={**book.terms, **own.terms},
            )
        self._book = book

    def _words_of(self, game: Game | GameInfo) -> GameWords:
        return (game._info if isinstance(game, Game) else game)._words.get(self.code, GameWords())

    def card(self, card: Card | str) -> str:
        """A card's name, such as "queen of spades". `Card` reads it back."""
        card = Card(card)
        if card.suit is None:
            return self._book.jokers[str(card)]
        return f"{self._book.ranks[card.rank - 2]} {self._book.suits[card.suit][1]}"

    def short(self, card: Card | str) -> str:
        """A card as on its corner, such as "Q♠" or "Д♠". `Card` reads it back."""
        card = Card(card)
        return self._book.indices[card.rank - 2] + card.suit.symbol if card.suit else str(card)

    def cards(self, cards: Iterable[Card | str]) -> str:
        """Cards in their short form, with spaces between."""
        return " ".join(map(self.short, _core.cards(cards)))

    def suit(self, suit: Suit | str) -> str:
        """A suit's name, from the suit or its letter."""
        if not isinstance(suit, str) or suit not in self._book.suits:
            raise OptionError(f"A suit is 'C', 'D', 'H' or 'S', not {shown(suit)}.")
        return self._book.suits[suit][0]

    def title(self, game: Game | GameInfo | str) -> str:
        """A game's title. A game of your own keeps the one that you gave it."""
        game = game if isinstance(game, Game | GameInfo) else _catalog.find(game)
        is_renamed = isinstance(game, Game) and game.title != game._info.title
        return game.title if is_renamed else self._words_of(game).title or game.title

    def conditions(self, game: Game) -> list[str]:
        """The options of a deal's game that belong on the screen, such as "pass to the left"."""
        known = self._words_of(of_kind(game, Game, "a Game")).conditions
        told = []
        for option, value in game.options.items():
            if phrase := known.get(f"{option} {value}"):
                told.append(phrase)
            elif phrase := known.get(option):
                told.append(phrase.format(suits=", ".join(map(self.suit, value))))
        return told

    def seats(self, game: Game) -> list[str]:
        """Names for the seats of a game, such as "Seat 0", or "North" in Bridge."""
        seats = range(of_kind(game, Game, "a Game").players)
        numbered = (self._book.seat.format(seat).capitalize() for seat in seats)
        return list(self._words_of(game).seats or numbered)

    def zone(self, name: str, names: Names = None) -> str:
        """A zone, from its name or its kind: "stock", "column 3", "hand (Ann)"."""
        kind, number = _kind_and_number(of_kind(name, str, "the name of a zone"))
        word = self._book.zones.get(kind, kind)
        if number is None:
            return word
        return (
            f"{word} ({self._name(number, names)})" if kind in _OWNED_ZONES else f"{word} {number}"
        )

    def phase(self, phase: str) -> str:
        """A heading for a stage of play."""
        return self._book.phases.get(of_kind(phase, str, "the name of a phase"), phase)

    def ending(self, ending: str) -> str:
        """A sentence on how a deal ended."""
        return self._book.endings.get(of_kind(ending, str, "the name of an ending"), ending)

    def term(self, key: str) -> str:
        """A caption for a key of `view.to_dict()` or a heading or word of a sheet."""
        return self._book.terms.get(of_kind(key, str, "a key, as text"), key.replace("_", " "))

    def reason(self, reason: IllegalMove | str, *, detailed: bool = False) -> str:
        """The rule that a move broke, from the error or its code. It is safe to show to all.

        With `detailed`, it says all that the error's own text does, and so is for the acting seat
        alone. A bare code has no details.
        """
        catalog = self._book.refusals
        if detailed and isinstance(reason, IllegalMove) and reason._phrase:
            return catalog.tell(reason._phrase, self._spell)
        code = reason.reason if isinstance(reason, IllegalMove) else reason
        of_kind(code, str, "an IllegalMove or its reason")
        template = catalog.templates.get(code)
        is_reason = template and "." not in code and "{" not in template
        return catalog.templates[code if is_reason else "illegal"]

    def why_not(
        self,
        table: State | Match | View,
        move: Move | int | Card | str,
        seat: int | None = None,
        *,
        detailed: bool = False,
    ) -> str | None:
        """None if the move is legal, or else the rule that it breaks, as `reason` tells it."""
        of_kind(table, State | Match | View, "a State, Match or View")
        if isinstance(table, View):
            if table.seat is None:
                return self.reason("no_such_seat")
            if table.why_not(move) is None:
                return None
            seat = table.seat
            table = table.sample(0)
        try:
            table.copy().play(move, seat)
        except IllegalMove as refusal:
            return self.reason(refusal, detailed=detailed)
        return None

    def move(self, move: Move | MoveDict, names: Names = None) -> str:
        """A label for a button or a menu, such as "Cover 7♣ with 9♣"."""
        (label, _), parts = self._move(move, names, None)
        return label.format(**parts)

    def text(self, move: Move | MoveDict) -> str:
        """A move as a person would type it, such as "9♣/7♣" or "беру". `play` reads it back."""
        return self._spell(_kind_and_text(move)[1])

    def _spell(self, text: str) -> str:
        """The text of a move, a card or a rank, in this language's words and signs."""
        if bid := _BID.fullmatch(text):
            return bid[1] + (self._book.no_trump if bid[2] == "NT" else Suit(bid[2]).symbol)
        text = _CARD.sub(lambda card: self.short(card[0]), text)
        text = text.replace("<card>", self._book.any_card)
        spelt = dict(self._book.typed) | {suit.value: suit.symbol for suit in Suit}
        spelt |= zip("23456789TJQKA", self._book.indices, strict=True)
        return " ".join(spelt.get(word, word) for word in text.split())

    def advice(self, judged: MoveValue | Mistake | Reason) -> str:
        """Why a move of an analysis or a review is good or bad, as a clause to put after it."""
        reason = of_kind(getattr(judged, "reason", judged), Reason, "a MoveValue or a Mistake")
        return _reasons.told(reason, self.code, self.text)

    def review(self, review: Review) -> list[str]:
        """The lines of a review: a heading, and then each mistake with its cost and reason."""
        return _reviews.told(of_kind(review, Review, "a Review"), self.code, self.text, self.cards)

    def event(self, event: Event, names: Names = None, you: int | None = None) -> str:
        """A sentence, such as "Ann covers 7♣ with 9♣."."""
        if not isinstance(event, Event):
            raise OptionError(f"event takes an Event, not {shown(event)}.")
        if event.ending:
            return self.ending(event.ending)
        if event.move:
            (_, sentence), parts = self._move(event.move, names, you)
            return self._fill_sentence(sentence, event.seat, None, names, you, parts)
        giver, taker = _owner(event.source), _owner(event.target)
        whose = (giver is not None) * " from" + (taker not in (None, giver)) * " to"
        sentences = self._book.events
        place = _kind_and_number(event.target or "")[0] if giver == taker else ""
        keys = (f"{event.kind} {place}", event.kind + whose, event.kind)
        sentence = next((sentences[key] for key in keys if key in sentences), sentences["other"])
        parts = {
            "cards": self.cards(event.cards) or self._book.count_cards(event.count, True),
            "subject": self.cards(event.cards) or self._book.count_cards(event.count, False),
            "count": self._book.count_cards(event.count, False),
            "number": event.count,
            "source": self.zone(event.source or "", names),
            "target": self.zone(event.target or "", names),
            "suit": event.suit and self.suit(event.suit),
        }
        who, other = (event.seat, None) if taker is None else (taker, giver)
        if (who is None and "{who}" in sentence) or (other is None and "{other}" in sentence):
            sentence = sentences["other"]
        return self._fill_sentence(sentence, who, other, names, you, parts)

    def story(
        self, events: Iterable[Event], names: Names = None, you: int | None = None
    ) -> list[str]:
        """The sentences worth reading. It leaves out the deal, and says nothing twice: a move is
        told, and not also the card that it plays."""
        events = [of_kind(e, Event, "an Event") for e in of_kind(events, Iterable, "Events")]
        events = [event for event in events if not _is_dealing(event)]
        told: list[Event] = []
        last_move = None
        for event, following in zip(events, [*events[1:], None], strict=False):
            if event.kind == "move":
                last_move = None if following and _replaces_move(following, event) else event
                if last_move is None:
                    continue
            elif last_move and _only_repeats_move(event, last_move):
                continue
            else:
                last_move = None
            if told and _continues(event, told[-1]):
                cards, count = told[-1].cards + event.cards, told[-1].count + event.count
                told[-1] = dataclasses.replace(event, cards=cards, count=count)
            else:
                told.append(event)
        return [self.event(event, names, you) for event in told]

    def _move(
        self, move: Move | MoveDict, names: Names, you: int | None
    ) -> tuple[tuple[str, str], dict[str, Any]]:
        """A move's label and sentence, and what fills them."""
        kind, text = _kind_and_text(move)
        if kind == "bid" and _BID.fullmatch(text):
            return self._book.moves["bid call"], {"call": self.text(move)}
        cards = [self.short(card) for card in _CARD.findall(text)]
        parts: dict[str, Any] = dict(zip(("card", "target"), cards, strict=False))
        last = re.split("[ >]", text)[-1]
        if _NUMBER.fullmatch(last):
            parts |= {"number": last, "seat": self._name(int(last), names, you)}
        elif last in self._book.suits:
            parts["suit"] = self.suit(last)
        keys = [*(f"{kind} {part}" for part in reversed(parts)), kind]
        parts["text"] = self.text(move)
        known = (self._book.moves[key] for key in keys if key in self._book.moves)
        fitting = (phrases for phrases in known if _fits(phrases, parts))
        return next(fitting, self._book.moves["other card" if cards else "other"]), parts

    def _data(self, data: Mapping[str, Any]) -> list[tuple[str, str]]:
        """A caption and a text for each entry of a user's game's data that is set."""

        def told(value: Any) -> str:
            if isinstance(value, list):
                return " ".join(map(told, value))
            if isinstance(value, dict):
                return ", ".join(f"{told(key)}: {told(item)}" for key, item in value.items())
            if value is None or isinstance(value, bool):
                return "✓" if value else "-"
            return self._spell(one_line(value))

        return [
            (self.term(one_line(key)), told(value))
            for key, value in data.items()
            if not key.startswith("_") and value is not False and value not in (None, [], {}, "")
        ]

    def _name(self, seat: int, names: Names, you: int | None = None) -> str:
        if seat == you:
            return self._book.you
        try:
            return str((names or ())[seat])
        except LookupError:
            return self._book.seat.format(seat)
        except TypeError:
            raise OptionError(f"names is a list or dict by seat, not {shown(names)}.") from None

    def _fill_sentence(
        self,
        sentence: str,
        who: int | None,
        other: int | None,
        names: Names,
        you: int | None,
        parts: dict[str, Any],
    ) -> str:
        for verb, seat in ((r"\[(.*?)\|(.*?)]", who), (r"<(.*?)\|(.*?)>", other)):
            sentence = re.sub(verb, r"\2" if seat == you else r"\1", sentence)
        people = {"who": who, "other": other}
        named = {k: self._name(seat, names, you) for k, seat in people.items() if seat is not None}
        text = sentence.format(**parts, **named)
        is_ours = text.startswith((self._book.you + " ", self._book.seat.format("")))
        return text[0].upper() + text[1:] if is_ours else text

    def __reduce__(self) -> tuple[Any, tuple[str]]:
        return language, (self.code,)

    def __repr__(self) -> str:
        return f"language({self.code!r})"


_LANGUAGES = {book.code: Language(book) for book in (ENGLISH, RUSSIAN)}


def languages() -> list[str]:
    """The codes that `language` takes."""
    return list(_LANGUAGES)


def language(code: str = "en") -> Language:
    """The words of "en" or "ru". A locale such as "ru-RU" or "en_GB.UTF-8" will do too."""
    if isinstance(code, str):
        bare = code.lower().replace("-", "_").replace(".", "_").partition("_")[0]
        if bare in _LANGUAGES:
            return _LANGUAGES[bare]
    raise OptionError(f"The language must be {one_of(_LANGUAGES)}, not {shown(code)}.")


def _fits(phrases: tuple[str, str], parts: Mapping[str, Any]) -> bool:
    """A user's game may give one of our words to a move with other parts."""
    blanks = set(re.findall(r"{(\w+)}", "".join(phrases))) - {"who"}
    return blanks <= parts.keys() and ("card" not in parts or bool(blanks))


def _kind_and_text(move: Move | MoveDict) -> tuple[str, str]:
    if isinstance(move, Move):
        return move.kind, str(move)
    if isinstance(move, Mapping) and all(isinstance(move.get(k), str) for k in ("kind", "text")):
        return move["kind"], move["text"]
    raise OptionError(f"Expected a Move or one of a view's legal_moves, not {shown(move)}.")


def _kind_and_number(zone: str) -> tuple[str, int | None]:
    kind, _, number = zone.rpartition(" ")
    return (kind, int(number)) if _NUMBER.fullmatch(number) else (zone, None)


def _owner(zone: str | None) -> int | None:
    kind, number = _kind_and_number(zone or "")
    return number if kind in _OWNED_ZONES else None


def _is_dealing(event: Event) -> bool:
    """Whether cards are being dealt, or gathered from a layout and laid out again."""
    if event.source == "deck":
        return event.target != "turned"
    return event.kind in ("shuffle", "spread") and "table" in (event.source, event.target)


def _replaces_move(event: Event, made: Event) -> bool:
    """Whether the event after a move says all that the move's sentence would, and more."""
    if event.kind == "play" and _kind_and_number(event.source or "")[0] == "dummy":
        return True
    if made.move is None or event.kind == "pass":
        return event.target is not None and (made.move is None or made.move.card is not None)
    return event.kind == made.move.kind and made.seat in map(_owner, (event.source, event.target))


def _only_repeats_move(event: Event, made: Event) -> bool:
    """Whether the event only carries the cards that a move has named."""
    is_named = made.move is not None and (made.move.card is not None or event.source == "table")
    is_removed = event.kind == "discard" and made.move is not None and made.move.kind in _REMOVALS
    return is_removed or (event.kind in ("play", "show") and is_named)


def _continues(event: Event, before: Event) -> bool:
    """Whether more cards go the same way, so that one sentence tells of both."""
    ways = [(it.kind, it.source, not it.cards) for it in (event, before)]
    is_a_row = event.kind == "draw" and _owner(event.target) is _owner(before.target) is None
    is_same_target = event.target is not None and (event.target == before.target or is_a_row)
    return is_same_target and event.kind != "trick" and ways[0] == ways[1]
