"""Ctrl-C, threads and child processes. How quickly Ctrl-C works is measured in benches/."""

import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardcore as cc
from apart import run_apart
from cardcore import bots, pictures

PRELUDE = """
import _thread, os, sys, threading
import cardcore as cc
from cardcore import bots
game = cc.game("hearts")
view = game.deal(seed=1).view(0)
"""


def run(script):
    return run_apart(PRELUDE, script)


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
def test_forked_and_spawned_children_work_after_threaded_calls():
    said = run("""
        import multiprocessing, warnings
        from concurrent.futures import ProcessPoolExecutor
        from threaded import threaded_calls
        warnings.simplefilter("ignore", DeprecationWarning)
        before = threaded_calls(view)
        for way in ("fork", "spawn"):
            with ProcessPoolExecutor(1, multiprocessing.get_context(way)) as child:
                print(child.submit(threaded_calls, view).result() == before)
    """)
    assert said.split() == ["True", "True"]


@pytest.fixture
def on_eight_threads():
    """They start together, and Python switches between them as often as it can."""
    usual, gate = sys.getswitchinterval(), threading.Barrier(8)

    def after_the_gate(work, number):
        gate.wait(60)
        return work(number)

    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as pool:
        yield lambda work: list(pool.map(after_the_gate, [work] * 8, range(8)))
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("name", ["durak", "hearts", "bridge", "gypsy", "spider"])
def test_eight_threads_share_a_game_a_view_and_bots(name, on_eight_threads):
    # No other test has used this game, so the threads race to fill whatever it keeps.
    game = cc.game(name, max_moves=61)
    state = game.deal(seed=1)
    view, searcher, player = state.view(state.turn), bots.ISMCTS(20, seed=1), bots.Heuristic(1)

    def use_them_all(seed):
        own = game.deal(seed % 2)
        while not own.is_over:
            own.play(player.choose(own.view(own.turn)))
        return (
            (own.to_json(), view.to_dict(), view.events(), view.sample(seed % 2).to_json()),
            (view.tensor().tobytes(), view.odds().tobytes(), pickle.dumps(view)),
            (searcher.analyse(view), pictures.svg(view)),
        )

    assert on_eight_threads(use_them_all) == [use_them_all(0), use_them_all(1)] * 4


def test_threads_that_look_at_a_match_as_a_deal_ends_deal_the_next_only_once(on_eight_threads):
    match = cc.match("joker", seed=1)
    for finished in range(1, 9):
        deal = match.state
        while not deal.is_over:
            deal.play(deal.legal_moves()[0])
        assert len(set(on_eight_threads(lambda _: match.view(0)))) == 1
        assert len(match.deals) == len(match.sheet.rows) == finished


def test_importing_cardcore_loads_neither_numpy_nor_rich():
    assert run("print({'numpy', 'rich'} & set(sys.modules))") == "set()"
