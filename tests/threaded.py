"""What a child process runs. It is apart from the tests, which are slow to import."""

import cardcore as cc
from cardcore import bots, rl


def threaded_calls(view):
    return (
        bots.ISMCTS(500, threads=2, seed=1).analyse(view),
        cc.simulate(view.game, 2000, seed=1, threads=2).scores.tolist(),
        rl.VectorEnv(view.game, 256, seed=1, threads=2).reset().legal.tolist(),
    )
