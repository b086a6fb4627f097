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
from cardcore._scoring.sheet import Sheet
from cardcore._tracker import Tracker, TrackerEntry
from cardcore._values import Event, Suit
from cardcore.words import _options, _reasons, _reviews, _story, _tracking
from cardcore.words._english import ENGLISH
from cardcore.words._options import OptionWords
from cardcore.words._phrasebook import Phrasebook, agreed
from cardcore.words._results import Results
from cardcore.words._russian import RUSSIAN
from cardcore.words._zones import NUMBER, OWNED, kind_and_number, kind_of, owner

if TYPE_CHECKING:
    from cardcore._analysis import MoveValue
    from cardcore.schema import MoveDict, ViewDict

Names: TypeAlias = "Sequence[str] | Mapping[int, str] | None"
Position: TypeAlias = "State | Match | View | ViewDict"

_CARD = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA][CDHS]|[BR]J)(?![A-Za-z0-9])")
_BID = re.compile(r"([1-7])([CDHS]|NT)")
_CONTRACT = re.compile(r"([1-7](?:[CDHS♣♦♥♠]|NT))(X{0,2})")
# No bout has more events, even with every card thrown in and every seat passing after each.
_LONGEST_BOUT = 400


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
                events={**book.events, **own.events},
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
            return self._book.jokers[str(card)][0]
        return f"{self._book.ranks[card.rank - 2]} {self._book.suits[card.suit][1]}"

    def short(self, card: Card | str) -> str:
        """A card as on its corner, such as "Q♠" or "Д♠". `Card` reads it back."""
        card = Card(card)
        if card.suit is None:
            return self._book.jokers[str(card)][1]
        return self._book.indices[card.rank - 2] + card.suit.symbol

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
        usual = (game._info if isinstance(game, Game) else game).options.get("title")
        is_renamed = isinstance(game, Game) and usual and game.title != usual.default
        return game.title if is_renamed else self._words_of(game).title or game.title

    def rules(self, game: Game | GameInfo | str) -> str:
        """A game's page of rules, in Markdown. A game of your own has its docstring."""
        return _info(game)._page(self.code)

    def options(
        self, game: Game | GameInfo | str, *, match: bool = False
    ) -> dict[str, OptionWords]:
        """The words for each option of a game, or of its match, by the option's name."""
        info = _info(game)
        options = info.match_options if of_kind(match, bool, "True or False") else info.options
        return {name: _options.describe(info, it, self._book) for name, it in options.items()}

    def sheet(self, sheet: Sheet, names: Names = None) -> str:
        """A score sheet as a table of text. Here `names` go by player."""
        players = self._players(of_kind(sheet, Sheet, "a Sheet"), names)
        won_by = self._book.results["sheet"]
        return sheet._as_table(self._sheet_title(sheet), players, self.term, won_by)

    def _sheet_title(self, sheet: Sheet) -> str:
        for info in _catalog.every_game():
            if sheet.title == getattr(info.options.get("title"), "default", info.title):
                return self._words_of(info).title or sheet.title
        return sheet.title

    def _players(self, sheet: Sheet, names: Names = None) -> list[str]:
        """A bridge sheet has names of its own, which are English where none were given."""
        written = enumerate(getattr(sheet, "names", ()))
        own = {player: name for player, name in written if name != f"player {player}"}
        players = range(len(sheet.footer["totals"]))
        return [self._name(player, own if names is None else names) for player in players]

    def question(self, tracker: Tracker, names: Names = None) -> str | None:
        """What a tracker is waiting for, such as "Your cards (6)"; None when the deal is over."""
        return _tracking.question(self, of_kind(tracker, Tracker, "a Tracker"), names)

    def entry(self, entry: TrackerEntry, names: Names = None) -> str:
        """One of a tracker's `entries`, such as "you got K♥"."""
        return _tracking.entry(self, of_kind(entry, TrackerEntry, "a TrackerEntry"), names)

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
        kind, number = kind_and_number(of_kind(name, str, "the name of a zone"))
        word = self._book.zones.get(kind, kind)
        if number is None:
            return word
        return f"{word} ({self._name(number, names)})" if kind in OWNED else f"{word} {number}"

    def phase(self, phase: str) -> str:
        """A heading for a stage of play."""
        return self._book.phases.get(of_kind(phase, str, "the name of a phase"), phase)

    def ending(self, ending: str) -> str:
        """A sentence on how a deal ended."""
        return self._book.endings.get(of_kind(ending, str, "the name of an ending"), ending)

    def term(self, key: str) -> str:
        """A caption for a key of `view.to_dict()` or a heading or word of a sheet."""
        if contract := _CONTRACT.fullmatch(of_kind(key, str, "a key, as text")):
            return self._spell(contract[1]) + self._book.doubled * len(contract[2])
        return self._book.terms.get(key, key.replace("_", " "))

    def reason(self, reason: IllegalMove | str, *, detailed: bool = False) -> str:
        """The rule that a move broke, from the error or its code. It is safe to show to all.

        With `detailed`, it says all that the error's own text does, and so is for the acting seat
        alone. A bare code has no details.
        """
        catalog = self._book.refusals
        if detailed and isinstance(reason, IllegalMove) and reason._phrase:
            return self._refusal(reason._phrase)
        code = reason.reason if isinstance(reason, IllegalMove) else reason
        of_kind(code, str, "an IllegalMove or its reason")
        template = catalog.templates.get(code)
        is_reason = template and "." not in code and "{" not in template
        return catalog.templates[code if is_reason else "illegal"]

    def _refusal(self, phrase: Mapping[str, Any]) -> str:
        return self._book.inflect(self._book.refusals.tell(phrase, self._spell))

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

    def move(self, move: Move | MoveDict, names: Names = None, view: Position | None = None) -> str:
        """A label for a button or a menu, such as "Cover 7♣ with 9♣".

        With the `view` in which the move is legal, it fits that position: "Throw in 7♣".
        """
        (label, _), parts = self._move(move, names, None, _situation(move, view))
        return self._book.inflect(label.format(**parts))

    def text(self, move: Move | MoveDict, view: Position | None = None) -> str:
        """A move as a person would type it, such as "9♣/7♣" or "беру". `play` reads it back."""
        typed = self._book.typed.get(_situation(move, view))
        return typed or self._spell(_kind_and_text(move)[1])

    def _spell_move(self, move: Move) -> str:
        return self._spell(str(move))

    def _spell(self, text: str) -> str:
        """The text of a move, a card or a rank, in this language's words and signs."""
        if bid := _BID.fullmatch(text):
            return bid[1] + (self._book.no_trump if bid[2] == "NT" else Suit(bid[2]).symbol)
        text = _CARD.sub(lambda card: self.short(card[0]), text)
        text = text.replace("<card>", self._book.any_card)
        text = text.replace(">F", self._book.typed.get(">F", ">F"))
        spelt = dict(self._book.typed) | {suit.value: suit.symbol for suit in Suit}
        spelt |= zip("23456789TJQKA", self._book.indices, strict=True)
        return " ".join(spelt.get(word, word) for word in text.split())

    def advice(self, judged: MoveValue | Mistake | Reason) -> str:
        """Why a move of an analysis or a review is good or bad, as a clause to put after it."""
        reason: Any = getattr(judged, "reason", judged)
        of_kind(reason, Reason, "a MoveValue or a Mistake")
        return _reasons.told(reason, self.code, self._spell_move)

    def review(self, review: Review) -> list[str]:
        """The lines of a review: a heading, and then each mistake with its cost and reason."""
        return _reviews.told(
            of_kind(review, Review, "a Review"), self.code, self._spell_move, self.cards
        )

    def event(self, event: Event, names: Names = None, you: int | None = None) -> str:
        """A sentence, such as "Ann covers 7♣ with 9♣."."""
        if not isinstance(event, Event):
            raise OptionError(f"event takes an Event, not {shown(event)}.")
        return self._sentence(event, "", names, you)

    def story(
        self,
        events: Iterable[Event],
        names: Names = None,
        you: int | None = None,
        table: State | Match | View | None = None,
    ) -> list[str]:
        """The sentences worth reading. It leaves out the deal, and says nothing twice: a move is
        told, and not also the card that it plays.

        It says who won or lost each deal. Give the `table` or view that the events came from, and
        it names a match's winner too, and knows a throw-in though the events begin in mid-bout.
        """
        events = [of_kind(e, Event, "an Event") for e in of_kind(events, Iterable, "Events")]
        of_kind(table, State | Match | View | None, "a State, Match or View")
        told = []
        began = 0
        for event, key in _story.lines(events, _bout_before(events, table), self._book.events):
            if key != _story.IMPLIED:
                told.append(self._sentence(event, key, names, you))
            if event.ending:
                ended = events.index(event, began) + 1
                told += Results(self, names, you).after(events[began:ended], table)
                began = ended
        return told

    def result(self, table: Position, names: Names = None, you: int | None = None) -> str | None:
        """Who won or lost a finished deal or match, such as "Ann is the fool.". It is None before
        the end, and where the ending says all, as in a draw."""
        results = Results(self, names, you)
        if isinstance(table, Match):
            return results.of_match(table)
        return results.of_deal(_as_dict(table))

    def _sentence(self, event: Event, key: str, names: Names, you: int | None) -> str:
        """`key` is that of a `_story.Line`."""
        if event.ending:
            return self.ending(event.ending)
        sentences = self._book.events
        parts = {
            "cards": self.cards(event.cards) or self._book.count_cards(event.count, True),
            "subject": self.cards(event.cards) or self._book.count_cards(event.count, False),
            "count": self._book.count_cards(event.count, False),
            "number": event.count,
            "source": self.zone(event.source or "", names),
            "target": self.zone(event.target or "", names),
            "suit": event.suit and self.suit(event.suit),
        }
        giver, taker = owner(event.source), owner(event.target)
        if event.move:
            (_, sentence), named = self._move(event.move, names, you, key)
            if key in sentences and _fits(("", sentences[key]), {"other": "", **parts, **named}):
                sentence = sentences[key]
            other = int(named["number"]) if key == "move shop" and "number" in named else giver
            return self._fill_sentence(sentence, event.seat, other, names, you, parts | named)
        whose = (giver is not None) * " from" + (taker not in (None, giver)) * " to"
        place = kind_of(event.target) if giver == taker else ""
        keys = (key, f"{event.kind} {place}", event.kind + whose, event.kind)
        sentence = next((sentences[key] for key in keys if key in sentences), sentences["other"])
        who, other = (event.seat, None) if taker is None else (taker, giver)
        if (who is None and "{who}" in sentence) or (other is None and "{other}" in sentence):
            sentence = sentences["other"]
        return self._fill_sentence(sentence, who, other, names, you, parts)

    def _move(
        self, move: Move | MoveDict, names: Names, you: int | None, situation: str
    ) -> tuple[tuple[str, str], dict[str, Any]]:
        """A move's label and sentence, and what fills them."""
        kind, text = _kind_and_text(move)
        if kind == "bid" and _BID.fullmatch(text):
            return self._book.moves["bid call"], {"call": self.text(move)}
        cards = [self.short(card) for card in _CARD.findall(text)]
        parts: dict[str, Any] = dict(zip(("card", "target"), cards, strict=False))
        last = re.split("[ >]", text)[-1]
        if NUMBER.fullmatch(last):
            parts |= {"number": last, "seat": self._name(int(last), names, you)}
        elif last in self._book.suits:
            parts["suit"] = self.suit(last)
        keys = [situation, *(f"{kind} {part}" for part in reversed(parts)), kind]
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
        sentence = agreed(sentence, who == you, other == you)
        people = {"who": who, "other": other}
        named = {k: self._name(seat, names, you) for k, seat in people.items() if seat is not None}
        return self._capitalised(self._book.inflect(sentence.format(**parts, **named)))

    def _capitalised(self, text: str) -> str:
        """Our own words start a sentence with a capital, but a name is left as it was given."""
        ours = (self._book.you + " ", self._book.you + ",", self._book.seat.format(""))
        is_ours = text.startswith((*ours, *(short for _, short in self._book.jokers.values())))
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


def _info(game: Game | GameInfo | str) -> GameInfo:
    if isinstance(game, Game):
        return game._info
    return game if isinstance(game, GameInfo) else _catalog.find(game)


def _as_dict(table: Position) -> ViewDict:
    if isinstance(table, State | Match):
        table = table.view(None)
    if isinstance(table, View):
        return table.to_dict()
    if isinstance(table, Mapping) and {"game", "phase", "ending", "payoffs"} <= table.keys():
        return table
    raise OptionError(f"Expected a table, a view or its to_dict(), not {shown(table)}.")


def _situation(move: Move | MoveDict, view: Position | None) -> str:
    """The key of the words for a move of a bout, where the position gives it a name of its own."""
    kind, _ = _kind_and_text(move)
    if view is None:
        return ""
    phase = view.phase if isinstance(view, State | View) else _as_dict(view)["phase"]
    if kind == "attack" and phase in ("throw", "take", "flock"):
        return "throw in"
    bout = _as_dict(view).get("bout") if (kind, phase) == ("pass", "throw") else None
    return "done" if bout and all(attack["cover"] for attack in bout) else ""


def _bout_before(events: list[Event], table: State | Match | View | None) -> list[Event]:
    """The public events before these, as far back as their first bout can have begun."""
    if table is None or not any(event.move and event.move.kind == "attack" for event in events):
        return []
    since = max(events[0].index - _LONGEST_BOUT, 0)
    past = table.events(since) if isinstance(table, View) else table.events(None, since)
    return past[: events[0].index - since]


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
