"""The bidder, and its systems."""

import csv
import pickle
import random

import numpy as np
import pytest

import cardcore as cc
from bridge_strength import auctions, boards, games_reached, holding, kept_promises, strong_stops
from cardcore import bots, bridge
from tables import outside_data


def call_for(hand, calls, **options):
    return str(bots.Heuristic().choose(holding(hand, calls, **options)))


@pytest.mark.parametrize(
    ("calls", "promise"),
    [
        ("1NT", "15-17 balanced"),
        ("2NT", "20-21 balanced"),
        ("3NT", "25-27 balanced"),
        ("2C", "19+"),
        ("1S", "10-21 5+S"),
        ("1C", "10-21 3+C"),
        ("2H", "5-11 0-3S 6H"),
        ("3D", "4-10 7+D"),
        ("1NT p 2C", "8+ 0-4H"),
        ("1NT p 2D", "5+H"),
        ("1NT p 2NT", "8-9 0-3H 0-5D 0-5C"),
        ("1NT p 3NT", "9-15 0-3H"),
        ("1NT p 2C p 2D", "0-3S 0-3H"),
        ("1H p 2H", "5-10 3+H"),
        ("1H p 3H", "8-12 3+H"),
        ("1S p 2NT", "11+ 4+S"),
        ("1D p 1S", "4+ 4+S"),
        ("1C p 2NT", "13-15 balanced 2-3S 2-3H"),
        ("1D p 1H p 1NT", "11-15 0-3S 0-3H 0-5D"),
        ("1D p 1H p 2NT", "17-19 0-5S 0-5H"),
        ("2C p 2D p 2NT", "22-24"),
        ("1D 1S", "8-18 5+S"),
        ("1D 1NT", "15-18 balanced"),
        ("1C 1S X", "6+ 4+H"),
    ],
)
def test_the_ranges_of_common_calls(calls, promise):
    assert bridge.explain(calls)[-1].promise == promise


@pytest.mark.parametrize(
    ("hand", "calls", "call"),
    [
        ("AQ3.KJ4.KT92.Q83", "", "1NT"),
        ("KQJ976.42.T83.52", "", "2S"),
        ("AKQJ9.AKQ4.A2.83", "", "2C"),
        ("KJ42.Q842.K93.52", "1NT p", "2C"),
        ("J9742.842.93.652", "1NT p", "2H"),
        ("AQ3.KJ4.KT92.Q83", "1NT p 2H p", "2S"),
        ("AQ32.KJ42.2.KJ83", "1D", "X"),
        ("9742.842.93.6542", "1D X p", "1S"),
        ("42.KJ42.K932.852", "1C 1S", "X"),
        ("2.2.AQJ98.KQJ987", "4S", "4NT"),
        ("9832.432.Q432.32", "4S 4NT p", "5D"),
        ("A2.AKQJ9876.K2.2", "1S", "4H"),
        ("AKQ52.KQJ4.KQ3.8", "1S p 3S p", "4NT"),
        ("J976.Q3.AQ3.A652", "1S p 3S p 4NT p", "5H"),
        ("AKQ52.KQJ4.KQ.83", "1S p 3S p 4NT p 5D p", "5S"),
    ],
)
def test_textbook_calls(hand, calls, call):
    assert call_for(hand, calls) == call


@pytest.mark.parametrize("hand", ["AKQ752.KQJ4.K2.8", "AK752.KJ4.KQ2.Q8", "KQJ52.AQ4.KJ32.8"])
def test_a_raised_major_is_not_left_for_three_no_trump(hand):
    assert call_for(hand, "1S p 3S p") not in ("pass", "3NT")


@pytest.mark.parametrize(
    ("hand", "calls", "right"),
    [
        ("Q92.K84.AT98.AQ5", "1H p 2D p 2H p 4H p 4NT p", "5H"),
        ("Q92.K84.QT98.752", "1H p 2H p 4NT p", "5C"),
        ("K72.QJ9.K62.AQJ4", "1NT p 4C p", "4H"),
        ("7.973.QJT765.J63", "1S 2S X", "not pass"),
        ("Q74.9.KT95.A8742", "1H p 1NT 2S 3S p", "not pass 4S"),
        ("A85.AKT74.AK97.8", "1S X p 2H p", "not pass"),
        ("A.AJ72.A9753.Q63", "1D 1H 2C p", "not pass"),
        ("KQ73.AJ84.K962.4", "1C X XX p p", "not pass"),
        ("KQ4.A73.KQ85.J96", "1NT p 2S p", "3C"),
        ("KQ4.AJ73.KQ8.962", "1NT X 2C p", "2H"),
        ("73.K984.AQJ852.6", "1C p", "1D"),
        ("KQJ984.73.K85.96", "2S p 2NT p", "3D"),
        ("KJ.K84.J6432.K82", "1H", "pass"),
        ("3.KT.J86543.AT62", "", "pass"),
        ("AKQJT7.AK5.AJ2.7", "2C p 2D p 2S p 3C p", "not pass"),
        ("AQ96.AKJ5.KJ43.7", "1D p 1H p", "4H 4C"),
    ],
)
def test_calls_that_any_partner_expects(hand, calls, right):
    assert (call_for(hand, calls) in right.split()) != right.startswith("not")


def test_it_agrees_with_an_outside_suite():
    with outside_data("sayc.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    # One hand has a card twice.
    sound = [row for row in rows if all(len(set(it)) == len(it) for it in row["hand"].split("."))]
    agreed = [
        call_for(row["hand"], row["calls"], vulnerable=row["vulnerable"]) == row["right"]
        for row in sound
    ]
    assert sum(agreed) >= 0.8 * len(rows)


@pytest.mark.parametrize("system", ["sayc", "weak_nt"])
def test_self_play_keeps_its_promises_and_its_forces(sized, system):
    bid = auctions(boards(range(sized(600, 20_000))), system)
    assert np.mean(kept_promises(bid)) >= 0.99
    assert not [said for _, said in bid if "forcing" in said[-4].force]
    assert np.mean(strong_stops(bid)) <= 0.25


def test_games_are_bid_on_strength(sized):
    dealt = boards(range(sized(400, 10_000)))
    assert np.mean(games_reached(dealt, 27, 40)) >= 0.85
    assert np.mean(games_reached(dealt, 0, 20)) <= 0.1


def test_no_force_is_passed_out_whatever_the_others_call(sized):
    rng = random.Random(1)
    for seed in range(sized(300, 10_000)):
        state = cc.game("bridge").deal(seed, dealer="N")
        while state.phase == "auction":
            legal = state.legal_moves()
            wild = rng.choice(legal[:7] + legal[:1] * 7)
            state.play(bots.Heuristic().choose(state.view(0)) if state.turn == 0 else wild)
        said = bridge.explain([move for _, move in state.history])
        assert not (said[-2].seat == "N" and "forcing" in said[-4].force), said


def test_a_copied_and_edited_system_is_bid_explained_and_sampled(tmp_path):
    text = bridge.System.named("sayc").text.replace("1NT  15-17 bal", "1NT  10-12 bal")
    path = tmp_path / "mine.txt"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    system = bridge.System.load(path)
    assert system == bridge.System(text)
    assert call_for("A32.K43.K432.432", "", system=system) == "1NT"
    assert bridge.explain("1NT", system=system)[0].hcp == (10, 12)
    view = holding("J9742.842.93.652", "1NT", system={"NS": system})
    assert {deal["N"].hcp for deal in bridge.worlds(view, 50, seed=1)} <= {10, 11, 12}
    assert bridge.explain("p 1NT", system={"NS": system})[1].hcp == (15, 17)
    state = view.sample(1)
    assert cc.from_json(state.to_json()) == pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(
    ("hand", "calls", "call"),
    [
        ("A32.K43.KQ32.J32", "", "1NT"),
        ("AQ3.KJ4.KT92.Q83", "", "1D"),
        ("AQ3.KJ4.KT92.Q83", "1D p 1H p", "1NT"),
        ("K42.Q84.KJ93.J52", "1NT p", "pass"),
        ("K42.A84.KJ93.Q52", "1NT p", "3NT"),
    ],
)
def test_the_weak_no_trump(hand, calls, call):
    assert call_for(hand, calls, system="weak_nt") == call


def test_judgement_bids_beneath_a_system_of_one_line():
    system = bridge.System("[]\n1C 16+ F | a strong club")
    assert call_for("AKQ2.AK4.K92.Q83", "", system=system) == "1C"
    assert call_for("9742.842.93.6542", "1C p", system=system) != "pass"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1C 12+ | clubs", "Line 1.*heading must come first"),
        ("[]\n\n8C 12+ | clubs", "Line 3.*8C.* is no call"),
        ("[]\n1C 14-12 | clubs", "Line 2.*14-12.* is no term"),
        ("[]\n1C balenced | clubs", "Line 2.*balenced.* is no term"),
        ("[]\n1NT good | no suit", "Line 2.*good.* is no term"),
        ("[]\n1C 12+", "Line 2.*ends with"),
        ("[1C (1Q)]\npass | none", "Line 1.*1Q.* is no call"),
        ("[1C\npass | none", "Line 1.*between"),
        ("[staymen]\npass | none", "Line 1.*no line has as:staymen"),
        ("based on acol\n", "Line 1.*sayc or weak_nt"),
        ("[]\n1C 20+ 0-10 | nothing", "Line 2.*no hand"),
        ("[]\n1S bal 6+S | nothing", "Line 2.*no hand"),
        ("[]\n1S 7S 7H | nothing", "Line 2.*no hand"),
        ("[]\n1S F END | both", "Line 2.*only one of"),
        ("[pass 1S]\n2C | Drury", "Line 1.*seat and passed"),
        ("[1S X]\nXX | ten points", "Line 1.*doubles partner"),
        ("[1S 1C]\npass | none", "Line 1.*cannot follow"),
        ("[]\n1C | clubs\n[1C]\n", "Line 3.*no calls"),
        ("# nothing\n", "no calls"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, cause):
    with pytest.raises(cc.ParseError, match=cause):
        bridge.System(text)


def test_a_damaged_system_is_refused_or_bids_legally(sized):
    rng, lines = random.Random(1), bridge.System.named("sayc").text.splitlines()
    words = " ".join(line.partition("|")[0] for line in lines if "#" not in line).split()
    played = 0
    for seed in range(sized(40, 2000)):
        damaged = list(lines)
        place = rng.randrange(len(lines))
        parts = damaged[place].split() or [""]
        parts[rng.randrange(len(parts))] = rng.choice(words)
        damaged[place] = " ".join(parts)
        try:
            state = cc.game("bridge", system="\n".join(damaged)).deal(seed)
        except cc.ParseError:
            continue
        state.run(bots.Heuristic())
        played += state.is_over
    assert played > 10
