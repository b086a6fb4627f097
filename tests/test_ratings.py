"""Ratings, against made-up fields whose true ratings are known."""

import math

import numpy as np
import pytest
from scipy import optimize, special

from cardcore._contests.ratings import ratings

ELO = 400 / math.log(10)


def points_of(payoffs):
    return (np.sign(payoffs[:, None] - payoffs).sum(axis=1) + len(payoffs) - 1) / 2


def skilled(*skills):
    """Each bot has one result a deal, so its meetings on that deal are far from independent."""
    return lambda rng, n: points_of(rng.normal(size=(len(skills), n)) + np.c_[list(skills)])


def seldom_won(rng, deals):
    """A hard patience: most deals are lost by all, and the rest are easy for several."""
    needed = rng.random(deals) + rng.normal(0, 0.03, (4, deals))
    return points_of(1.0 * (needed < np.c_[[-1, 0, 0.03, 0.1]]))


def circle(rng, deals):
    """Each mostly beats the next, which no ratings can fit."""
    won = rng.random((3, deals)) < np.c_[[0.9, 0.8, 0.6]]
    return 1.0 * won + ~np.roll(won, 1, axis=0)


def most_likely(points):
    taken = points.mean(axis=1)

    def surprise(strengths):
        pairs = np.logaddexp.outer(strengths, strengths)
        return np.triu(pairs, 1).sum() - taken @ strengths + strengths.sum() ** 2

    return ELO * optimize.minimize(surprise, np.zeros(len(points)), tol=1e-9).x


FIELDS = {
    "equal": skilled(0, 0),
    "close": skilled(*np.arange(8) / 10),
    "ladder": skilled(0, 1.5, 3, 4.5, 6),
    "one far ahead": skilled(0, 0.2, 0.4, 4),
    "lopsided pair": skilled(0, 4),
    "seldom won": seldom_won,
    "circle": circle,
}


@pytest.mark.parametrize(
    "deals", [10, *(pytest.param(n, marks=pytest.mark.rotated) for n in (100, 1000))]
)
@pytest.mark.parametrize("field", FIELDS)
def test_intervals_hold_the_true_rating_95_times_in_100(field, deals, effort):
    rng, trials = np.random.default_rng(1), int(1000 * effort)
    truth = most_likely(FIELDS[field](rng, 50_000))
    found = [[(r, *ends) for r, ends in ratings(FIELDS[field](rng, deals))] for _ in range(trials)]
    rating, low, high = np.transpose(found, (2, 0, 1))
    held = ((low <= truth) & (truth <= high)).mean(axis=0)
    assert held.min() >= 0.94 - 3 * math.sqrt(0.95 * 0.05 / trials)
    if deals == 1000 and field != "lopsided pair":
        # Nor are they wider than they need be.
        assert (np.median(high - low, axis=0) < 1.35 * 2 * 1.96 * rating.std(axis=0)).all()


@pytest.mark.parametrize("field", ["close", "ladder", "circle"])
def test_ratings_are_the_most_likely_ones(field):
    points = FIELDS[field](np.random.default_rng(2), 20_000)
    assert [rating for rating, _ in ratings(points)] == pytest.approx(most_likely(points), abs=1)


def test_400_points_are_odds_of_ten_to_one():
    won = np.arange(110_000) % 11 > 0
    (high, _), (low, _) = ratings(np.array([won, ~won], float))
    assert (high, low) == pytest.approx((200, -200), abs=0.1)
    assert special.expit((high - low) / ELO) == pytest.approx(10 / 11, abs=1e-4)


def test_a_clean_sweep_sets_no_limit_to_the_gap():
    (best, (least, most)), (_, below), _ = ratings(np.tile([[2.0, 2], [1, 0], [0, 1]], 50))
    assert 0 < least < best < most == math.inf
    assert below[0] == -math.inf < below[1] < least


def test_a_long_ladder_of_sweeps_keeps_its_order():
    found = [rating for rating, _ in ratings(np.tile(np.c_[np.arange(30.0)], 1000))]
    assert (np.diff(found) > 400).all()
    assert sum(found) == pytest.approx(0, abs=1e-3)


def test_ties_on_a_few_deals_are_not_certainty():
    few, many = (ratings(np.full((2, deals), 0.5))[0] for deals in (10, 1000))
    assert few[0] == many[0] == 0
    assert few[1][1] > 50 > 2 > many[1][1] > 0


def test_one_deal_bounds_nothing():
    assert [ends for _, ends in ratings(np.full((2, 1), 0.5))] == [(-math.inf, math.inf)] * 2


def test_bots_with_the_same_results_have_the_same_interval():
    _, one, other = ratings(np.tile([[2, 1], [0.5, 1], [0.5, 1]], 20))
    assert one == other
