"""Collects what the benchmarks measure, and ends the run with a table of ratios."""

from dataclasses import dataclass

import pytest

import cardcore as cc
from folk import FOLK


@dataclass
class Ratio:
    """`ours` divided by `base`, which are the names of two measured rates."""

    title: str
    ours: str
    base: str
    target: float


RATIOS = [
    Ratio("Random Hearts deals / OpenSpiel", "hearts deals", "peer deals", 30),
    Ratio("The same with no pass / OpenSpiel", "no-pass deals", "peer no-pass deals", 30),
    Ratio("ISMCTS simulations / OpenSpiel", "simulations", "peer simulations", 15),
    Ratio("Moves from Python / OpenSpiel", "python moves", "peer python moves", 1),
    Ratio("Hearts to_dict / 100 moves from Python", "dearest dicts", "hundreds of moves", 1),
    Ratio("Random Durak moves / Hearts", "durak moves", "hearts moves", 0.5),
    Ratio("Random Joker moves / OpenSpiel's oh_hell", "joker moves", "oh hell moves", 20),
    Ratio("Random Whist moves / Hearts", "whist moves", "hearts moves", 0.5),
    *(
        Ratio(f"Random {name} moves / Hearts", f"{name} moves", "hearts moves", 1 / 6)
        for name in FOLK
    ),
    Ratio("Random Bridge deals / OpenSpiel", "bridge deals", "peer bridge deals", 30),
    Ratio("VectorEnv steps, Bridge / RLCard", "bridge steps", "peer bridge steps", 50),
    Ratio("VectorEnv steps, Hearts / OpenSpiel", "hearts steps", "peer hearts steps", 5),
    *(
        Ratio(f"Guided search / plain, {name}", f"guided {name}", f"plain {name}", 0.2)
        for name in ("hearts", "durak")
    ),
    Ratio("Random Klondike moves / OpenSpiel", "klondike moves", "solitaire moves", 30),
    Ratio("PBN boards read / endplay", "boards read", "peer boards read", 3),
    Ratio("Double-dummy tables / DDS", "tables", "peer tables", 1),
    Ratio("Single solves / DDS", "solves", "peer solves", 1),
    Ratio("Tables: two threads / two processes", "tables threads", "tables processes", 0.9),
    Ratio("Dealing 15-17 balanced / endplay", "balanced deals", "peer balanced deals", 300),
    Ratio("Dealing a ten-card suit / balanced", "ten-card deals", "balanced deals", 1),
    Ratio("simulate: two threads / two processes", "simulate threads", "simulate processes", 0.9),
    Ratio("ISMCTS: two threads / two processes", "search threads", "search processes", 0.9),
]

RATES = {}
LIMITS = []


@pytest.fixture
def rate(benchmark):
    """Times `work`, and notes so many units of each name for its fastest round."""

    def measure(work, units, **settings):
        benchmark.pedantic(work, **{"rounds": 20, "warmup_rounds": 1} | settings)
        for name, count in units.items():
            RATES[name] = count / benchmark.stats.stats.min

    return measure


@pytest.fixture
def limit():
    """Notes a figure that should stay under `most`."""
    return lambda title, figure, most: LIMITS.append((title, figure, most))


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    say = terminalreporter.write_line
    terminalreporter.section(f"cardcore {cc.__version__} ({cc._core.cpu()}), per second")
    say(f"{'':<42}{'ours':>13}{'beside':>13}{'ratio':>8}{'target':>8}")
    for row in RATIOS:
        if row.ours in RATES and row.base in RATES:
            ours, base = RATES[row.ours], RATES[row.base]
            verdict = "met" if ours / base >= row.target else "MISSED"
            rates = "".join(f"{rate:>13,.{2 * (rate < 100)}f}" for rate in (ours, base))
            figures = f"{rates}{ours / base:>8.2f}{row.target:>8.3g}"
            say(f"{row.title:<42}{figures}  {verdict}")
    for title, figure, most in LIMITS:
        verdict = "met" if figure < most else "MISSED"
        say(f"{title:<42}{figure:>13,.0f}{f'< {most}':>29}  {verdict}")
