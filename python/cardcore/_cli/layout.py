"""Draws the zones of a patience where their spots put them."""

from __future__ import annotations

from cardcore.schema import ViewDict
from cardcore.words import Language


def draw_layout(seen: ViewDict, words: Language) -> list[str]:
    return []
