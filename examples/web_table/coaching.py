"""Hints and reviews. Each is worked out from one seat's view, and is told to that seat alone."""

from dataclasses import replace
from typing import Any

import cardcore as cc
from cardcore import pictures, words

from .messages import Watch
from .turns import EXPERT_SIMULATIONS

HINT_SECONDS = 1
MAX_MISTAKES = 10


def hint(view: cc.View, names: list[str], watch: Watch) -> dict[str, Any]:
    said = words.language(watch.language)
    best = cc.bots.Expert(EXPERT_SIMULATIONS, seconds=HINT_SECONDS).analyse(view).moves[0]
    text = f"{said.move(best.move, names, view)}: {said.advice(best)}."
    return {"type": "hint", "at": view.clock, "move": str(best.move), "text": text}


def review(deal: cc.State, seat: int, names: list[str], watch: Watch) -> dict[str, Any]:
    """The worst mistakes, each with the table as the seat saw it then."""
    said, report = words.language(watch.language), cc.review(deal, seat)
    mistakes = [
        {
            "lines": said.review(replace(report, mistakes=[mistake]))[1:],
            "picture": pictures.svg(
                mistake.view,
                names=names,
                language=watch.language,
                remember=watch.remember,
                shape=watch.shape,
            ),
        }
        for mistake in report.mistakes[:MAX_MISTAKES]
    ]
    return {"type": "review", "heading": said.review(report)[0], "mistakes": mistakes}
