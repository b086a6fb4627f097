"""Bots named by text, as the command line and Gymnasium's keywords give them."""

import re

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
    form = re.fullmatch(
        r"([a-z]+)(?::?(?:(\d{1,12})|(\d*\.?\d+)s))?(?:=(.+))?", text, re.IGNORECASE | re.DOTALL
    )
    name, count, seconds, path = form.groups() if form else ("", None, None, None)
    budget = (int(count) if count else None, float(seconds) if seconds else None)
    match name.lower(), budget, path:
        case "random", (None, None), None:
            return bots.Random()
        case "heuristic", (None, None), None:
            return bots.Heuristic()
        case "level", (int(number), None), None:
            return bots.level(number)
        case "ismcts", _, None:
            return bots.ISMCTS(*budget)
        case "pimc", _, None:
            return bots.PIMC(*budget)
        case "expert", _, _:
            return bots.Expert(*budget, weights=Weights.load(path) if path else None)
    if text.lower().endswith(".safetensors"):
        return bots.Policy(Network.load(text, game))
    raise OptionError(f"Unknown bot {shown(text)}. A bot is {BOT_FORMS}.")
