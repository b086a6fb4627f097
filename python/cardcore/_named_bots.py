"""Bots named by text, as the command line and Gymnasium's keywords give them."""

import dataclasses
import re
from typing import cast

from cardcore import bots
from cardcore._errors import OptionError, shown
from cardcore._game import Game
from cardcore._network import Network
from cardcore._weights import Weights

BOT_FORMS = (
    "a network's .safetensors file, random, heuristic, level:1 to level:5, ismcts, pimc or expert; "
    "the last three take a count or seconds a move, as in ismcts:2000 or expert:0.1s; "
    "expert=FILE has the weights that rl.train saved"
)


def named_bot(text: str, game: Game) -> bots.Bot:
    name, _, path = text.partition("=")
    if path and re.fullmatch(r"expert[\d:.s]*", name.lower()):
        expert = cast(bots.Expert, named_bot(name, game))
        return dataclasses.replace(expert, weights=Weights.load(path))
    if text.lower().endswith(".safetensors"):
        return bots.Policy(Network.load(text, game))
    form = re.fullmatch(r"([a-z]+)(?::?(?:(\d{1,12})|(\d*\.?\d+)s))?", text.lower())
    match form.groups() if form else ():
        case ("random", None, None):
            return bots.Random()
        case ("heuristic", None, None):
            return bots.Heuristic()
        case ("level", str(number), None):
            return bots.level(int(number))
        case ("ismcts" | "expert" | "pimc" as name, count, seconds):
            searcher = (
                bots.PIMC if name == "pimc" else bots.Expert if name == "expert" else bots.ISMCTS
            )
            return searcher(int(count) if count else None, float(seconds) if seconds else None)
    raise OptionError(f"Unknown bot {shown(text)}. A bot is {BOT_FORMS}.")
