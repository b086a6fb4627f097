"""Collects what the benchmarks measure, and notes the ratios at the end of the run."""

import time
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pytest

import cardcore as cc
import figures
from folk import FOLK


@dataclass
class Ratio:
    """`ours` divided by `base`, which are the names of two measured rates."""

    title: str
    peer: str
    ours: str
    base: str
    target: float
    is_headline: bool = False
    table: str = "speed"


SPIEL = "OpenSpiel"
RATIOS = [
    Ratio("Random Hearts deals", SPIEL, "hearts deals", "peer hearts deals", 90, True),
    Ratio("Random Hearts deals, no pass", SPIEL, "no-pass deals", "peer no-pass deals", 50),
    Ratio("ISMCTS simulations, Hearts", SPIEL, "simulations", "peer simulations", 45, True),
    Ratio("Searches of Hearts as a `cc.Rules` class", SPIEL, "python search", "", 0.1),
    Ratio("Checked moves from Python", SPIEL, "python moves", "peer python moves", 3, True),
    Ratio("`view.to_dict()`, Hearts", "100 moves", "dearest dicts", "hundreds of moves", 1),
    Ratio("Random Durak moves", "Hearts", "durak moves", "hearts moves", 1),
    Ratio("Random Joker moves", "OpenSpiel's `oh_hell`", "joker moves", "oh hell moves", 20),
    Ratio("Random Spades deals", SPIEL, "spades deals", "peer spades deals", 30),
    Ratio("Random Bridge deals", SPIEL, "bridge deals", "peer bridge deals", 30),
    Ratio("Random Klondike moves", SPIEL, "klondike moves", "solitaire moves", 30, True),
    Ratio("Double-dummy tables", "DDS", "tables", "peer tables", 3, True),
    Ratio("Single double-dummy solves", "DDS", "solves", "peer solves", 1),
    Ratio(
        "Deals with North 15-17 balanced", "endplay", "balanced deals", "peer balanced deals", 300
    ),
    Ratio("The same, with 25 points and a fit", "endplay", "fit deals", "peer fit deals", 300),
    Ratio("Deals with a ten-card suit", "balanced ones", "ten-card deals", "balanced deals", 1),
    *(
        Ratio(
            f"Guided simulations, {name.title()}", "plain", f"guided {name}", f"plain {name}", 0.2
        )
        for name in ("hearts", "durak")
    ),
    *(
        Ratio(
            f"{title} on two threads", "two processes", f"{name} threads", f"{name} processes", 0.9
        )
        for title, name in [("Tables", "tables"), ("Deals", "simulate"), ("Simulations", "search")]
    ),
    *(
        Ratio(*row, table="learning")
        for row in [
            ("`VectorEnv` steps, Bridge", "RLCard", "bridge steps", "peer bridge steps", 50, True),
            ("Steps in int8, Bridge", "RLCard", "bridge int8 steps", "peer bridge steps", 150),
            ("Steps in int8, beside an auction", "pgx", "steps beside pgx", "pgx steps", 1),
            ("`VectorEnv` steps, Hearts", SPIEL, "hearts steps", "peer hearts steps", 5, True),
            ("Steps in int8, Hearts", SPIEL, "hearts int8 steps", "peer hearts steps", 10),
            (
                "Positions judged, Durak",
                "ONNX Runtime",
                "positions judged",
                "peer positions judged",
                2,
            ),
            ("A network's games in the arena", "a numpy bot", "native games", "numpy games", 30),
            ("Games of numpy in batches", "a numpy bot", "batched games", "numpy games", 1),
            ("Moves of flat Monte Carlo in Python", "`ISMCTS`", "flat playouts", "", 0.5),
            ("`view.key()` after a move, Hearts", SPIEL, "keys alone", "peer keys", 1),
            ("The same, with making the view", SPIEL, "keys", "peer keys", 1),
        ]
    ),
    *(
        Ratio(name, "Hearts", f"{name} moves", "hearts moves", 1 / 6, table="folk games")
        for name in ["whist", *FOLK]
    ),
]

RATES = {}
DUELS = {}
LIMITS = []


@pytest.fixture
def rate(benchmark):
    """Times `work`, and notes the rate of each round in so many units of each name."""

    def measure(work, units, **settings):
        benchmark.pedantic(work, **{"rounds": 20, "warmup_rounds": 1} | settings)
        for name, count in units.items():
            RATES[name] = count / np.array(benchmark.stats.stats.data)

    return measure


@pytest.fixture
def note_rate():
    """Notes a round that the benchmark has timed by itself."""

    def note(name, count, seconds):
        RATES[name] = np.append(RATES.get(name, []), count / seconds)

    return note


@pytest.fixture
def take_turns(note_rate):
    """The rounds of several works alternate, so that a change in the host's speed meets them all.

    Each is named, and is `(work, count)` or `(work, count, setup)`. The first round warms up.
    """

    def measure(works, rounds=10):
        for number in range(1 + rounds):
            for name, (work, count, *setup) in works.items():
                arguments = [make() for make in setup]
                started = time.perf_counter()
                work(*arguments)
                if number:
                    note_rate(name, count, time.perf_counter() - started)

    return measure


@pytest.fixture
def duel():
    """For slow tasks of uneven size: ours and the peer's take turns, and do each task once."""

    def timed(work, task):
        started = time.perf_counter()
        work(task)
        return time.perf_counter() - started

    def measure(name, tasks, ours, theirs):
        DUELS[name] = np.array([[timed(ours, task), timed(theirs, task)] for task in tasks])

    return measure


@pytest.fixture
def limit():
    """Notes a figure, or several trials of it, that should stay under `most`."""
    return lambda title, trials, most, game=None: LIMITS.append(
        (title, np.atleast_1d(trials), most, game)
    )


def ratio_and_interval(ours, base):
    """Of the median rounds, with a 95% interval by the bootstrap."""
    rng = np.random.default_rng(0)
    one, other = (np.median(rng.choice(rates, (2000, len(rates))), 1) for rates in (ours, base))
    return np.median(ours) / np.median(base), np.quantile(one / other, [0.025, 0.975])


def measured(row):
    """The two rates, their ratio and its interval; or None if the run left them out."""
    if row.ours in DUELS:
        seconds = DUELS[row.ours]
        ours, base = 1 / seconds.mean(axis=0)
        totals = np.random.default_rng(0).choice(seconds, (2000, len(seconds))).sum(axis=1)
        return (ours, base), ours / base, np.quantile(totals[:, 1] / totals[:, 0], [0.025, 0.975])
    if row.ours in RATES and row.base in RATES:
        pair = RATES[row.ours], RATES[row.base]
        return list(map(np.median, pair)), *ratio_and_interval(*pair)
    return None


def note_ratio(row, pair, ratio, interval):
    ours, base = map(figures.rounded, pair)
    cells = [ours, f"{row.peer} {base}", figures.with_interval(ratio, interval)]
    chart = ("times", ratio, *interval) if row.is_headline else None
    figures.note(row.table, row.title, *cells, chart=chart)


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    terminalreporter.section(f"cardcore {cc.__version__} ({cc._core.cpu()}), per second")
    missed = []
    for row in RATIOS:
        if found := measured(row):
            note_ratio(row, *found)
            if found[1] < row.target:
                missed.append(f"{row.title}: under {row.target:.3g}")
    by_game = defaultdict(dict)
    for title, trials, most, game in LIMITS:
        figure, interval = ratio_and_interval(trials, [1])
        if figure >= most:
            missed.append(f"{title}, {game or 'in all'}: over {most}")
        if game:
            by_game[title, most][game] = figure
        else:
            shown = figures.with_interval(figure, interval)
            figures.note("costs", title, shown if len(trials) > 1 else figures.rounded(figure))
    for (title, most), costs in by_game.items():
        over = [f"{game} {figures.rounded(cost)}" for game, cost in costs.items() if cost >= most]
        figures.note(
            "costs in moves", title, f"{len(costs) - len(over)} of {len(costs)}", ", ".join(over)
        )
    if missed:
        terminalreporter.section("short of the target")
        terminalreporter.write_line("\n".join(missed))
