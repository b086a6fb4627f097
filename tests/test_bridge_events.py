"""Movements and duplicate events."""

import collections
import functools
import itertools
import json
import pickle

import pytest

import cardcore as cc
from cardcore import bots, bridge


def skipping(tables):
    return bridge.mitchell(tables, skip=tables % 2 == 0)


sitting_out = functools.partial(bridge.howell, sit_out=True)


@pytest.mark.parametrize("tables", range(2, 13))
@pytest.mark.parametrize(
    "plan", [bridge.mitchell, skipping, bridge.howell, sitting_out, bridge.individual]
)
def test_no_one_sits_twice_in_a_round_or_meets_a_board_twice(plan, tables):
    movement = plan(tables)
    for sittings in movement.rounds:
        seated = [entrant for sitting in sittings for entrant in sitting.ns + sitting.ew]
        assert len(seated) == len(set(seated)) >= len(movement.entrants) - 1
    for entrant in movement.entrants:
        boards = [board for sitting in movement.guide(entrant) for board in sitting.boards]
        assert len(boards) == len(set(boards)) >= len(movement.boards) - 2
    meetings = collections.Counter(frozenset(s.ns + s.ew) for s in movement.sittings)
    if plan is bridge.individual:
        meetings = collections.Counter(
            frozenset(p) for s in movement.sittings for p in (s.ns, s.ew)
        )
    assert set(meetings.values()) == {1}
    if plan in (bridge.howell, bridge.individual):
        assert set(meetings) == set(map(frozenset, itertools.combinations(movement.entrants, 2)))


@pytest.mark.parametrize("tables", [4, *range(6, 17)])
def test_the_tables_of_a_howell_share_no_boards(tables):
    for sittings in bridge.howell(tables).rounds:
        assert len({sitting.boards for sitting in sittings}) == tables


def test_the_cycle_of_sixteen_boards():
    boards = [bridge.Board.numbered(number) for number in range(1, 18)]
    assert "".join(board.dealer for board in boards) == "NESW" * 4 + "N"
    assert " ".join(board.vulnerable for board in boards) == (
        "None NS EW All NS EW All None EW All None NS All None NS EW None"
    )


def test_typed_results_give_a_traveller_and_a_ranking():
    event = bridge.Event(bridge.mitchell(3, 1), names=list("ABCXYZ"))
    event.record(1, 1, "4S", "N", 9)
    for table, tricks in [(1, 10), (2, 11), (3, 10)]:
        event.record(board=1, table=table, contract="4S", declarer="N", tricks=tricks)
    lines = [(r.score, r.ns_points, r.ew_points) for r in event.traveller(1)]
    assert lines == [(420, 1, 3), (450, 4, 0), (420, 1, 3)]
    event = pickle.loads(pickle.dumps(event))
    ranking = [(p.place, p.name, p.percent) for p in event.ranking() if p.field == 1]
    assert ranking == [(1, "B", 100), (2, "A", 25), (2, "C", 25)]
    # With two results of three, Neuberg turns 2 and 0 into 3.5 and 0.5.
    event.record(2, 1, "pass")
    event.record(2, 2, "1NT", "E", 7)
    assert {p.name: p.points for p in event.ranking() if p.field == 1} == {
        "A": 4.5,
        "B": 4.5,
        "C": 1,
    }
    assert len(event.missing) == 4
    assert "4S+1 by N" in str(event.traveller(1))


def test_a_result_at_the_wrong_table_is_cleared():
    event = bridge.Event(bridge.teams(2))
    untouched = event.missing
    event.record(1, 2, "4S", "N", 10)
    for _ in range(2):
        event.clear(board=1, table=2)
    assert (event.missing, event.traveller(1)) == (untouched, [])
    with pytest.raises(cc.OptionError, match="Table 3 does not play"):
        event.clear(1, 3)


def test_a_team_match_is_scored_by_imps():
    event = bridge.Event(bridge.teams(2), names=["Reds", "Blues"])
    for result in [
        (1, 1, "4S", "N", 10),
        (1, 2, "4S", "N", 9),
        (2, 1, "2H", "S", 8),
        (2, 2, "2H", "S", 9),
    ]:
        event.record(*result)
    assert [(p.name, p.points) for p in event.ranking()] == [("Reds", 10 - 1), ("Blues", -9)]


@pytest.mark.parametrize(
    "movement", [bridge.howell(2, 3), bridge.individual(2, 2), bridge.teams(8)]
)
def test_bots_play_an_event_on_the_same_boards_at_every_table(movement):
    event = bridge.Event(movement, seed=1)
    count = len(movement.teams or movement.entrants)
    event.play([bots.Random(1), *[bots.Heuristic()] * (count - 1)])
    assert (event.missing, event.ranking()[-1].entrant) == ([], 1)
    assert all(board.deal == event.deal(board.number) for board in event.boards)
    assert bridge.parse(bridge.dumps(event.boards)) == event.boards


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ((99, 1, "4S", "N", 9), "no board 99"),
        ((1, 9, "4S", "N", 9), "does not play"),
        ((1, 1, "4S"), "needs the contract"),
        ((1, 1, None), r"'pass' if .* use clear"),
        ((1, 1, None, "N", 10), "needs a contract"),
        ((1, 1, "pass", "N", 10), "passed out has no tricks"),
        ((1, 1, "4S", "N", 14), "tricks must be"),
    ],
)
def test_a_wrong_result_is_refused_and_changes_nothing(result, words):
    event = bridge.Event(bridge.mitchell(3))
    with pytest.raises(cc.OptionError, match=words):
        event.record(*result)
    assert event.boards == []


def test_a_ranking_spells_out_escapes_in_names():
    event = bridge.Event(bridge.teams(2), names=["\x1b[2JReds", "Blues"])
    assert "\\x1b[2JReds" in str(event.ranking())


def club_evening(**options):
    """A Mitchell of seven tables and seven boards, from which pair 14 is absent.

    North-South pair n always makes 1NT with n + 6 tricks, so it beats just the lower numbers.
    """
    event = bridge.Event(bridge.mitchell(7, 1, sit_out=True), **options)
    for board, table in event.missing:
        event.record(board, pairs=table, contract=f"1NT+{table - 1} by N")
    return event


def test_a_mitchell_with_a_sit_out_an_average_plus_and_a_typo(tmp_path):
    """Worked by hand. Each board has six results, so its top is 10.

    North-South pair n sits out one board, and scores 10(n - 1) of 60. East-West play seven boards,
    and pairs 8 to 13 score 34, 40, 32, 38, 30 and 36 of 70.

    Then pairs 6 and 9 get A+ and A- on board 3, where pair 5 sat out. Neuberg's formula turns
    the 0, 2, 4, 6 and 8 of pairs 1, 2, 3, 4 and 7 into 0.2, 2.6, 5, 7.4 and 9.8, where they had
    0, 2, 4, 6 and 10. Their opponents are 13, 8, 10, 12 and 11. Pair 6 has 42 on its other five
    boards, which is over 60%, so it gets 8.4. Pair 9 has 38 on its other six, so it gets 4.
    """
    event = club_evening()
    event.record(1, 1, "7NT", "N", 13)
    event.adjust(board=3, table=6, ns=60, ew=40)
    cc.save(event, tmp_path / "evening.json")
    event = cc.load(tmp_path / "evening.json")
    event.record(1, pairs=(1, 8), contract="1NT=", declarer="N")
    north_south = dict(enumerate([0.2, 10.6, 21, 31.4, 40, 50.4, 59.8], 1))
    east_west = dict(enumerate([33.4, 42, 31, 38.2, 28.6, 35.8], 8))
    expected = {n: points / 0.6 for n, points in north_south.items()}
    expected |= {n: points / 0.7 for n, points in east_west.items()}
    assert {p.entrant: p.percent for p in event.ranking()} == pytest.approx(expected)
    first, second = (field.split("\n") for field in str(event.ranking()).split("\n\n"))
    assert (first[0], first[2].split()) == ("North-South", ["1", "7", "59.80", "99.67%", "6"])
    assert (second[0], second[2].split()) == ("East-West", ["1", "9", "42.00", "60.00%", "7"])
    assert "A+/A-" in str(event.traveller(3))


def points_of(event):
    return {placing.entrant: placing.points for placing in event.ranking()}


@pytest.mark.parametrize(
    ("shares", "gain"),
    [
        (("A+", "A-"), 6),
        (("average-plus", "Ave-"), 6),
        (("55/45",), 5.5),
        (("avg",), 5),
        (("A-/A+",), 0),
        ((0, 100), 0),
        (("40%", "40%"), 0),
    ],
)
def test_the_weakest_pairs_artificial_score(shares, gain):
    """Pair 1 has nothing on its other boards, so average-minus is nothing too."""
    event = club_evening()
    event.adjust(3, 1, *shares)
    assert points_of(event)[1] == pytest.approx(gain)


def test_a_board_that_was_not_played_counts_for_neither_side_and_is_not_missing():
    event, cleared = club_evening(), club_evening()
    event.adjust(3, 2, "not played")
    cleared.clear(3, pairs=2)
    assert event.ranking() == cleared.ranking() != club_evening().ranking()
    assert (event.missing, cleared.missing) == ([], [(3, 2)])


@pytest.mark.parametrize("shares", [(), (60,), ("A+",), (101, 0), (True, 40), ("A+", "np")])
def test_a_wrong_artificial_score_is_refused(shares):
    event = club_evening()
    with pytest.raises(cc.OptionError, match=r"artificial score is|both sides"):
        event.adjust(3, 2, *shares)
    assert event.to_json().count("1NT") == 42


def test_average_plus_is_three_imps():
    match = bridge.Event(bridge.teams(2))
    match.record(1, 1, "4S= N")
    match.adjust(1, 2, 60, 40)
    assert points_of(match) == {2: 3, 1: -3}
    pairs = club_evening(scoring="butler")
    pairs.adjust(3, 1, "A+/A-")
    assert (pairs.traveller(3)[0].ns_points, pairs.traveller(3)[0].ew_points) == (3, -3)


def test_butler_leaves_out_the_extremes_and_rounds_the_datum_alike_for_both_sides():
    assert bridge.butler([620] * 4 + [170] * 3) == [5] * 4 + [-7] * 3
    assert bridge.butler([2220, 140, 110, -800]) == [19, 0, -1, -14]
    assert bridge.butler([-2220, -140, -110, 800]) == [-19, 0, 1, 14]
    assert bridge.butler([]) == []


def test_by_imps_a_pair_that_missed_a_board_is_ranked_by_its_average():
    event = club_evening(scoring="butler")
    for board in (1, 2, 3, 4):
        event.clear(board, 7)
    first, second, *_ = event.ranking()
    assert (first.entrant, second.entrant) == (7, 6)
    assert first.points < second.points


@pytest.mark.parametrize(
    "result",
    [
        ("4S+1", "N"),
        ("4sn+1",),
        ("4♠+1 by North",),
        ("N 4S +1",),
        ("4S", "N", "+1"),
        ("4S+1", "N", 11),
    ],
)
def test_a_result_is_entered_as_it_is_written(result):
    event = bridge.Event(bridge.mitchell(3))
    event.record(1, 1, *result)
    event.record(1, 2, score=450)
    assert [line.score for line in event.traveller(1)] == [450, 450]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ({"table": 1, "contract": "4S+4 N"}, "14 tricks"),
        ({"table": 1, "contract": "4S+1 N", "tricks": 10}, "11 tricks, not 10"),
        ({"table": 1, "contract": "4S+1 N", "declarer": "S"}, "by N, not by S"),
        ({"table": 1, "contract": "4S= N", "score": 620}, "scores NS .420, not .620"),
        ({"table": 1, "score": 425}, "No contract scores"),
        ({"pairs": (1, 5), "contract": "pass"}, "1 is North-South against 4"),
        ({"pairs": (4, 1), "contract": "pass"}, "use switch"),
        ({"table": 2, "pairs": 1, "contract": "pass"}, "at table 1, not 2"),
        ({"contract": "pass"}, "Give the table"),
    ],
)
def test_a_result_that_contradicts_itself_is_refused(result, words):
    event = bridge.Event(bridge.mitchell(3))
    with pytest.raises(cc.CardcoreError, match=words):
        event.record(1, **result)
    assert event.boards == []


def test_an_arrow_switch_turns_the_last_rounds_and_gives_one_field():
    plain, turned = bridge.mitchell(7), bridge.mitchell(7, arrow_switch=1)
    assert turned.rounds[:-1] == plain.rounds[:-1]
    assert [(s.ew, s.ns) for s in turned.rounds[-1]] == [(s.ns, s.ew) for s in plain.rounds[-1]]
    assert {placing.field for placing in bridge.Event(turned).ranking()} == {1}


def test_pairs_that_sat_the_wrong_way_get_the_points_of_the_cards_that_they_held():
    event = club_evening()
    before = points_of(event)
    event.switch(1, pairs=(1, 8))
    assert points_of(event) == before | {1: before[1] + 10, 8: before[8] - 10}


def test_a_saved_event_keeps_everything():
    names = {1: ("Ada", "Bram"), 5: "Zoë\n"}
    event = bridge.Event(bridge.howell(3, 1), scoring="butler", names=names)
    event.record(1, 1, "4SX-2 by E")
    event.record(2, 1, score=-100)
    event.adjust(3, 1, 55, 40)
    event.adjust(4, 1, "not played")
    event.switch(5, 1)
    event.play({number: bots.Random(1) for number in range(1, 7)})
    event.clear(5, 1)
    again = cc.from_json(event.to_json())
    assert (again.boards, again.missing, again.names) == (event.boards, [(5, 1)], event.names)
    assert (again.ranking(), again.deal(5)) == (event.ranking(), event.deal(5))
    assert again.to_json() == event.to_json()
    assert any(board.players.get("S") == "Bram" for board in again.boards)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"tricks":7', '"tricks":14', "'results': tricks"),
        ('"tricks":7', '"trick":7', "'results' is damaged"),
        ('"ew":[8]', '"ew":[1]', "cannot be true"),
        ('"ew":[8]', '"ew":[80]', "cannot be true"),
        ('"names":{"1"', '"names":{"99"', "no pair 99"),
        ('"switched":[]', '"switched":[1]', "'switched' is damaged"),
        ('"key":"', '"key":"00', "'key' is damaged"),
    ],
)
def test_a_damaged_event_is_refused(old, new, words):
    with pytest.raises(cc.ParseError, match=words):
        cc.from_json(club_evening().to_json().replace(old, new, 1))


def test_an_event_that_lacks_dealers_saves_the_same_twice():
    text = club_evening().to_json()
    assert '"dealer":"N"' in text
    saved = cc.from_json(text.replace('"dealer":"N"', '"dealer":null')).to_json()
    assert cc.from_json(saved).to_json() == saved


@pytest.mark.parametrize("name", ["dealer", "vulnerable"])
def test_a_result_gains_nothing_that_it_lacked_when_it_is_saved(name):
    saved = json.loads(club_evening().to_json())
    saved["results"] = [{"board": 1, "table": 1, "contract": "pass", name: None}]
    event = cc.from_json(json.dumps(saved))
    [result] = json.loads(cc.from_json(event.to_json()).to_json())["results"]
    assert result[name] is None
