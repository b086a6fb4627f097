import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots
from cardcore._cli import main
from contestants import Awkward, Cheat, FirstMove, Fragile
from tables import EVERY_INFO

DURAK, HEARTS = cc.game("durak"), cc.game("hearts")
FIELD = {"random": bots.Random(), "club": bots.Heuristic(), "novice": bots.level(1)}
SHORT_MATCH = cc.match("joker", players=3, schedule=[1, 2, 3])
PATIENCES = [info.id for info in EVERY_INFO if cc.game(info.id).players == 1]


@pytest.fixture(scope="module")
def result():
    return cc.tournament(DURAK, FIELD, 30, seed=1)


def test_the_stronger_bot_is_rated_higher(result):
    club, novice, random = result
    assert [(row.rank, row.name) for row in result] == [(1, "club"), (2, "novice"), (3, "random")]
    assert club.interval[0] > novice.rating > novice.interval[0] > random.interval[1]
    assert sum(row.rating for row in result) == pytest.approx(0, abs=1e-4)
    assert (result.deals, result.games, result["club"].games) == (30, 180, 120)
    assert sum(result.endings.values()) == 180


@pytest.mark.parametrize(
    "game", [DURAK, HEARTS, cc.game("durak", players=4, teams=True), SHORT_MATCH], ids=repr
)
def test_each_meeting_is_an_arena_on_the_same_deals(game):
    field = {"a": bots.Heuristic(), "b": bots.Random(), "c": FirstMove()}
    result = cc.tournament(game, field, 4, seed=3)
    arenas = {(a, b): cc.arena(game, field[a], field[b], 4, seed=3) for a, b in result.pairs}
    assert len(arenas) == 6
    for (a, b), pair in result.pairs.items():
        assert pair.lead == pytest.approx(arenas[a, b].mean - arenas[b, a].mean)
        assert pair.score + result.pairs[b, a].score == pytest.approx(1)
    for row in result:
        own = [pair for pair in arenas if pair[0] == row.name]
        assert row.mean == pytest.approx(np.mean([arenas[pair].mean for pair in own]))
        assert row.win_rate == pytest.approx(np.mean([arenas[pair].win_rate for pair in own]))
        assert row.score == pytest.approx(np.mean([result.pairs[pair].score for pair in own]))
        assert row.games == sum(arenas[pair].games for pair in own)


def test_twins_tie_on_every_deal():
    a, b = cc.tournament(HEARTS, {"a": bots.Heuristic(), "b": bots.Heuristic()}, 50, seed=1)
    assert (a.rank, a.rating, a.score) == (b.rank, b.rating, b.score) == (1, 0, 0.5)


@pytest.mark.parametrize(
    "game", [DURAK, pytest.param(cc.game("durak", players=3), marks=pytest.mark.thorough)], ids=repr
)
def test_intervals_from_real_play_hold_the_long_runs_figures(game, effort):
    field = {"a": bots.Random(1), "b": bots.Random(2), "c": bots.Heuristic()}
    truth = cc.tournament(game, field, int(50_000 * effort), seed=0)
    held = [
        (
            row.interval[0] <= truth[row.name].rating <= row.interval[1],
            row.score_interval[0] <= truth[row.name].score <= row.score_interval[1],
            row.mean_interval[0] <= truth[row.name].mean <= row.mean_interval[1],
        )
        for seed in range(1, int(400 * effort))
        for row in cc.tournament(game, field, 60, seed=seed, threads=1)
    ]
    assert np.mean(held, axis=0).min() > 0.9


def test_neither_the_order_of_the_bots_nor_the_split_changes_the_result():
    result = cc.tournament(DURAK, FIELD, 6, seed=1)
    assert cc.tournament(DURAK, dict(reversed(FIELD.items())), 6, seed=1, threads=1) == result
    with ThreadPoolExecutor(2) as pool:
        assert cc.tournament(DURAK, FIELD, 6, seed=1, executor=pool) == result


def test_an_unseeded_run_tells_its_seed():
    field = {"a": bots.Random(), "b": bots.Heuristic()}
    first, second = (cc.tournament(HEARTS, field, 30) for _ in range(2))
    assert second != first == cc.tournament(HEARTS, field, 30, seed=first.seed)


def test_it_prints_and_converts(result):
    heading, first, *_, total = str(result).splitlines()
    club = result["club"]
    assert heading.split() == ["bot", "rating", "95%", "interval", "score", "payoff", "won"]
    assert first.split()[:4] == ["1", "club", f"{club.rating:+.0f}", f"{club.interval[0]:+.0f}"]
    assert total == "180 games on 30 deals, seed 1"
    record = result.to_records()[0]
    assert (record["name"], record["rating_low"], record["rating_high"]) == ("club", *club.interval)
    assert (record["mean_low"], record["score"]) == (club.mean_interval[0], club.score)
    assert {type(value) for value in record.values()} == {int, str, float}
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(cc.OptionError, match="Did you mean 'club'"):
        result["clubs"]


def test_an_unknown_end_is_null_in_json():
    told = json.loads(json.dumps(cc.tournament(DURAK, FIELD, 1).to_dict(), allow_nan=False))
    assert (told["ratings"][0]["rating_high"], len(told["pairs"])) == (None, 6)


def test_the_bar_is_for_a_terminal_or_on_request(capsys):
    cc.tournament(DURAK, FIELD, 2)
    assert capsys.readouterr() == ("", "")
    cc.tournament(DURAK, FIELD, 2, progress=True)
    out, err = capsys.readouterr()
    assert (out, "100%" in err) == ("", True)


def fault_of(game, bot, **settings):
    with pytest.raises(cc.BotError, match="Bot 'mine'") as caught:
        cc.tournament(game, {"fine": FirstMove(), "mine": bot}, 3, seed=2, **settings)
    assert caught.value.bot == "mine"
    return caught.value


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_the_saved_game_gives_a_failed_bot_the_views_that_it_had(info):
    seen = []

    class Tiring:
        def choose(self, view):
            seen.append(view)
            if len(seen) == 4:
                raise KeyError("tired")
            return bots.Heuristic(1).choose(view)

    with pytest.raises(cc.BotError, match="KeyError: 'tired'") as caught:
        cc.tournament(cc.game(info.id), {"a": Tiring(), "b": bots.Random()}, 4, seed=1)
    state, seat = caught.value.state, caught.value.seat
    assert (state.turn, state.view(seat)) == (seat, seen[-1])
    assert isinstance(caught.value.__cause__, KeyError)
    if any(play.seat == seat for play in state.history):
        while state.history[-1].seat != seat:
            state.undo()
        state.undo()
        assert state.view(seat) in seen[:-1]


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("game", [HEARTS, SHORT_MATCH], ids=["deal", "match"])
@pytest.mark.parametrize("remote", [False, True], ids=["here", "in a pool"])
def test_a_fault_is_reported_by_name_and_can_be_repeated(game, remote, request):
    executor = request.getfixturevalue("processes") if remote else None
    for bot, kind in [(Fragile(), ZeroDivisionError), (Fragile(awkward=True), Awkward)]:
        fault = fault_of(game, bot, executor=executor)
        assert kind.__name__ in str(fault)
        assert "contestants.py" in fault.traceback
        assert isinstance(fault.state, cc.State if game is HEARTS else cc.Match)
        with pytest.raises(kind):
            bot.choose(fault.state.view(fault.seat))
    fault = fault_of(game, Cheat(), executor=executor)
    state = cc.from_json(fault.saved)
    with pytest.raises(cc.IllegalMove) as refusal:
        state.play(Cheat().choose(state.view(fault.seat)), fault.seat)
    assert str(refusal.value) in str(fault)


@pytest.mark.parametrize("answer", [None, 9999, -5, "nonsense", 1.5, [], "\ud800"], ids=ascii)
def test_an_answer_that_is_no_move_is_a_fault(answer):
    class Stubborn:
        def choose(self, view):
            return answer

    assert "illegal move" in str(fault_of(DURAK, Stubborn()))


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ([bots.Random(), bots.Heuristic()], "by name"),
        ({"a": bots.Random()}, "2 to 200 bots, not 1"),
        ({"a": bots.Random(), 2: bots.Random()}, "one line of text, not 2"),
        ({"a": bots.Random(), "b\n": bots.Random()}, "one line of text"),
        ({"a": bots.Random(), "b": bots.Random}, "Bot 'b' cannot play. Random is a class"),
    ],
)
def test_a_bad_field_is_refused(field, cause):
    with pytest.raises(cc.OptionError, match=cause):
        cc.tournament(DURAK, field)


def test_the_command(capsys):
    line = "tournament durak --transfer --bots random,heuristic --deals 9 --seed 4"
    field = {"random": bots.Random(), "heuristic": bots.Heuristic()}
    result = cc.tournament(cc.game("durak", transfer=True), field, 9, seed=4)
    assert main(line.split()) == 0
    assert capsys.readouterr().out == f"Durak\n{result}\n"
    assert main([*line.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ratings"] == result.to_records()
    assert main(["tournament", "durak", "--bots", "random,random"]) == 2
    assert "twice" in capsys.readouterr().err


@pytest.mark.parametrize("name", PATIENCES)
def test_in_a_patience_each_bot_plays_the_same_deals_alone(name, sized):
    game, field = cc.game(name), {"club": bots.Heuristic(), "random": bots.Random()}
    deals = sized(4 if name == "spider" else 10, 30)
    paid = {n: cc.simulate(game, deals, bot, seed=1).payoffs[:, 0] for n, bot in field.items()}
    result = cc.tournament(game, field, deals, seed=1)
    assert result.games == 2 * deals
    assert result.pairs["club", "random"].lead == pytest.approx(
        (paid["club"] - paid["random"]).mean()
    )
    for row in result:
        alone = cc.arena(game, field[row.name], deals=deals, seed=1)
        assert alone == cc.arena(game, field[row.name], FirstMove(), deals, seed=1)
        assert alone.mean == alone.win_rate == pytest.approx(paid[row.name].mean())
        assert (row.mean, row.win_rate, row.games) == pytest.approx(
            (alone.mean, alone.win_rate, deals)
        )
        # Even a bot that won nothing might win one deal in twenty.
        assert alone.interval == alone.win_rate_interval
        assert 0 <= alone.interval[0] < alone.interval[1] - 0.05
