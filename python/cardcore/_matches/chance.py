"""A match's luck, all drawn from one key. Saved matches hold the key, so this never changes."""

from __future__ import annotations

import os
import struct

from cardcore import _core
from cardcore._core import Card
from cardcore._deck import Deck

# Enough for some twenty shuffles, where the rules ask for a redeal.
_WORDS_A_DEAL = 256


def new_key(seed: int | None) -> bytes:
    return os.urandom(32) if seed is None else _core.seed_or_fresh(seed).to_bytes(8, "little")


def words(key: bytes, purpose: str, count: int = _WORDS_A_DEAL) -> tuple[int, ...]:
    """Random words, from which neither the key nor any others can be worked out."""
    import hashlib

    return struct.unpack(f"<{count}Q", hashlib.shake_256(key + purpose.encode()).digest(8 * count))


def draw_for_deal(key: bytes, deck: Deck, players: int) -> list[dict[int, Card]]:
    """Each round of the draw, as a card by seat. Those tied for the highest rank draw again."""
    rounds: list[dict[int, Card]] = []
    seats = list(range(players))
    while len(seats) > 1:
        (seed,) = words(key, f"draw {len(rounds)}", 1)
        rounds.append(dict(zip(seats, deck.shuffled(seed), strict=False)))
        top = max(card.rank for card in rounds[-1].values())
        seats = [seat for seat, card in rounds[-1].items() if card.rank == top]
    return rounds
