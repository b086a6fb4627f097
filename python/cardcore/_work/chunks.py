"""The one way that long runs are done: in chunks, here or on an executor, with a checkpoint."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Generator
from typing import TYPE_CHECKING

from cardcore import _core
from cardcore._errors import OptionError, shown
from cardcore._work.rows import Columns, Work, allocate, merge_spans, slice_rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A run makes at least this many tasks, so that the workers finish together.
_MIN_TASKS = 64
# And about this many at most, as each carries its own copy of the bots.
_MAX_TASKS = 1024

# Chunks on the calling thread grow until they take about this long.
_SECONDS_PER_CHUNK = 0.5
_SECONDS_PER_FRAME = 0.1


def run_work(
    work: Work,
    given_seed: int | None,
    executor: Executor | None,
    checkpoint: str | os.PathLike[str] | None,
    progress: bool,
) -> tuple[Columns, int]:
    """Every row of the results, and the seed: the one given, the checkpoint's or a fresh one."""
    seed = _core.seed_or_fresh(given_seed)
    executor = None if executor is None else _checked_executor(executor)
    columns = allocate(work.layout, work.rows)
    done: list[range] = []

    def run(task: Work, spans: list[range], into: Columns) -> Generator[range]:
        if executor is not None:
            return _run_remotely(executor, task, seed, spans, into)
        return _run_locally(task, seed, spans, into, in_steps=progress or checkpoint is not None)

    def replay(task: Work, spans: list[range], into: Columns) -> Generator[range]:
        chunks = run(task, spans, into)
        rows = sum(map(len, spans))
        return with_progress_bar(chunks, "Checking", 0, rows) if progress and rows else chunks

    with contextlib.ExitStack() as stack:
        if checkpoint is not None:
            from cardcore._work.checkpoint import Checkpoint

            file = Checkpoint(checkpoint, work, columns)
            seed, done = file.read(seed, is_seeded=given_seed is not None)
            file.verify(replay, run)
            stack.callback(lambda: file.close(done))
        chunks = run(work, list(work.remaining(done)), columns)
        if progress:
            chunks = with_progress_bar(chunks, work.title, sum(map(len, done)), work.rows)
        for chunk in stack.enter_context(contextlib.closing(chunks)):
            if chunk:
                done = merge_spans([*done, chunk])
            if checkpoint is not None:
                file.save_if_due(done)
    return columns, seed


def _checked_executor(executor: Executor) -> Executor:
    # A Dask client has a `submit` too, but futures of its own kind.
    if callable(get_executor := getattr(executor, "get_executor", None)):
        executor = get_executor()
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise OptionError(f"executor must be a concurrent.futures.Executor, not {shown(executor)}.")
    return executor


def _run_locally(
    work: Work, seed: int, left: list[range], columns: Columns, *, in_steps: bool
) -> Generator[range]:
    for span in left:
        size = work.min_chunk_rows(span.start // work.length) if in_steps else len(span)
        while span:
            chunk, span = span[:size], span[size:]
            started = time.monotonic()
            work.job_for(chunk, seed)(slice_rows(columns, chunk))
            if time.monotonic() - started < _SECONDS_PER_CHUNK / 2:
                size *= 2
            yield chunk


def _run_remotely(
    executor: Executor, work: Work, seed: int, left: list[range], columns: Columns
) -> Generator[range]:
    from cardcore._work.workers import run_on_executor

    rows = sum(map(len, left))
    size = max(min(-(-rows // _MIN_TASKS), work.max_task_rows), -(-rows // _MAX_TASKS))
    chunks = [span[at : at + size] for span in left for at in range(0, len(span), size)]
    return run_on_executor(executor, work, seed, chunks, columns)


def with_progress_bar(
    chunks: Generator[range], title: str, completed: int, total: int
) -> Generator[range]:
    from rich.console import Console
    from rich.progress import Progress

    # It has no thread and leaves the standard streams alone, as a process pool may fork under it.
    bar = Progress(
        console=Console(stderr=True),
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(title, total=total, completed=completed)
    drawn = time.monotonic()
    with bar, contextlib.closing(chunks):
        for chunk in chunks:
            bar.advance(task, len(chunk))
            if time.monotonic() - drawn > _SECONDS_PER_FRAME:
                bar.refresh()
                drawn = time.monotonic()
            yield chunk
