"""Matches against other bots. `python benches/matches.py [released] [hearts] [pons]`.

Their scripts are in `../shared/peers`, or in `$CARDCORE_PEERS`. Keep the machine quiet, since most
of the bots are given a time.
"""

import importlib
import json
import os
import sys
from pathlib import Path

import figures
from figures import with_margin

PEERS = Path(os.environ.get("CARDCORE_PEERS", figures.ROOT.parent / "shared" / "peers"))

# A title, the game, its options, the deals and their seed.
RELEASED = [
    ("Hearts", "hearts", {}, 500, 401),
    ("Durak", "durak", {}, 120, 406),
    ("Transfer Durak", "durak", {"transfer": True}, 120, 407),
    ("Durak for four", "durak", {"players": 4}, 400, 402),
    ("Joker", "joker", {}, 350, 403),
    ("Goat", "goat", {}, 600, 404),
]


def script(name):
    # They have a module `peer` of their own, so their folder goes first.
    sys.path.insert(0, str(PEERS))
    sys.dont_write_bytecode = True
    return importlib.import_module(name)


def note_lead(title, deals, lead, margin, unit):
    result = f"{with_margin(lead, margin)} {unit}"
    chart = ("lead", lead, lead - margin, lead + margin)
    figures.note("open bots", title, f"{deals:,}", result, chart=chart)


def released():
    for title, name, options, deals, seed in RELEASED:
        found = script("released").run(name, json.dumps(options), deals=deals, seed=seed)
        figures.note("released", title, deals, with_margin(found.payoff, found.margin))


def hearts():
    found = script("hearts").run("expert:0.0028s", samples=128, deals=1200, seed=405)
    print(found)
    title = "`Expert` against hearts-engine"
    note_lead(title, found.deals, found.lead, found.margin, "points a seat")


def pons():
    for bot, boards in [("Heuristic", 3000), ("Expert", 1000)]:
        found = script("bidding").run(bot.lower(), boards, seed=408)
        title = f"`{bot}`'s bidding against pons"
        note_lead(title, boards, found.imps, found.margin, "IMPs a board")


if __name__ == "__main__":
    if not PEERS.exists():
        print(f"No matches are played, since {PEERS} is absent.")
        sys.exit()
    parts = {part.__name__: part for part in (released, hearts, pons)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
