import json
import os
import re
import subprocess
import sys

import pytest

import cardcore as cc
from cardcore import bots
from cardcore._cli import main


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    return run


def test_the_demo_shows_a_deal_a_decision_and_the_speed(run, monkeypatch):
    # The run without Unicode, below, has the search at its full size.
    expert = bots.Expert
    monkeypatch.setattr(bots, "Expert", lambda _, seed: expert(500, seed=seed))
    shown, told = run("demo"), json.loads(run("demo --json"))
    moves = [line for line in shown.splitlines() if line.startswith(("  Expert", "  Heuristic"))]
    assert len(moves) == len(told["moves"]) > 20
    assert all(words in shown for words in ("the fool", "visits", "simulations a second"))
    assert "10♥" in shown
    assert not re.search(r"\bT[♣♦♥♠CDHS]", shown)
    assert told["speed"]["hearts"]["simulations_per_second"] > 0


def test_list(run):
    assert "дурак" in run("list")
    assert [game["id"] for game in json.loads(run("list --json"))] == [g.id for g in cc.games()]


@pytest.mark.parametrize("info", cc.games(), ids=lambda info: info.id)
def test_rules_prints_the_games_page(run, info):
    assert run("rules " + info.aliases[0].replace(" ", "-")) == info.rules
    assert json.loads(run(f"rules {info.id} --json"))["rules"] == info.rules


def test_arena_takes_a_games_options_as_flags(run):
    told = json.loads(
        run(
            "arena --deals 10 durak --players 3 --transfer --no-draws --cap none --opener eldest "
            "--bot ismcts:20 --opponent level:1 --seed 5 --json"
        )
    )
    game = cc.game("durak", players=3, transfer=True, draws=False, cap=None, opener="eldest")
    result = cc.arena(game, bots.ISMCTS(20), bots.level(1), 10, seed=5)
    assert (told["options"], told["mean"]) == (game.options, result.mean)
    assert "won" in run("arena hearts --passing none --bot expert:0.0001s --deals 2")


def test_arena_plays_matches_and_reads_lists_and_tables(run):
    line = 'arena joker --match --deals 2 --schedule 1,2 --points {"nil":7} --match-deals 2 --json'
    options = json.loads(run(line))["options"]
    assert (options["schedule"], options["points"]["nil"]) == ([[1, "plain"], [2, "plain"]], 7)
    told = run(
        "arena kings --titles king,soldier,prince,peasant --carried 1,2,3,4 --deals 2 --json"
    )
    assert json.loads(told)["options"]["carried"] == [1, 2, 3, 4]
    assert "won" in run("arena trick_game --trumps S --teams --order ATKQJ98765432 --deals 2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rules durack", "Did you mean 'durak'?"),
        ("arena harts --moon off", "Did you mean 'hearts'?"),
        ("arena durak --tranfer", "Did you mean '--transfer'?"),
        ("arena durak --players 9", "from 2 to 8"),
        ("arena durak --players many", "not 'many'"),
        ("arena durak --deals 0", "deals must be"),
        ("arena durak --bot ismcts:0", "simulations must be"),
        ("arena durak --bot clever", "Unknown bot"),
        ("arena", "GAME"),
        ("demo --seed -1", "seed must be"),
        ("deal", "invalid choice"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(capsys, line, cause):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("command", ["list", "demo", "rules durak"])
def test_the_module_runs_on_a_terminal_without_unicode(command):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    line = [sys.executable, "-m", "cardcore", *command.split()]
    done = subprocess.run(line, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Durak" in done.stdout
