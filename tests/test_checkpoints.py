import dataclasses
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots, bridge
from cardcore._cli import main
from contestants import FirstMove, Interrupted, Mortal

DURAK = cc.game("durak")
MATCH = cc.match("joker", players=2, schedule=[2, 3, 4])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.checkpoint"


def simulated(game, bot, **settings):
    runs = cc.simulate(game, 20, bot, **settings)
    return runs.scores.tolist(), runs.payoffs.tolist(), runs.lengths.tolist(), runs.endings


def duelled(game, bot, **settings):
    return cc.arena(game, bot, bots.Random(), 20, **settings)


def rated(game, bot, **settings):
    return cc.tournament(game, {"a": bot, "b": bots.Random(), "c": bots.Heuristic()}, 9, **settings)


def header_of(path):
    return json.loads(path.read_bytes().partition(b"\n")[0])


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize("game", [DURAK, MATCH], ids=["deals", "matches"])
@pytest.mark.parametrize("run", [simulated, duelled, rated])
def test_an_interrupted_run_goes_on_where_it_stopped(run, game, seed, path):
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            run(game, Interrupted(at=150), seed=seed, checkpoint=path)
    whole, rest, nothing = Interrupted(), Interrupted(), Interrupted()
    expected = run(game, whole, seed=header_of(path)["seed"] if seed is None else seed)
    assert run(game, rest, seed=seed, checkpoint=path) == expected
    assert run(game, nothing, checkpoint=path) == expected
    assert whole.moves > rest.moves > nothing.moves == 0
    assert os.listdir(path.parent) == [path.name]


def rewrite(path, rows=lambda data: data, **changes):
    """Changes a checkpoint, and mends its sum."""
    body = path.read_bytes()[:-32].partition(b"\n")[2]
    data = json.dumps(header_of(path) | changes).encode() + b"\n" + rows(body)
    path.write_bytes(data + hashlib.sha256(data).digest())


def test_tables_are_resumed_around_those_that_are_done(path):
    deals = [f"N:{n}... {e}... {s}... {w}..." for n, e, s, w in ["A234", "2A34", "23A4", "234A"]]
    tables = bridge.dd_tables(deals, checkpoint=path)
    assert tables == bridge.dd_tables(deals)
    rewrite(path, lambda _: bytes([13] * 40), done=[[0, 1], [2, 3]])
    marked = bridge.TrickTable(bytes([13] * 20))
    assert bridge.dd_tables(deals, checkpoint=path) == [marked, tables[1], marked, tables[3]]
    with pytest.raises(cc.OptionError, match="another run: it has cards="):
        bridge.dd_tables(deals[::-1], checkpoint=path)
    assert bridge.dd_tables([], checkpoint=path.with_name("none")) == []


def test_a_run_that_is_killed_outright_has_saved_its_work(path):
    script = (
        "import os, sys, cardcore as cc, cardcore._work.checkpoint as saving, contestants\n"
        "saving._SECONDS_BETWEEN_SAVES, saving._SHARE_OF_TIME = 0, 1e9\n"
        "bot = contestants.Mortal(sys.argv[1] + '.tally', [300]); bot.home = None\n"
        "cc.simulate(cc.game('durak'), 20, bot, checkpoint=sys.argv[1])"
    )
    done = subprocess.run([sys.executable, "-c", script, path], cwd=Path(__file__).parent)
    saved = header_of(path)
    assert done.returncode != 0
    assert 0 < saved["done"][0][1] < 20
    resumed = simulated(DURAK, Mortal(path.with_name("tally")), checkpoint=path)
    assert resumed == simulated(DURAK, FirstMove(), seed=saved["seed"])


@dataclasses.dataclass
class Tuned(FirstMove):
    weights: object


USUAL = {"game": DURAK, "bot": Tuned(np.zeros(2000)), "opponent": bots.Random(), "deals": 3}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "it has seed=1, and this call has 2"),
        ({"deals": 4}, "it has deals=3, and this call has 4"),
        ({"game": cc.game("hearts")}, "game='durak'"),
        ({"game": cc.match("durak")}, "a match of durak"),
        ({"game": cc.game("durak", transfer=True)}, "options.transfer=False"),
        ({"opponent": bots.Random(1)}, r"bots.opponent='Random\(seed=None\)'"),
        ({"bot": FirstMove()}, "FirstMove"),
        ({"bot": Tuned(np.eye(1, 2000, 1000)[0])}, "bots.bot="),
    ],
)
def test_another_run_is_refused_and_the_file_is_kept(change, cause, path):
    cc.arena(**USUAL, seed=1, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(cc.OptionError, match=f"another run: .*{cause}"):
        cc.arena(**USUAL | change, checkpoint=path)
    with pytest.raises(cc.OptionError, match="call='arena'"):
        cc.simulate(DURAK, 3, checkpoint=path)
    assert path.read_bytes() == before


def test_a_bot_is_known_by_its_settings_and_not_by_where_it_lies_in_memory(path):
    def bot(depth):
        loop = []
        loop.append(loop)
        return Tuned({"f": lambda: 0, "o": object(), "loop": loop, "inner": bots.ISMCTS(depth)})

    first, second = bot(5), bot(5)
    assert simulated(DURAK, first, checkpoint=path) == simulated(DURAK, second, checkpoint=path)
    with pytest.raises(cc.OptionError, match="another run"):
        simulated(DURAK, bot(6), checkpoint=path)


def edit(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (edit(lambda data: data[:-1]), "damaged"),
        (edit(lambda data: data[:40]), "damaged"),
        (edit(lambda data: data + b"\n"), "damaged"),
        (edit(lambda data: data[:-40] + b"\x07" + data[-39:]), "damaged"),
        (edit(lambda data: data.replace(b"\n", b"\r\n")), "damaged"),
        (edit(lambda data: data.replace(b'"deals": 20', b'"deals": 21')), "damaged"),
        (edit(lambda _: b"My notes\n"), "not a checkpoint"),
        (edit(lambda _: b"[" * 100_000), "not a checkpoint"),
        (lambda path: cc.save(DURAK.deal(1), path), "not a checkpoint"),
        (lambda path: rewrite(path, cardcore_checkpoint=2), "in format 2"),
        (lambda path: rewrite(path, run=header_of(path)["run"] | {"version": "0"}), "version='0'"),
        (lambda path: rewrite(path, run=None), "another run"),
        (lambda path: rewrite(path, seed=-1), "damaged"),
        (lambda path: rewrite(path, done=[[0, 21]]), "damaged"),
        (lambda path: rewrite(path, done=[[0, 10**11]]), "damaged"),
        (lambda path: rewrite(path, done=[[0, 10], [0, 10]]), "damaged"),
        (lambda path: rewrite(path, done=[[0, 19]]), "damaged"),
        (lambda path: rewrite(path, done="all"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_kept(damage, cause, path):
    simulated(DURAK, None, seed=1, checkpoint=path)
    damage(path)
    before = path.read_bytes()
    with pytest.raises(cc.CardcoreError, match=cause):
        simulated(DURAK, None, seed=1, checkpoint=path)
    assert path.read_bytes() == before


def test_an_empty_file_is_a_new_checkpoint(path):
    path.touch()
    assert simulated(DURAK, None, checkpoint=str(path)) == simulated(DURAK, None, checkpoint=path)


def test_a_bad_path_is_found_before_any_work(tmp_path):
    bot = Interrupted()
    for bad in (tmp_path / "missing" / "run", tmp_path, True, ""):
        with pytest.raises(cc.CardcoreError, match=r"Cannot write|path of a file"):
            cc.simulate(DURAK, 1, bot, checkpoint=bad)
    assert bot.moves == 0


def test_a_full_disk_leaves_the_last_checkpoint(path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    with pytest.raises(KeyboardInterrupt):
        simulated(DURAK, Interrupted(at=150), checkpoint=path)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(cc.CardcoreError, match="No space left"):
        simulated(DURAK, Interrupted(), checkpoint=path)
    assert (path.read_bytes(), os.listdir(path.parent)) == (before, [path.name])


def test_the_command_takes_its_seed_from_the_checkpoint(path, capsys):
    said = []
    for _ in range(2):
        assert main(["arena", "durak", "--deals", "9", "--checkpoint", str(path)]) == 0
        said.append(capsys.readouterr().out)
    assert said[0] == said[1]
    assert f"seed {header_of(path)['seed']}\n" in said[0]
