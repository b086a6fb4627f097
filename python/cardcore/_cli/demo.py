"""`cardcore demo`."""

import argparse
import time
from collections.abc import Iterable, Sequence
from typing import Any

from cardcore import _core, bots
from cardcore._analysis import Analysis
from cardcore._cli.flags import Commands, add_json_flag
from cardcore._cli.output import Screen, print_json
from cardcore._contests.simulate import simulate
from cardcore._core import State, View
from cardcore._game import game
from cardcore._values import Event

_NAMES = ("Expert", "Heuristic")

# On a terminal, the seconds between moves.
_PACE = 0.05


def add_commands(commands: Commands, _arguments: Sequence[str]) -> None:
    parser = commands.add_parser("demo", help="watch bots play Durak, and time this machine")
    parser.add_argument("--seed", type=int, default=7, help="the deal; default: 7")
    add_json_flag(parser)
    parser.set_defaults(run=_demo)


def _demo(given: argparse.Namespace) -> None:
    state, view, analysis = _play(given.seed)
    if given.json:
        return print_json(
            {
                "moves": [[seat, str(move)] for seat, move in state.history],
                "ending": state.ending,
                "payoffs": state.payoffs,
                "analysis": analysis.to_dict(),
                "speed": _speeds(),
            }
        )
    screen = Screen()
    screen.print(f"Durak, seed {given.seed}: {' against '.join(_NAMES)}", style="bold")
    _replay(screen, given.seed, state)

    screen.print(f"\nOne of {_NAMES[0]}'s decisions", style="bold")
    table = [pair["card"] for pair in view.to_dict()["bout"] if not pair["cover"]]
    screen.say(f"It held {_listed(view.hand)}" + (f", facing {_listed(table)}." if table else "."))
    screen.say(str(analysis))

    screen.print(f"\nThis machine, on one thread ({_core.cpu()})", style="bold")
    for name, speed in _speeds().items():
        screen.say(
            f"{name:<7}{speed['simulations_per_second']:>11,.0f} search simulations a second, "
            f"{speed['random_deals_per_second']:>11,.0f} random deals a second"
        )


def _play(seed: int) -> tuple[State, View, Analysis]:
    """A finished deal, and the searching bot's first decision among several moves."""
    state = game("durak").deal(seed)
    expert = bots.Expert(2000, seed=seed)
    players = (expert, bots.Heuristic(seed))
    faced = []
    while (seat := state.turn) is not None:
        view = state.view(seat)
        if players[seat] is expert:
            faced.append(view)
        state.play(players[seat].choose(view))
    decision = max(faced, key=lambda view: min(len(view.legal_moves()), 4))
    return state, decision, expert.analyse(decision)


def _replay(screen: Screen, seed: int, finished: State) -> None:
    state = finished.game.deal(seed)
    screen.say(f"{state.stock[-1]} is turned for trumps.")
    told = len(state.view(None).events())
    for seat, move in finished.history:
        if not state.view(None).to_dict()["bout"]:
            hands = (f"{name}: {_listed(state.hands[s])}" for s, name in enumerate(_NAMES))
            screen.say(f"\n{' | '.join(hands)} | stock {len(state.stock)}")
        state.play(move)
        events = state.view(None).events(since=told)
        told += len(events)
        screen.say(f"  {_NAMES[seat]:<10} {move!s:<6} {_bout_result(events)}".rstrip())
        if screen.is_terminal:
            time.sleep(_PACE)
    fools = [name for name, score in zip(_NAMES, state.scores, strict=True) if score]
    screen.say(f"\n{fools[0]} is the fool." if fools else f"\nNo one is the fool: {state.ending}.")


def _bout_result(events: list[Event]) -> str:
    for event in events:
        if event.kind == "discard":
            return f"({event.count} cards are discarded)"
        if event.kind == "take" and event.seat is not None:
            return f"({_NAMES[event.seat]} picks up {_listed(event.cards)})"
    return ""


def _listed(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def _speeds() -> dict[str, dict[str, Any]]:
    speeds = {}
    for played in (game("durak"), game("hearts", passing="none")):
        state = played.deal(seed=1)
        state.play(state.legal_moves()[0])
        search = bots.ISMCTS(seconds=0.1, seed=1, rollout="random").analyse(state.view(state.turn))
        simulate(played, 1, seed=1)  # Imports numpy, which is not what is being timed.
        started = time.perf_counter()
        runs = simulate(played, 50_000, seed=1, threads=1)
        speeds[played.id] = {
            "simulations_per_second": search.simulations / search.seconds,
            "random_deals_per_second": len(runs.lengths) / (time.perf_counter() - started),
        }
    return speeds
