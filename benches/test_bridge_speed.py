"""Bridge's tools, beside endplay."""

import functools
from concurrent.futures import ProcessPoolExecutor

import pytest
from endplay import evaluate
from endplay.dealer import generate_deals

import dds
from cardcore import bridge

DEALS = [bridge.Deal.random(seed) for seed in range(200)]
CONTRACTS = [(deal, list(bridge.Strain)[n % 5], bridge.Seat(n % 4)) for n, deal in enumerate(DEALS)]


def test_tables(duel):
    duel("tables", DEALS, lambda deal: bridge.dd_table(deal, threads=1), dds.table)


def test_single_solves(duel):
    def theirs(contract):
        deal, strain, declarer = contract
        return dds.best(deal, strain, declarer.left)

    duel("solves", CONTRACTS, lambda contract: bridge.tricks(*contract), theirs)


def test_tables_on_two_threads(rate):
    rate(
        lambda: bridge.dd_tables(DEALS[:60], threads=2),
        {"tables threads": 60},
        rounds=2,
        warmup_rounds=0,
    )


def test_tables_in_two_processes(rate):
    with ProcessPoolExecutor(2) as pool:
        solve = functools.partial(bridge.dd_table, threads=1)
        rate(
            lambda: list(pool.map(solve, DEALS[:60])),
            {"tables processes": 60},
            rounds=2,
            warmup_rounds=0,
        )


@pytest.mark.parametrize(("name", "text"), [("balanced", "15-17 balanced"), ("ten-card", "10S")])
def test_dealing(rate, name, text):
    rate(lambda: bridge.deals(50_000, north=text, seed=1), {f"{name} deals": 50_000})


@pytest.mark.filterwarnings("ignore::Warning")
def test_dealing_of_the_peer(rate):
    def is_wanted(deal):
        return 15 <= evaluate.hcp(deal.north) <= 17 and evaluate.is_balanced(deal.north)

    rate(
        lambda: list(generate_deals(is_wanted, produce=300, seed=1)),
        {"peer balanced deals": 300},
        rounds=2,
        warmup_rounds=0,
    )


@pytest.mark.filterwarnings("ignore::Warning")
def test_dealing_for_a_side(take_turns):
    def is_wanted(deal):
        north, south = deal.north, deal.south
        points = evaluate.hcp(north)
        return (
            15 <= points <= 17
            and evaluate.is_balanced(north)
            and points + evaluate.hcp(south) >= 25
            and len(north.hearts) + len(south.hearts) >= 8
        )

    ours = functools.partial(bridge.deals, 20_000, north="15-17 balanced", ns="25+ 8+H", seed=1)
    take_turns(
        {
            "fit deals": (ours, 20_000),
            "peer fit deals": (lambda: list(generate_deals(is_wanted, produce=100, seed=1)), 100),
        },
        rounds=2,
    )
