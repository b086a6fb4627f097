"""The reasons for moves, in each language. Each is a clause that follows the move."""

from collections.abc import Callable
from typing import NamedTuple

from cardcore._core import Move
from cardcore._reasons import SHARES, Reason


class _Clauses(NamedTuple):
    # By kind, with `{}` for the figure.
    measures: dict[str, str]
    against: str
    # By kind, and then by whether the move loses, draws or wins.
    proofs: dict[str, tuple[str, str, str]]
    whereas: str
    # With `{other}`, and perhaps the figure.
    others: dict[str, str]
    decimal_point: str


_ENGLISH = _Clauses(
    measures={
        "wins": "wins {} of deals",
        "loses": "loses {} of deals",
        "picks_up": "has to pick up this bout in {} of deals",
        "makes_take": "makes the defender pick up in {} of deals",
        "queen": "takes the queen of spades in {} of deals",
        "shoots": "shoots the moon in {} of deals",
        "allows_moon": "lets another player shoot the moon in {} of deals",
        "makes_bid": "makes the bid in {} of deals",
        "makes_contract": "makes the contract in {} of deals",
        "defeats": "defeats the contract in {} of deals",
        "points": "scores {} on average",
        "penalty": "takes {} penalty points on average",
        "tricks": "takes {} tricks on average",
        "trumps": "leaves {} trumps for the endgame on average",
        "estimate": "should score about {} on average",
        "exact": "is worth {} with best play",
    },
    against="{own}, against {figure} for {other}",
    proofs={
        "forced": ("loses by force", "draws with best play", "wins by force"),
        "patience": ("", "leaves no way to win", "wins by force"),
    },
    whereas="{own}, while {other} {others}",
    others={
        "only": "is the only legal move",
        "level": "does about as well as {other}",
        "better": "does better than {other} by {} on average",
        "worse": "does worse than {other} by {} on average",
        "unproved": "is not proved to win or to lose",
        "unmeasured": "has not been measured",
    },
    decimal_point=".",
)

_RUSSIAN = _Clauses(
    measures={
        "wins": "выигрывает в {} раскладов",
        "loses": "проигрывает в {} раскладов",
        "picks_up": "вынуждает вас взять карты в {} раскладов",
        "makes_take": "заставляет соперника взять карты в {} раскладов",
        "queen": "приносит даму пик в {} раскладов",
        "shoots": "позволяет собрать все штрафные карты в {} раскладов",
        "allows_moon": "даёт сопернику собрать все штрафные карты в {} раскладов",
        "makes_bid": "выполняет заказ в {} раскладов",
        "makes_contract": "выигрывает контракт в {} раскладов",
        "defeats": "сажает контракт в {} раскладов",
        "points": "приносит в среднем {} очка",
        "penalty": "приносит в среднем {} штрафного очка",
        "tricks": "даёт в среднем {} взятки",
        "trumps": "оставляет к концу колоды в среднем {} козыря",
        "estimate": "обещает средний счёт около {}",
        "exact": "при точной игре даёт итог {}",
    },
    against="{own} против {figure} у хода «{other}»",
    proofs={
        "forced": ("проигрывает при точной игре", "ведёт к ничьей", "наверняка выигрывает"),
        "patience": ("", "не оставляет пути к победе", "наверняка выигрывает"),
    },
    whereas="{own}, а ход «{other}» {others}",
    others={
        "only": "является единственным возможным",
        "level": "даёт примерно то же, что и ход «{other}»",
        "better": "в среднем на {} лучше, чем ход «{other}»",
        "worse": "в среднем на {} хуже, чем ход «{other}»",
        "unproved": "не просчитан до конца",
        "unmeasured": "не оценивался",
    },
    decimal_point=",",
)

_CLAUSES = {"en": _ENGLISH, "ru": _RUSSIAN}


def told(reason: Reason, code: str, spell: Callable[[Move], str]) -> str:
    clauses = _CLAUSES[code]
    other = reason.other and spell(reason.other)
    figures = [it for it in (reason.figure, reason.other_figure) if it is not None]
    if verdicts := clauses.proofs.get(reason.kind):
        own, *others = (verdicts[(it >= 0) + (it > 0)] for it in figures)
        return clauses.whereas.format(own=own, other=other, others=others[0]) if others else own
    texts = written(reason.kind, figures, code)
    if clause := clauses.others.get(reason.kind):
        return clause.format(*texts, other=other)
    own = clauses.measures[reason.kind].format(texts[0])
    return clauses.against.format(own=own, figure=texts[1], other=other) if other else own


def written(kind: str, figures: list[float], code: str) -> list[str]:
    """The figures, with as many decimals as it takes to tell them apart, and a gap from nothing."""
    sign = "+" if kind in ("exact", "estimate") else ""
    form = "%" if kind in SHARES else "f"
    for decimals in range(0 if kind in SHARES or sign else 1, 4):
        texts = [f"{figure + 0:{sign}.{decimals}{form}}" for figure in figures]
        is_rounded = kind == "exact" and any(round(it, decimals) != it for it in figures)
        is_lost = kind in ("better", "worse") and figures[0] < 5 * 10**-decimals
        if len(set(texts)) == len(texts) and not is_rounded and not is_lost:
            break
    return [text.replace(".", _CLAUSES[code].decimal_point) for text in texts]
