"""Collects what the benchmarks measure, and ends the run with a table of ratios."""

import time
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
    ours: str
    base: str
    target: float
    is_headline: bool = False


RATIOS = [
    Ratio("Random Hearts deals / OpenSpiel", "hearts deals", "peer deals", 50, True),
    Ratio("The same with no pass / OpenSpiel", "no-pass deals", "peer no-pass deals", 50),
    Ratio("ISMCTS simulations / OpenSpiel", "simulations", "peer simulations", 30, True),
    Ratio("The same with Python rules / OpenSpiel", "python search", "", 0.1),
    Ratio("Moves from Python / OpenSpiel", "python moves", "peer python moves", 2, True),
    Ratio("Hearts to_dict / 100 moves from Python", "dearest dicts", "hundreds of moves", 1),
    Ratio("Random Durak moves / Hearts", "durak moves", "hearts moves", 0.5),
    Ratio("Random Joker moves / OpenSpiel's oh_hell", "joker moves", "oh hell moves", 20),
    Ratio("Random Whist moves / Hearts", "whist moves", "hearts moves", 0.5),
    *(
        Ratio(f"Random {name} moves / Hearts", f"{name} moves", "hearts moves", 1 / 6)
        for name in FOLK
    ),
    Ratio("Random Spades deals / OpenSpiel", "spades deals", "peer spades deals", 30),
    Ratio("Random Bridge deals / OpenSpiel", "bridge deals", "peer bridge deals", 30),
    Ratio("VectorEnv steps, Bridge / RLCard", "bridge steps", "peer bridge steps", 50, True),
    Ratio("VectorEnv steps, Hearts / OpenSpiel", "hearts steps", "peer hearts steps", 5, True),
    Ratio("The same in int8, Bridge / RLCard", "bridge int8 steps", "peer bridge steps", 150),
    Ratio("The same in int8, Bridge / pgx's bidding", "steps beside pgx", "pgx steps", 1),
    Ratio("The same in int8, Hearts / OpenSpiel", "hearts int8 steps", "peer hearts steps", 10),
    Ratio("Positions judged / ONNX Runtime", "positions judged", "peer positions judged", 2),
    Ratio("Arena: a network / a numpy bot", "native games", "numpy games", 30),
    Ratio("Arena: numpy in batches / a numpy bot", "batched games", "numpy games", 1),
    Ratio("Flat Monte Carlo in Python / ISMCTS", "flat playouts", "", 0.5),
    Ratio("key() / information_state_string", "keys alone", "peer keys", 1),
    Ratio("view().key() / information_state_string", "keys", "peer keys", 1),
    *(
        Ratio(f"Guided search / plain, {name}", f"guided {name}", f"plain {name}", 0.2)
        for name in ("hearts", "durak")
    ),
    Ratio("Random Klondike moves / OpenSpiel", "klondike moves", "solitaire moves", 30, True),
    Ratio("Double-dummy tables / DDS", "tables", "peer tables", 1.5, True),
    Ratio("Single solves / DDS", "solves", "peer solves", 1),
    Ratio("Tables: two threads / two processes", "tables threads", "tables processes", 0.9),
    Ratio("Dealing 15-17 balanced / endplay", "balanced deals", "peer balanced deals", 300),
    Ratio("The same with 25+ and a heart fit / endplay", "fit deals", "peer fit deals", 300),
    Ratio("Dealing a ten-card suit / balanced", "ten-card deals", "balanced deals", 1),
    Ratio("simulate: two threads / two processes", "simulate threads", "simulate processes", 0.9),
    Ratio("ISMCTS: two threads / two processes", "search threads", "search processes", 0.9),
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
    return lambda title, trials, most: LIMITS.append((title, np.atleast_1d(trials), most))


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
        return map(np.median, pair), *ratio_and_interval(*pair)
    return None


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    say = terminalreporter.write_line
    terminalreporter.section(f"cardcore {cc.__version__} ({cc._core.cpu()}), per second")
    say(f"{'':<42}{'ours':>13}{'beside':>13}{'ratio':>9}{'95%':>19}{'target':>8}")
    for row in RATIOS:
        if found := measured(row):
            pair, ratio, (low, high) = found
            rates = "".join(f"{rate:>13,.{2 * int(rate < 100)}f}" for rate in pair)
            shown = f"{rates}{ratio:>9.2f}{f'{low:.2f} to {high:.2f}':>19}{row.target:>8.3g}"
            say(f"{row.title:<42}{shown}  {'met' if ratio >= row.target else 'MISSED'}")
            if row.is_headline:
                figures.note(row.title, "times", ratio, (low, high), row.target)
    for title, trials, most in LIMITS:
        figure, (low, high) = ratio_and_interval(trials, [1])
        spread = f"{low:.1f} to {high:.1f}" if len(trials) > 1 else ""
        shown = f"{figure:>35.1f}{spread:>19}{f'< {most}':>8}"
        say(f"{title:<42}{shown}  {'met' if figure < most else 'MISSED'}")
