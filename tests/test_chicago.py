"""Chicago deals a passed-out deal again, and matches from when it counted still open."""

import json
import pickle
from pathlib import Path

import pytest

import cardcore as cc
from cardcore import bots, bridge

SAVED = Path(__file__).parent / "saved" / "chicago-0.1"
ALL_PASS = ["pass"] * 4


def play_a_deal(match):
    finished = len(match.deals)
    while len(match.deals) == finished:
        match.play(bots.Heuristic(1).choose(match.view(match.turn)))


def deals_of(match):
    return [(row["dealer"], row["vulnerable"], bool(row["contract"])) for row in match.sheet.rows]


def test_the_pad_does_not_count_a_pass_out():
    pad = bridge.Rubber(chicago=True)
    for vulnerable in ("None", "EW", "NS", "All"):
        pad.add("pass")
        pad.add(None)
        assert (pad.vulnerable, pad.is_over) == (vulnerable, False)
        pad.add("1C", "N", 7)
    assert (pad.totals, pad.is_over) == ({"NS": 4 * 20 + 100, "EW": 0}, True)


@pytest.mark.parametrize("chicago", [False, True])
def test_tricks_with_no_contract_are_not_taken_for_a_pass_out(chicago):
    pad = bridge.Rubber(chicago=chicago)
    with pytest.raises(cc.OptionError, match="passed out has no tricks"):
        pad.add(None, "N", 10)
    assert pad == bridge.Rubber(chicago=chicago)


def test_the_same_dealer_deals_new_cards():
    match = cc.match("bridge", scoring="chicago", seed=3, dealer=0)
    for _ in range(4):
        thrown_in = match.state.hands
        match.play_all(ALL_PASS)
        assert match.state.hands != thrown_in
        assert cc.from_json(match.to_json()).sheet == match.sheet
        play_a_deal(match)
    rounds = enumerate(["None", "EW", "NS", "All"])
    assert deals_of(match) == [(*each, played) for each in rounds for played in (False, True)]
    assert match.is_over
    assert pickle.loads(pickle.dumps(match)).sheet == match.sheet


def test_a_table_that_only_passes_stops_at_the_limit_of_deals():
    match = cc.match("bridge", scoring="chicago", deals=6)
    match.play_all(ALL_PASS * 6)
    assert match.is_over
    assert cc.from_json(match.to_json()).sheet == match.sheet


def test_a_deal_that_hits_the_move_limit_still_counts():
    match = cc.match("bridge", scoring="chicago", max_moves=2, dealer=0)
    match.run(bots.Random())
    assert [dealer for dealer, *_ in deals_of(match)] == [0, 1, 2, 3]


@pytest.mark.parametrize("name", ["begun.json", "begun.pickle", "finished.json"])
def test_a_match_of_0_1_keeps_its_sheet(name):
    path = SAVED / name
    match = cc.load(path) if path.suffix == ".json" else pickle.loads(path.read_bytes())
    assert match.sheet.to_dict() == json.loads(path.with_suffix(".sheet.json").read_bytes())
    saved = json.loads(path.with_suffix(".json").read_bytes())
    saved["options"]["system"] = "sayc"
    assert json.loads(match.to_json()) == saved
    assert match.is_over == (name == "finished.json")


def test_a_match_of_0_1_goes_on_by_todays_rule():
    match = cc.load(SAVED / "begun.json")
    match.play_all(ALL_PASS[1:])
    match = cc.from_json(match.to_json())
    match.run(bots.Heuristic(1))
    assert deals_of(match)[1:4] == [(1, "EW", False), (2, "NS", False), (2, "NS", True)]
    assert cc.from_json(match.to_json()).sheet == match.sheet


def test_a_counted_pass_out_that_is_undone_is_played_by_todays_rule():
    match = cc.load(SAVED / "finished.json")
    match.undo()
    match.play("pass")
    assert not match.is_over
    assert not cc.from_json(match.to_json()).is_over


def test_a_pad_of_0_1_goes_on():
    pad = pickle.loads((SAVED / "pad.pickle").read_bytes())
    pad.add("pass")
    assert (pad.vulnerable, pad.totals) == ("NS", {"NS": 60, "EW": 0})


@pytest.mark.parametrize("redealt", [[0], [9], ["1"], [[]], 1, None])
def test_a_false_list_of_redeals_is_refused(redealt):
    saved = json.loads((SAVED / "begun.json").read_bytes()) | {"redealt": redealt}
    with pytest.raises(cc.ParseError, match="'redealt' must"):
        cc.from_json(json.dumps(saved))
