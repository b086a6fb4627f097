"""The text of a constraint, cut into terms and grouped by `or` and by brackets."""

import re
from typing import TypeAlias

from cardcore._errors import ParseError, shown
from cardcore.bridge._counts import SUITS

# Parts that must all hold. Each is a term, or a list of alternatives.
AllOf: TypeAlias = list["str | list[AllOf]"]

_MAX_DEPTH = 8
_SUIT_SIGNS = str.maketrans("♠♥♦♣", SUITS)
_FILLER = re.compile(
    r"(?i)\b(?:hcps?|points?|pts|and|with|any|either|in)\b|(?<=[\d+-])(?:hcp|pts)|[,;\ufe0f]"
)
_NUMBER_WORDS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
# From the ways in which people write a term, to one word.
_RESPELLINGS = (
    (r"(?<=\d) +- +(?=\d)", "-"),
    (r"(?<=\d) +OR +MORE\b", "+"),
    (r"(?<=\d) +OR +(?:FEWER|LESS)\b", "-"),
    (r" *(?=[SHDC])(?:(S)PADE|(H)EART|(D)IAMOND|(C)LUB)S?\b", r"\1\2\3\4"),
    (r"(?<=[SHDC]) +(?:FIT|SUIT)\b", ""),
    (r"(?<=[\d+-]) *(LOSER|CONTROL)S?\b", r"\1S"),
    (r"(?<=[\d+-]) +(?:OF (?:THE )?(?=TOP)|(?=FIT|TOP|QUALITY))", ""),
    (r"TOP *([1-5]) *(?=[SHDC]\b)", r"TOP\1"),
    (r"(QUALITY|GOOD|STOPPER) +(?=[SHDC]\b)", r"\1"),
)
_PATTERN = re.compile(r"\d{4}|\d\d?(?:-\d\d?){3}|\d\d?(?:=\d\d?){3}")


def is_pattern(term: str) -> bool:
    return all(map(_PATTERN.fullmatch, term.split("/")))


def parsed(text: str) -> AllOf:
    plain = _FILLER.sub(" ", text.replace("–", "-")).translate(_SUIT_SIGNS).upper()
    plain = " ".join(plain.split())
    for number, word in enumerate(_NUMBER_WORDS, 1):
        plain = re.sub(rf"\b{word}\b(?![-_]SUITED)", str(number), plain)
    for pattern, spelling in _RESPELLINGS:
        plain = re.sub(pattern, spelling, plain)
    groups: list[AllOf] = [[]]
    for term in re.findall(r"[()]|[^\s()]+", plain):
        if term == "(" and len(groups) <= _MAX_DEPTH:
            groups.append([])
        elif term == ")" and len(groups) > 1:
            closed = _with_alternatives(groups.pop())
            groups[-1].append([closed])
        elif term in "()":
            break
        else:
            groups[-1].append(term)
    else:
        if len(groups) == 1:
            return _with_alternatives(groups[0])
    raise ParseError(f"The brackets in {shown(text)} must pair up, at most {_MAX_DEPTH} deep.")


def _with_alternatives(parts: AllOf) -> AllOf:
    """`or` joins the two terms beside it: "8+ 4H or 4S". But it joins whole descriptions if its
    two sides are alike, "5S 4H or 5D 4C", or say the same thing twice: "15-17 balanced or 22+"."""
    runs: list[AllOf] = [[]]
    for part in parts:
        if part == "OR":
            runs.append([])
        else:
            runs[-1].append(part)
    if len(runs) == 1:
        return parts
    if not all(runs):
        raise ParseError("In a constraint, 'or' goes between two things, as in 4H or 4S.")
    kinds = [sorted(re.sub(f"[{SUITS}]$", "*", it) for it in _subjects(run)) for run in runs]
    if all(kind == kinds[0] for kind in kinds):
        return [runs]
    for place, run in enumerate(runs):
        apart = run[place > 0 : len(run) - (place < len(runs) - 1)]
        elsewhere = (part for other in runs if other is not run for part in other)
        if _subjects(apart) & _subjects(list(elsewhere)):
            return [runs]
    joined: list[list[AllOf]] = []
    for run in runs:
        if joined:
            joined[-1].append([run.pop(0)])
        joined += [[[part]] for part in run]
    return list(joined)


def _subjects(parts: AllOf) -> set[str]:
    """What the terms speak of: "" for points, a suit for its length, and so on."""
    terms = (part for part in parts if isinstance(part, str))
    return {"SHAPE" if is_pattern(term) else term.lstrip("0123456789+-") for term in terms}
