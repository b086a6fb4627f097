"""`cardcore demo`."""

import argparse
import time
from collections.abc import Sequence
from typing import Any

from cardcore import _core, bots
from cardcore._analysis import Analysis
from cardcore._cli.flags import Commands, add_json_flag, add_language_flag, chosen_language
from cardcore._cli.output import Screen, print_json
from cardcore._cli.translation import translated
from cardcore._columns import aligned
from cardcore._contests.simulate import simulate
from cardcore._core import State, View
from cardcore._game import game
from cardcore._values import Event
from cardcore.words import Language

_NAMES = ("Expert", "Heuristic")

# On a terminal, the seconds between moves.
_PACE = 0.05


def add_commands(commands: Commands, _arguments: Sequence[str]) -> None:
    parser = commands.add_parser("demo", help="watch bots play Durak, and time this machine")
    parser.add_argument("--seed", type=int, default=7, help="the deal; default: 7")
    add_language_flag(parser)
    add_json_flag(parser)
    parser.set_defaults(run=_demo)


def _demo(given: argparse.Namespace) -> None:
    words = chosen_language(given)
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
    screen.show(translated(f"Durak, seed {given.seed}: Expert against Heuristic"), "bold")
    screen.show(
        translated("K♦/6♦ covers the six with the king. A pass lays no more cards for now.")
    )
    _replay(screen, given.seed, state, words)

    screen.show("\n" + translated("One of Expert's decisions"), "bold")
    table = words.cards(pair["card"] for pair in view.to_dict()["bout"] if not pair["cover"])
    facing = f", facing {table}" if table else ""
    screen.show(translated(f"It held {words.cards(view.hand)}{facing}."))
    screen.show(_ranked(analysis, view, words))
    screen.show(translated("A value is the expected payoff: +1 for a win, and -1 for the fool."))

    screen.show("\n" + translated(f"This machine, on one thread ({_core.cpu()})"), "bold")
    for name, speed in _speeds().items():
        # In Russian a comma is the decimal point.
        searched, dealt = (f"{it:>11,.0f}".replace(",", translated(",")) for it in speed.values())
        line = f"{searched} search simulations a second, {dealt} random deals a second"
        screen.show(f"{words.title(name):<7}{translated(line)}")


def _ranked(analysis: Analysis, view: View, words: Language) -> str:
    visits = max(sum(entry.visits for entry in analysis.moves), 1)
    rows = [
        [words.text(it.move, view), f"{it.value:+.3f}", it.visits, f"{it.visits / visits:.1%}"]
        for it in analysis.moves
    ]
    total = f"{analysis.simulations} simulations in {analysis.seconds:.3f} s"
    headings = map(translated, ("move", "value", "visits", "share"))
    return f"{aligned([headings, *rows], left=[0])}\n{translated(total)}"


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


def _replay(screen: Screen, seed: int, finished: State, words: Language) -> None:
    names = list(map(translated, _NAMES))
    state = finished.game.deal(seed)
    screen.show(translated(f"{words.short(state.stock[-1])} is turned for trumps."))
    for seat, move in finished.history:
        view = state.view(None)
        if not view.to_dict()["bout"]:
            hands = (f"{name}: {words.cards(state.hands[s])}" for s, name in enumerate(names))
            screen.show(f"\n{' | '.join(hands)} | {words.zone('stock')} {len(state.stock)}")
        state.play(move)
        result = _bout_result(state.events(None, since=view.clock), names, words)
        screen.show(f"  {names[seat]:<10} {words.text(move, view):<8} {result}".rstrip())
        if screen.is_terminal:
            time.sleep(_PACE)
    screen.show("\n" + (words.result(state, names) or translated("No one is the fool.")))


def _bout_result(events: list[Event], names: list[str], words: Language) -> str:
    cleared = (event for event in events if event.source == "table")
    return next((f"({words.event(event, names).removesuffix('.')})" for event in cleared), "")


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
