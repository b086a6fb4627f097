"""Ctrl-C, threads and forks. How quickly Ctrl-C works is measured in benches/."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardcore as cc
from cardcore import bots

PRELUDE = """
import _thread, os, sys, threading
import cardcore as cc
from cardcore import bots
game = cc.game("hearts")
view = game.deal(seed=1).view(0)
"""


def run(script):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize(
    "endless",
    [
        "bots.ISMCTS(seconds=1e6).choose(view)",
        "bots.Expert(seconds=1e6, threads=3).analyse(view)",
        "cc.simulate(game, 10**8, bots.Heuristic(), threads=1)",
        "cc.arena(game, bots.ISMCTS(seconds=1e6, threads=2), bots.Random(), 4, threads=2)",
        "cc.tournament(game, {'a': bots.Expert(seconds=1e6), 'b': bots.Random()}, 4)",
        "cc.simulate(game, 4, executor=Idle())",
    ],
)
def test_ctrl_c_ends_a_long_call_and_leaves_the_engine_sound(endless):
    # The timer is a Python thread, so it also shows that the GIL was released.
    said = run(f"""
        import concurrent.futures, numpy, signal
        class Idle:
            def submit(self, *task):
                return concurrent.futures.Future()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, _thread.interrupt_main).start()
        try:
            {endless}
        except KeyboardInterrupt:
            print("stopped", bots.ISMCTS(10).analyse(view).simulations)
    """)
    assert said == "stopped 10"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_a_fork_can_search_after_a_threaded_call():
    status = run("""
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        bot = bots.ISMCTS(500, threads=2, seed=1)
        before = bot.analyse(view)
        if os.fork() == 0:
            os._exit(bot.analyse(view) != before)
        print(os.wait()[1])
    """)
    assert status == "0"


def test_python_threads_share_a_view_and_a_bot():
    view, bot = cc.game("hearts").deal(seed=1).view(0), bots.ISMCTS(500, seed=1)
    with ThreadPoolExecutor(8) as pool:
        analyses = list(pool.map(bot.analyse, [view] * 16))
    assert analyses == [bot.analyse(view)] * 16


def test_importing_cardcore_loads_neither_numpy_nor_rich():
    assert run("print({'numpy', 'rich'} & set(sys.modules))") == "set()"
