"""Runs Python in a process of its own, where it may be capped, measured or killed."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's caps on a process")

GIGABYTE_CAP = "import resource; resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))"

# `getrusage` would also count the process that this one was forked from.
PEAK = """
def peak_megabytes():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
"""


def run_apart(*scripts, folder=None, status=0, seconds=120):
    """What the scripts print, one after the other."""
    paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    # numpy would set memory aside for a thread on every core.
    settings = {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(paths)}
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(map(textwrap.dedent, scripts))],
        capture_output=True,
        text=True,
        timeout=seconds,
        cwd=folder,
        env=os.environ | settings,
    )
    assert (done.returncode, done.stderr) == (status, ""), done.stderr
    return done.stdout.strip()
