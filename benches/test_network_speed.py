"""A 464-128-128-1370 network in Durak on one thread, beside ONNX Runtime and numpy."""

import functools
import timeit

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots, rl
from networks import NumpyBot, forward, random_layers

DURAK = cc.game("durak")
LAYERS = random_layers(DURAK, (128, 128))
NETWORK = rl.Network(DURAK, LAYERS)
DEALS = 300


def choices():
    """The tensor of each choice in the deals that are timed. A forced move is no choice."""
    seen = []

    def policy(observations, _):
        seen.append(observations.copy())
        return NETWORK(observations)

    cc.simulate(DURAK, DEALS, bots.Policy(policy), seed=0)
    return np.concatenate(seen)


def onnx_session():
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    helper, nodes, arrays = onnx.helper, [], []
    for index, layer in enumerate(LAYERS):
        names = f"weights{index}", f"bias{index}"
        arrays += map(onnx.numpy_helper.from_array, layer, names)
        nodes.append(helper.make_node("Gemm", [f"x{index}", *names], [f"y{index}"]))
        nodes.append(helper.make_node("Relu", [f"y{index}"], [f"x{index + 1}"]))
    ends = [
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["batch", width])]
        for name, width in [("x0", *DURAK.tensor_shape), ("y2", DURAK.num_moves)]
    ]
    graph = helper.make_graph(nodes[:-1], "network", *ends, arrays)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    options = runtime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return runtime.InferenceSession(model.SerializeToString(), options)


def test_positions_judged(take_turns):
    """The peer only runs the network, on one batch that is ready and bound, at its best size."""
    session, positions, count = onnx_session(), choices(), 4096

    def judge_by(size):
        outputs = np.empty((size, DURAK.num_moves), np.float32)
        binding = session.io_binding()
        binding.bind_cpu_input("x0", positions[:size])
        binding.bind_output("y2", "cpu", 0, np.float32, outputs.shape, outputs.ctypes.data)

        def judge():
            for _ in range(count // size):
                session.run_with_iobinding(binding)
            return outputs

        np.testing.assert_allclose(judge(), NETWORK(positions[:size]), atol=1e-4)
        return judge

    judges = [judge_by(2**power) for power in range(3, 13)]
    best = min(judges, key=lambda judge: min(timeit.repeat(judge, number=1, repeat=4)))
    bot = bots.Policy(NETWORK)
    ours = functools.partial(cc.simulate, DURAK, DEALS, bot, seed=0, threads=1)
    works = {"positions judged": (ours, len(positions)), "peer positions judged": (best, count)}
    take_turns(works, rounds=20)


def test_the_arena(take_turns):
    def games(bot, deals):
        return lambda: cc.arena(DURAK, bot, bots.Heuristic(), deals, seed=0, threads=1), 2 * deals

    batched = bots.Policy(lambda observations, _: forward(LAYERS, observations))
    works = {
        "native games": games(bots.Policy(NETWORK), 2000),
        "numpy games": games(NumpyBot(LAYERS), 100),
        "batched games": games(batched, 512),
    }
    take_turns(works, rounds=5)
