"""Threads against processes, ten times the work, the import, memory, and Ctrl-C."""

import multiprocessing
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import pytest

import cardcore as cc
from cardcore import bots

GAME = cc.game("hearts", passing="none")
EACH = {"simulate": 600_000, "search": 200_000}


def work(kind, threads, count=None):
    count = count or EACH[kind] * threads
    if kind == "simulate":
        cc.simulate(GAME, count, seed=0, threads=threads)
    else:
        state = GAME.deal(seed=1)
        state.play("2C")
        bots.ISMCTS(count, seed=1, threads=threads).analyse(state.view(state.turn))


@pytest.mark.parametrize("kind", EACH)
def test_two_threads(rate, kind):
    rate(lambda: work(kind, 2), {f"{kind} threads": 2 * EACH[kind]})


@pytest.mark.parametrize("kind", EACH)
def test_two_processes(rate, kind):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        rate(
            lambda: list(pool.map(work, [kind] * 2, [1, 1])), {f"{kind} processes": 2 * EACH[kind]}
        )


def seconds_for(kind, count):
    started = time.perf_counter()
    work(kind, 1, count)
    return time.perf_counter() - started


@pytest.mark.parametrize(("kind", "count"), [("simulate", 50_000), ("search", 10_000)])
def test_ten_times_the_work(limit, kind, count):
    growth = [seconds_for(kind, 10 * count) / seconds_for(kind, count) for _ in range(15)]
    limit(f"Time for ten times the work: {kind}", growth, 12)


def test_import(limit):
    script = "import numpy; from time import time; t = time(); import cardcore; print(time() - t)"
    seconds = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(16)]
    # The first may have to compile.
    limit("Ms that the import adds to numpy's", [1000 * each for each in seconds[1:]], 50)


def searcher(name, settings, then):
    """A process that says "ready", searches, and prints `then`."""
    script = f"""
import signal, time, cardcore as cc
signal.signal(signal.SIGINT, signal.default_int_handler)
state = cc.game({name!r}).deal(seed=1)
print("ready", flush=True)
try:
    cc.bots.ISMCTS({settings}).analyse(state.view(state.turn))
except KeyboardInterrupt:
    pass
print({then})
"""
    child = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)
    assert child.stdout.readline() == "ready\n"
    return child


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_of_a_million_simulations(limit):
    peak = "open('/proc/self/status').read().split('VmHWM:')[1].split()[0]"
    kilobytes = [
        int(searcher(name, f"10**6, threads={threads}", peak).communicate()[0])
        for name in ("durak", "hearts")
        for threads in (1, 2)
    ]
    limit("Peak MB in a million simulations", max(kilobytes) / 1024, 200)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c(limit):
    delays = []
    for trial in range(10):
        child = searcher("hearts", f"10**7, threads={1 + trial % 2}", "time.time()")
        time.sleep(0.5 + trial / 100)
        sent = time.time()
        child.send_signal(signal.SIGINT)
        delays.append(float(child.communicate()[0]) - sent)
    limit("Longest ms from Ctrl-C to the end", 1000 * max(delays), 100)
