"""Picks the events that are worth a sentence, and joins those that are one action at the table."""

import itertools
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardcore._values import Event
from cardcore.words._zones import kind_of, owner

# The kind and source of the event that ends a bout in which all was covered.
_CLEARED = ("discard", "table")
_CUT_SHORT = ("concede", "concede match", "claim")
# The key of a deal's end that the line before it has told.
IMPLIED = "implied"


class Line(NamedTuple):
    event: Event
    # The key of its phrase, where the event alone does not decide that.
    key: str = ""


def lines(events: Sequence[Event], earlier: Sequence[Event], keys: Container[str]) -> list[Line]:
    """`earlier` are the events that came just before, and `keys` those of `Phrasebook.events`."""
    is_led = False
    for event in earlier:
        is_led = _is_led(event, is_led)
    told: list[Line] = []
    for made, effects in _turns([event for event in events if not _is_dealing(event)]):
        rest = list(_joined(effects))
        for line in _turn(made, rest, is_led, keys) if made else rest:
            # A player who draws or picks cards one at a time gets one sentence.
            if told and not (line.key or told[-1].key) and _continues(line.event, told[-1].event):
                told[-1] = Line(_sum([told[-1].event, line.event]))
            elif told and told[-1].event.kind in _CUT_SHORT:
                told.append(Line(line.event, IMPLIED if line.event.ending else line.key))
            else:
                told.append(line)
        for event in [made, *effects] if made else effects:
            is_led = _is_led(event, is_led)
    return told


def _is_dealing(event: Event) -> bool:
    """Whether cards are being dealt, or gathered from a layout and laid out again."""
    if event.source == "deck":
        return event.target != "turned"
    return event.kind in ("shuffle", "spread") and "table" in (event.source, event.target)


def _is_led(event: Event, was_led: bool) -> bool:
    """Whether a bout's lead is complete, after which an attack card is a throw-in."""
    kind = event.move.kind if event.move else ""
    if event.ending or event.source == "table" or kind in ("transfer", "show"):
        return False
    return was_led or kind in ("pass", "cover", "take")


def _turns(events: Sequence[Event]) -> list[tuple[Event | None, list[Event]]]:
    """Each move with what came of it. What comes before a deal's first move has None."""
    turns: list[tuple[Event | None, list[Event]]] = [(None, [])]
    for event in events:
        if event.kind == "move":
            turns.append((event, []))
        else:
            turns[-1][1].append(event)
            turns += [(None, [])] if event.ending else []
    return turns


def _joined(effects: Sequence[Event]) -> Iterator[Line]:
    """Cards that the engine moves one at a time are told together."""
    for (kind, from_stock), group in itertools.groupby(
        effects, lambda event: (event.kind, event.source == "stock" and event.seat is not None)
    ):
        run = list(group)
        targets = [target for target, _ in itertools.groupby(event.target for event in run)]
        if from_stock and (kind == "deal" or len(set(targets)) < len(targets)):
            yield Line(run[0], "deal again")
            hands = (_sum([e for e in run if e.target == it]) for it in dict.fromkeys(targets))
            yield from (Line(replace(hand, kind="deal")) for hand in hands if hand.cards)
        elif kind == "shuffle":
            yield Line(_sum(run))
        else:
            joined = run[:1]
            for event in run[1:]:
                if _continues(event, joined[-1]):
                    joined[-1] = _sum([joined[-1], event])
                elif _passes_on(event, joined[-1]):
                    joined[-1] = replace(event, source=joined[-1].source)
                else:
                    joined.append(event)
            yield from map(Line, joined)


def _turn(made: Event, rest: list[Line], is_led: bool, keys: Container[str]) -> list[Line]:
    """A move and its effects. The move, or the effect that carries it out, is told; never both."""
    effects = [line.event for line in rest]
    move = made.move
    if any(_says_more(effect, made) for effect in effects):
        return rest
    if move is None:
        return [Line(made), *rest]
    if move.card:
        is_throw = move.kind == "attack" and is_led
        others = (line for line in rest if not _only_carries(line.event, made))
        return [Line(made, "throw in" * is_throw), *others]
    if move.kind == "pass" and effects and (effects[0].kind, effects[0].source) == _CLEARED:
        return [Line(made, "done"), *rest]
    carriers = [at for at, effect in enumerate(effects) if effect.kind in ("play", "draw", "flip")]
    if carriers and f"move {move.kind}" in keys:
        at = carriers[0]
        cards = effects[at]
        is_anothers = move.kind == "draw" and owner(cards.source) not in (None, made.seat)
        whole = replace(made, cards=cards.cards, count=cards.count, source=cards.source)
        rest[at] = Line(whole, "draw from to" if is_anothers else f"move {move.kind}")
        return rest
    return [Line(made), *rest]


def _says_more(effect: Event, made: Event) -> bool:
    """Whether an effect says all that its move's sentence would."""
    move = made.move
    if move is None or effect.kind == "pass":
        return effect.target is not None and (move is None or move.card is not None)
    if effect.kind == "play":
        return kind_of(effect.source) == "dummy"
    if effect.kind == "show":
        return False
    if effect.kind == "turn over":
        return move.kind == "draw" and effect.seat is None
    if move.kind == "draw":
        return effect.kind == "draw" and owner(effect.target) == made.seat
    if move.kind == "resign":
        return effect.ending == "resigned"
    return effect.kind == move.kind and made.seat in map(owner, (effect.source, effect.target))


def _only_carries(effect: Event, made: Event) -> bool:
    """Whether an effect only moves or shows cards that the move has named."""
    named = {made.move.card, made.move.target} if made.move else set()
    if effect.kind == "discard":
        return effect.source != "table" and bool(effect.cards) and named.issuperset(effect.cards)
    return effect.kind in ("play", "show") and not named.isdisjoint(effect.cards)


def _continues(event: Event, before: Event) -> bool:
    """Whether more cards go the same way, so that one sentence tells of both."""
    ways = [(it.kind, it.source, not it.cards) for it in (event, before)]
    is_a_row = event.kind == "draw" and owner(event.target) is owner(before.target) is None
    is_same_target = event.target is not None and (event.target == before.target or is_a_row)
    return is_same_target and event.kind != "trick" and ways[0] == ways[1]


def _passes_on(event: Event, before: Event) -> bool:
    """Whether cards only crossed the table, to be seen on their way."""
    return before.target == event.source == "table" and before.cards == event.cards


def _sum(events: Sequence[Event]) -> Event:
    count = sum(event.count for event in events)
    cards = tuple(card for event in events for card in event.cards)
    return replace(events[-1], cards=cards if len(cards) == count else (), count=count)
