"""A new process pool in the place of a broken one.

Going on in the caller's process instead would let whatever killed the worker kill the caller.
"""

from __future__ import annotations

import contextlib
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor

from cardcore._errors import WorkerLost

# A pool has no public way to tell these, so they are read from its private attributes.
_SETTINGS = ("max_workers", "mp_context", "initializer", "initargs")
# Python 3.10 lacks it.
_LATER_SETTING = "max_tasks_per_child"


@contextlib.contextmanager
def pool_like(broken: ProcessPoolExecutor) -> Generator[ProcessPoolExecutor]:
    """It refuses to guess: workers that were set up otherwise might give other results."""
    known = {name.removeprefix("_"): value for name, value in vars(broken).items()}
    if type(broken) is not ProcessPoolExecutor or not known.keys() >= set(_SETTINGS):
        raise WorkerLost(
            f"A worker was lost, which broke the {type(broken).__name__}, and cardcore cannot make "
            "another like it. With a checkpoint, the same call on a new pool goes on from here."
        )
    pool = ProcessPoolExecutor(**{k: known[k] for k in (*_SETTINGS, _LATER_SETTING) if k in known})
    try:
        yield pool
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()
