"""OpenSpiel's Hearts and Bridge, in cardcore's terms. The tests and the benchmarks both use it."""

import pyspiel

import cardcore as cc

# OpenSpiel's first chance move. It must be made even with pass_cards=false, where 2.0.2 still
# offers all four directions.
DIRECTIONS = {"none": 0, "left": 1, "across": 2, "right": 3}

CARDS = [cc.Card(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]
ACTIONS = {card: action for action, card in enumerate(CARDS)}


def load(game):
    options = game.options
    return pyspiel.load_game(
        "hearts",
        {
            "pass_cards": options["passing"] != "none",
            "qs_breaks_hearts": options["queen_breaks_hearts"],
            "must_break_hearts": options["must_break_hearts"],
            "no_pts_on_first_trick": options["clean_first_trick"],
            "jd_bonus": options["jack_of_diamonds"],
        },
    )


def mirror(theirs, state):
    """A state of OpenSpiel's game `theirs` with the hands of a fresh cardcore deal."""
    mirrored = theirs.new_initial_state()
    mirrored.apply_action(DIRECTIONS[state.game.options["passing"]])
    for round_of_cards in zip(*state.hands, strict=True):
        for card in round_of_cards:
            mirrored.apply_action(ACTIONS[card])
    return mirrored


def ismcts(seed, simulations=1000, seconds=-1.0):
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(
        seed, rollouts, 10.0, simulations, -1, most_visited, False, False, seconds
    )


def bridge(vulnerable="None"):
    """OpenSpiel's North always deals."""
    settings = {
        "dealer_vul": vulnerable in ("NS", "All"),
        "non_dealer_vul": vulnerable in ("EW", "All"),
    }
    return pyspiel.load_game("bridge", settings | {"use_double_dummy_result": False})
