"""A review in words, in each language."""

from collections.abc import Callable, Iterable

from cardcore._core import Card, Move
from cardcore._review import Mistake, Review
from cardcore.words import _reasons

_PHRASES = {
    "en": {
        "none": "No mistake was found. Choices reviewed: {choices}.",
        "some": "Mistakes, worst first: {mistakes}. Choices reviewed: {choices}.",
        "move": "Move {move}",
        "deal": "Deal {deal}, move {move}",
        "hand": ", holding {}",
        "cost": "{played} costs {loss}, and {best} is better.",
        "reason": "It {}.",
    },
    "ru": {
        "none": "Ошибок не найдено. Разобрано ходов: {choices}.",
        "some": "Ошибок: {mistakes}, сначала самые дорогие. Разобрано ходов: {choices}.",
        "move": "Ход {move}",
        "deal": "Сдача {deal}, ход {move}",
        "hand": ", на руках {}",
        "cost": "Ход «{played}» стоит {loss}, лучше «{best}».",
        "reason": "Он {}.",
    },
}


def heading(review: Review, code: str) -> str:
    phrase = _PHRASES[code]["some" if review.mistakes else "none"]
    return phrase.format(mistakes=len(review.mistakes), choices=review.choices)


def place(mistake: Mistake, code: str) -> str:
    """Such as "Deal 2, move 5", which counts every seat's moves in that deal from 1."""
    phrase = _PHRASES[code]["deal" if mistake.view.context else "move"]
    return phrase.format(deal=mistake.deal, move=mistake.view.to_dict()["moves_made"] + 1)


def loss(mistake: Mistake, code: str) -> str:
    [text] = _reasons.written("worse", [mistake.loss], code)
    return text


def told(
    review: Review, code: str, spell: Callable[[Move], str], cards: Callable[[Iterable[Card]], str]
) -> list[str]:
    phrases = _PHRASES[code]
    lines = [heading(review, code)]
    for it in review.mistakes:
        hand = phrases["hand"].format(cards(it.view.hand)) if it.view.hand else ""
        moves = {"played": spell(it.played), "best": spell(it.best)}
        lines += [
            f"{place(it, code)}{hand}:",
            "  " + phrases["cost"].format(**moves, loss=loss(it, code)),
            "  " + phrases["reason"].format(_reasons.told(it.reason, code, spell)),
        ]
    return lines
