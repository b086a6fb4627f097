"""A network gives numpy's outputs, lasts in its file, and refuses what does not fit."""

import copy
import json
import pickle
import struct

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots, rl
from cardcore._cli import main
from crazy_eights import CrazyEights
from networks import forward, random_layers, random_network

DURAK, HEARTS = cc.game("durak"), cc.game("hearts")
LAYERS = random_layers(DURAK)
NETWORK = rl.Network(DURAK, LAYERS, recipe="Nothing but luck ♠")


def real_tensors(game):
    env = rl.VectorEnv(game, 40, seed=1)
    step = env.reset()
    for _ in range(20):
        step = env.step(step.legal.argmax(axis=1))
    return step.observation


@pytest.mark.parametrize(
    ("game", "hidden", "values"),
    [
        (DURAK, (128, 128), False),
        (DURAK, (), True),
        (HEARTS, (1,), False),
        (HEARTS, (17, 3, 129, 65), True),
        (cc.game("klondike"), (300, 15), True),
    ],
    ids=repr,
)
def test_the_outputs_are_those_of_numpy(game, hidden, values):
    layers = random_layers(game, hidden, values=values)
    network = rl.Network(game, layers)
    dense = np.random.default_rng(0).uniform(-1, 1, (3, 5, *game.tensor_shape))
    for tensors in (real_tensors(game), dense, dense[0, 0], dense[:0, 0], dense[::2, ::-1]):
        outputs, expected = network(tensors), forward(layers, tensors.astype(float))
        assert (outputs.shape, outputs.dtype) == (expected.shape, np.float32)
        np.testing.assert_allclose(outputs, expected, rtol=0, atol=1e-4)


def test_int8_observations_are_scaled_back():
    small = np.int8(np.rint(real_tensors(DURAK) * 127))
    np.testing.assert_allclose(NETWORK(small), forward(LAYERS, small / 127), atol=1e-4)


def test_it_keeps_its_own_copy_of_arrays_in_any_layout():
    given = [(np.asfortranarray(weights, float), bias.tolist()) for weights, bias in LAYERS]
    network = rl.Network(DURAK, given)
    given[0][0][:] = network.layers[0][0][:] = 0
    for kept, original in zip(network.layers, LAYERS, strict=True):
        assert all(map(np.array_equal, kept, original))


def test_it_takes_the_parameters_of_pytorch():
    torch = pytest.importorskip("torch", reason="PyTorch is too large for the tests to install")
    torch.manual_seed(0)
    first, last = torch.nn.Linear(464, 9), torch.nn.Linear(9, 1370)
    tensors = torch.from_numpy(real_tensors(DURAK))
    expected = last(first(tensors).relu()).detach()
    for dtype, error in [(torch.float32, 1e-4), (torch.bfloat16, 0.02)]:
        layers = [(it.weight.T.to(dtype), it.bias.to(dtype)) for it in (first, last)]
        np.testing.assert_allclose(rl.Network(DURAK, layers)(tensors), expected, atol=error)
    view = DURAK.deal(1).view(DURAK.deal(1).turn)
    by_torch = bots.Policy(lambda seen, _: last(first(torch.from_numpy(seen)).relu()))
    native = bots.Policy(rl.Network(DURAK, [(it.weight.T, it.bias) for it in (first, last)]))
    assert by_torch.choose(view) == native.choose(view)


def test_it_takes_the_arrays_of_jax():
    jnp = pytest.importorskip("jax.numpy", reason="JAX is too large for the tests to install")
    tensors = real_tensors(DURAK)
    for dtype, error in [(jnp.float32, 0), (jnp.bfloat16, 0.02)]:
        network = rl.Network(DURAK, [[jnp.asarray(it, dtype) for it in pair] for pair in LAYERS])
        np.testing.assert_allclose(network(jnp.asarray(tensors)), NETWORK(tensors), atol=error)


def test_the_training_example_folds_into_the_network_that_it_trained():
    pytest.importorskip("optax", reason="JAX is too large for the tests to install")
    import train_durak as example

    weights, tensors = example.train(rounds=1, seed=0), real_tensors(DURAK)
    odds, values = example.network(weights, tensors, True)
    outputs = rl.Network(DURAK, example.folded(weights))(tensors)
    assert np.ptp(outputs[:, :-2] - np.asarray(odds)[:, example.SLOTS], axis=1).max() < 1e-4
    np.testing.assert_allclose(outputs[:, -2:], np.outer(values, [1, -1]), atol=1e-4)


def with_first_layer(weights=LAYERS[0][0], bias=LAYERS[0][1]):
    return [(weights, bias), LAYERS[1]]


@pytest.mark.parametrize(
    ("layers", "words"),
    [
        ([], "layers"),
        (dict(enumerate(LAYERS)), "list of .weights, biases."),
        ([*LAYERS[0], *LAYERS[1]], "layer 0 is"),
        (with_first_layer(LAYERS[0][0].T), r"\(464, n\).*Transpose"),
        (with_first_layer(bias=np.zeros(25)), r"\(464, 24\) and \(25,\)"),
        (with_first_layer(LAYERS[0][0] * np.nan), "weights of layer 0 hold NaN"),
        (with_first_layer(bias=np.full(24, 1e300)), "biases of layer 0 .* too large"),
        (with_first_layer(LAYERS[0][0] * 1j), "real numbers"),
        ([(weights * 1e30, bias) for weights, bias in LAYERS], "large"),
        (LAYERS[:1], "1370 logits, with or without 2 values.*gives 24"),
        (random_layers(HEARTS), "464 inputs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_layers_are_refused_with_the_cause(layers, words):
    with pytest.raises(cc.OptionError, match=words):
        rl.Network(DURAK, layers)


def test_bad_observations_are_refused():
    with pytest.raises(cc.OptionError, match=r"464 values, not shape \(2, 463\)"):
        NETWORK(np.zeros((2, 463)))
    with pytest.raises(cc.OptionError, match="NaN"):
        NETWORK(np.full(464, np.nan))


@pytest.fixture
def path(tmp_path):
    NETWORK.save(tmp_path / "durak.safetensors")
    return tmp_path / "durak.safetensors"


def test_files_pickles_and_copies_keep_everything(path):
    for twin in (rl.Network.load(path), pickle.loads(pickle.dumps(NETWORK)), copy.copy(NETWORK)):
        assert (twin, hash(twin), repr(twin)) == (NETWORK, hash(NETWORK), repr(NETWORK))
        assert (twin.game, twin.recipe) == (DURAK, "Nothing but luck ♠")
        assert (twin(real_tensors(DURAK)) == NETWORK(real_tensors(DURAK))).all()
    assert rl.Network(DURAK, random_layers(DURAK, seed=1), recipe=NETWORK.recipe) != NETWORK


def test_the_command_line_takes_the_file_as_a_bot(path, capsys):
    main(["arena", "durak", "--bot", str(path), "--deals", "20", "--seed", "1", "--json"])
    expected = cc.arena(DURAK, bots.Policy(NETWORK), bots.Random(), 20, seed=1)
    assert json.loads(capsys.readouterr().out)["mean"] == expected.mean


def test_the_safetensors_package_reads_the_file(path):
    safetensors = pytest.importorskip("safetensors")
    with safetensors.safe_open(path, "numpy") as file:
        label = json.loads(file.metadata()["cardcore"])["label"]
        assert (label["game"], label["options"]) == ("durak", DURAK.options)
        assert len(file.keys()) == 4
        for index, (weights, bias) in enumerate(LAYERS):
            assert np.array_equal(file.get_tensor(f"layers.{index}.weight"), weights)
            assert np.array_equal(file.get_tensor(f"layers.{index}.bias"), bias)


def test_a_network_for_a_game_of_your_own_is_loaded_with_that_game(path):
    network = random_network(cc.game(CrazyEights, players=3))
    network.save(path)
    assert rl.Network.load(path, network.game) == network == pickle.loads(pickle.dumps(network))
    with pytest.raises(cc.ParseError, match="give load that game"):
        rl.Network.load(path)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (HEARTS, "for .durak., not .hearts."),
        (cc.game("durak", players=3), "other cards, planes or moves"),
    ],
    ids=["game", "options"],
)
def test_every_use_refuses_another_game(game, words, path):
    state, policy = game.deal(1), bots.Policy(NETWORK)
    view = state.view(state.turn)
    for use in [
        lambda: rl.Network.load(path, game),
        lambda: policy.choose(view),
        lambda: bots.ISMCTS(5, evaluator=NETWORK).analyse(view),
        lambda: bots.ISMCTS(5, rollout=NETWORK).analyse(view),
        lambda: bots.ISMCTS(5, rollout=NETWORK, evaluator=lambda _, it: (it, None)).analyse(view),
        lambda: cc.simulate(game, 1, policy),
        lambda: state.run(policy),
        lambda: rl.VectorEnv(game, 1, opponents=policy),
        lambda: rl.self_play(game, bots.ISMCTS(5, evaluator=NETWORK), 1),
    ]:
        with pytest.raises(cc.OptionError, match=words):
            use()


def test_it_plays_other_options_that_give_the_same_tensor(path):
    short = cc.game("durak", max_moves=10)
    bot = bots.Policy(rl.Network.load(path))
    assert cc.simulate(short, 3, bot).endings == {"move limit": 3}


def rewritten(change):
    """Damage to the header's arrays, or to its label."""

    def damage(data):
        end = 8 + struct.unpack_from("<Q", data)[0]
        header = json.loads(data[8:end])
        entry = json.loads(header["__metadata__"]["cardcore"])
        change(header, entry["label"])
        if "__metadata__" in header:
            header["__metadata__"]["cardcore"] = json.dumps(entry)
        text = json.dumps(header).encode()
        return struct.pack("<Q", len(text)) + text + data[end:]

    return damage


DAMAGES = {
    "encoder version 99": rewritten(lambda _, label: label.update(encoder=99)),
    "other cards": rewritten(lambda _, label: label["options"].update(players=3)),
    "Unknown game": rewritten(lambda _, label: label.update(game="poker")),
    "wrong shape": rewritten(lambda header, _: header["layers.0.weight"]["shape"].reverse()),
    "float32": rewritten(lambda header, _: header["layers.0.bias"].update(dtype="I32")),
    "does not say which game": rewritten(lambda header, _: header.pop("__metadata__")),
    "NaN": lambda data: data[:-4] + struct.pack("<f", np.nan),
    "checksum": lambda data: data[:-4] + bytes([data[-4] ^ 1]) + data[-3:],
    "damaged": lambda data: data[:-1],
    "no safetensors file": lambda _: pickle.dumps(LAYERS),
    "damaged, or": lambda _: b"",
}


@pytest.mark.parametrize("words", DAMAGES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(words, path, monkeypatch):
    path.write_bytes(DAMAGES[words](path.read_bytes()))
    monkeypatch.chdir(path.parent)
    with pytest.raises((cc.ParseError, cc.OptionError), match=f"durak.safetensors.*{words}"):
        rl.Network.load(path.name)


def test_no_flipped_bit_changes_the_outputs_unnoticed(path):
    data, tensors, rng = path.read_bytes(), real_tensors(DURAK)[:1], np.random.default_rng(0)
    header = 8 + struct.unpack_from("<Q", data)[0]
    for place in [*range(header), *rng.integers(header, len(data), 100)]:
        flipped = data[place] ^ 1 << rng.integers(8)
        path.write_bytes(data[:place] + bytes([flipped]) + data[place + 1 :])
        try:
            network = rl.Network.load(path)
        except cc.CardcoreError:
            continue
        assert place < header
        assert (network(tensors) == NETWORK(tensors)).all()


def test_a_missing_file_or_folder_is_named(tmp_path):
    for use in (rl.Network.load, NETWORK.save):
        with pytest.raises(OSError, match="nowhere") as caught:
            use(tmp_path / "nowhere" / "net.safetensors")
        assert isinstance(caught.value, cc.CardcoreError)
