"""`rl.train`, its files, and the weights that ship."""

import json
import pickle
import struct

import pytest

import cardcore as cc
import recipes
from cardcore import _core, bots, rl
from cardcore._cli import main
from cardcore._named_bots import named_bot
from cardcore.rl import _training
from euchre import RULES as EUCHRE

WHIST = cc.trick_game("Short whist", hand=5, trumps="turned")


def label_of(path):
    data = path.read_bytes()
    (size,) = struct.unpack("<Q", data[:8])
    return json.loads(json.loads(data[8 : 8 + size])["__metadata__"]["cardcore"])["label"]


@pytest.fixture(scope="module")
def whist(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "whist.safetensors"
    rl.train(WHIST, path, 64)
    return path


def test_a_trick_game_of_ones_own_is_learned(tmp_path, whist):
    weights = rl.train(WHIST, tmp_path / "whist", 20_000)
    # With one simulation, the policy alone chooses.
    trained = bots.Expert(1, weights=weights)
    untrained = bots.Expert(1, weights=rl.Weights.load(whist))
    assert cc.arena(WHIST, trained, untrained, 500, seed=0).interval[0] > 0


@pytest.mark.parametrize("name", [info.id for info in cc.games()] + [EUCHRE], ids=str)
def test_every_game_trains_and_plays_or_says_why_not(tmp_path, name):
    game = cc.game(name, max_moves=150)
    if game.players == 1 or len(set(game.deck)) < len(game.deck):
        with pytest.raises(cc.OptionError, match="2 to 8 players and one deck"):
            rl.train(game, tmp_path / "weights", 40)
        return
    if name == "bridge":
        with pytest.raises(cc.OptionError, match="solves"):
            rl.train(game, tmp_path / "weights", 40)
        return
    state = game.deal(1)
    state.run(bots.Expert(6, seed=1, weights=rl.train(game, tmp_path / "weights", 128)))
    assert state.is_over


def test_a_stopped_run_goes_on_to_the_same_bytes_on_any_processor(tmp_path, monkeypatch):
    monkeypatch.setattr(_training, "_DEALS_PER_CALL", 32)
    whole = rl.train(WHIST, tmp_path / "whole", 200, seed=3)
    write = _training._write

    def write_and_stop(path, data):
        write(path, data)
        monkeypatch.setattr(_training, "_write", write)
        raise KeyboardInterrupt

    monkeypatch.setattr(_training, "_write", write_and_stop)
    with pytest.raises(KeyboardInterrupt):
        rl.train(WHIST, tmp_path / "stopped", 200, seed=3)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["stopped.partial", "whole"]
    with pytest.raises(cc.OptionError, match=r"another run: .*deals=200, seed=3"):
        rl.train(WHIST, tmp_path / "stopped", 200, seed=4)
    calls = []
    steps = _training._steps
    monkeypatch.setattr(_training, "_steps", lambda *it: calls.append(it[0].done) or steps(*it))
    monkeypatch.setenv("CARDCORE_CPU", "baseline")
    assert rl.train(WHIST, tmp_path / "stopped", 200, seed=3) == whole
    assert calls == [32]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["stopped", "whole"]
    assert rl.train(WHIST, tmp_path / "other", 200, seed=4) != whole


def test_weights_know_their_recipe_and_survive_a_pickle(whist):
    weights = rl.Weights.load(whist)
    assert weights.recipe.startswith(f"rl.train(1 * [{WHIST!r}], path, deals=64, seed=0)")
    bot = bots.Expert(50, seed=1, weights=weights)
    view = WHIST.deal(1).view(0)
    assert pickle.loads(pickle.dumps(bot)).analyse(view).moves == bot.analyse(view).moves


def test_weights_refuse_another_game_other_options_and_damage(whist, tmp_path):
    bot = bots.Expert(10, weights=rl.Weights.load(whist))
    for game, cause in [
        (cc.game("hearts"), "trick_game.*not.*hearts"),
        (cc.trick_game("Short whist", hand=6, trumps="turned"), "trained with hand=5"),
    ]:
        with pytest.raises(cc.OptionError, match=cause):
            bot.choose(game.deal(1).view(0))
    data = whist.read_bytes()
    for damaged in (data[:-1], data[:-1] + bytes([data[-1] ^ 1]), b""):
        (tmp_path / "damaged").write_bytes(damaged)
        with pytest.raises(cc.ParseError, match="damaged"):
            rl.Weights.load(tmp_path / "damaged")
    with pytest.raises(cc.OptionError, match="one game"):
        rl.train([WHIST, cc.game("hearts")], tmp_path / "both", 10)


@pytest.mark.parametrize("recipe", recipes.RECIPES, ids=lambda recipe: recipe.file)
def test_each_shipped_file_was_made_by_its_recipe_and_plays_its_options(recipe):
    games = recipes.games_of(recipe)
    path = recipes.path_of(recipe)
    call = _training.recipe_of(games, recipe.deals, 0).removesuffix(_core.VERSION)
    assert label_of(path)["recipe"].startswith(call)
    assert {game._info._weights_path(game.options) for game in games} == {str(path.resolve())}


def test_the_shipped_weights_are_all_listed_and_small():
    shipped = set(recipes.GAMES.rglob("*.safetensors"))
    assert shipped == set(map(recipes.path_of, recipes.RECIPES))
    compiled_in = (recipes.GAMES.parents[2] / "rust").rglob("*.safetensors")
    assert sum(path.stat().st_size for path in [*shipped, *compiled_in]) < 8_000_000


def test_the_command_line_gives_weights_to_expert(tmp_path, capsys):
    path = tmp_path / "mine.safetensors"
    weights = rl.train(cc.game("durak"), path, 32, seed=1)
    arena = ["arena", "durak", "--deals=4", "--seed=1", "--json"]
    assert main([*arena, f"--bot=expert:5={path}"]) == 0
    own = bots.Expert(5, weights=weights)
    expected = cc.arena(cc.game("durak"), own, bots.Random(), deals=4, seed=1)
    assert json.loads(capsys.readouterr().out)["mean"] == expected.mean
    assert named_bot(f"expert:5={path}", cc.game("durak")) == own
    assert main([*arena, f"--bot={path}"]) == 2
    assert "expert=FILE" in capsys.readouterr().err
