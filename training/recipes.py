"""Trains the weights that cardcore ships: `python training/recipes.py durak`.

A recipe lists options, each with its share of the deals. Its file goes in the game's folder.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import cardcore as cc
from cardcore import rl

GAMES = Path(__file__).parent.parent / "python" / "cardcore" / "_games"


class Recipe(NamedTuple):
    game: str
    file: str
    deals: int
    shares: list[tuple[int, dict[str, Any]]]


RECIPES = [
    Recipe(
        "hearts",
        "hearts",
        9_000_000,
        [
            (6, {}),
            *(
                (share, {"passing": passing, "queen_breaks_hearts": breaks})
                for passing in ("left", "right", "across", "none")
                for share, breaks in [(2, True), (2, False)]
            ),
            (2, {"jack_of_diamonds": True}),
            (1, {"moon": "off", "must_break_hearts": False, "clean_first_trick": False}),
            (1, {"moon": "subtract"}),
        ],
    ),
    Recipe(
        "durak",
        "two_players",
        2_000_000,
        [
            (10, {}),
            (10, {"transfer": True}),
            (1, {"transfer": True, "show_trump": True, "jokers": True}),
            (1, {"deck": 52, "throw_after_take": False}),
            (1, {"deck": 24, "spades_only": True}),
        ],
    ),
    Recipe(
        "durak",
        "more_players",
        4_000_000,
        [
            (7, {"players": 4}),
            (2, {"players": 3}),
            (2, {"players": 4, "teams": True}),
            *((1, {"players": players}) for players in (5, 6)),
            *((1, {"players": players, "transfer": True}) for players in (3, 4, 5)),
            (1, {"players": 6, "teams": True, "transfer": True, "show_trump": True, "deck": 52}),
        ],
    ),
    Recipe(
        "joker",
        "joker",
        1_400_000,
        [
            (14, {}),
            *((1, {"cards": cards}) for cards in range(1, 9)),
            *((1, {"round": kind}) for kind in ("dark", "no_trump", "misere", "gold")),
            *((1, {"players": players}) for players in (2, 3, 5, 6)),
            *((1, {"players": players, "cards": 4}) for players in (2, 3, 5, 6)),
            (2, {"jokers": "choice"}),
        ],
    ),
    Recipe(
        "goat", "goat", 16_000_000, [(6, {}), (3, {"teams": True}), (1, {"halves_apart": True})]
    ),
    Recipe(
        "spades",
        "spades",
        1_300_000,
        [(7, {}), (1, {"lead_spades": "any"}), (2, {"teams": False})],
    ),
]


def path_of(recipe: Recipe) -> Path:
    return GAMES / recipe.game / f"{recipe.file}.safetensors"


def games_of(recipe: Recipe) -> list[cc.Game]:
    return [
        cc.Game(recipe.game, **options) for share, options in recipe.shares for _ in range(share)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=sorted({recipe.game for recipe in RECIPES}))
    game = parser.parse_args().game
    for recipe in RECIPES:
        if recipe.game == game:
            rl.train(games_of(recipe), path_of(recipe), recipe.deals, progress=True)


if __name__ == "__main__":
    main()
