"""Running independent jobs on several cores, when the work outweighs starting the workers."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import ceil
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# A forked worker starts at once with everything imported; elsewhere it must start Python again.
_FORKS = sys.platform == "linux"
_WORTH_SPREADING_SECONDS = 0.25 if _FORKS else 4.0
_BATCH_SECONDS = 0.02
_TIMED_SECONDS = 0.05  # enough to judge by, even from one job
_WARM_UP = 3  # the first jobs pay for imports and templates, so they say little about the rest

_work: tuple[Callable[[Any], Any], Sequence[Any]]  # set in each worker


def spread(job: Callable[[Item], Outcome], items: Sequence[Item]) -> Generator[Outcome, None, None]:
    """`map`, with the same results in the same order on any number of cores."""
    return spread_batches(partial(_each, job), items)


def spread_batches(
    job: Callable[[Sequence[Item]], list[Outcome]], items: Sequence[Item]
) -> Generator[Outcome, None, None]:
    """As `spread`, for a job that takes a few items at once and has an outcome for each.

    Taking a batch through one step at a time keeps that step in the processor's caches, and is
    about a fifth quicker than finishing each item in turn.
    """
    cores = usable_cores()
    done, size, spent = 0, 1, 0.0
    while done < len(items):
        if done > 2 * _WARM_UP or spent > _TIMED_SECONDS:
            per_item = spent / (done - _WARM_UP)
            size = ceil(_BATCH_SECONDS / per_item)
            if cores > 1 and per_item * (len(items) - done) > _WORTH_SPREADING_SECONDS:
                batches = [items[at : at + size] for at in range(done, len(items), size)]
                yield from _in_workers(job, batches, cores)
                return
        start = perf_counter()
        outcomes = job(items[done : done + size])
        spent += perf_counter() - start if done >= _WARM_UP else 0
        done += size
        yield from outcomes


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def fresh_worker() -> "Executor":
    """One process that starts Python anew, for work that can't run in a fork."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    worker = ProcessPoolExecutor(1, get_context("spawn"), initializer=_follow_parent)
    if sys.platform != "win32":
        # The first job starts it. With this mask, Ctrl-C can't make it print a traceback meanwhile.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            worker.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return worker


@contextmanager
def lost_worker_explained() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor:
        raise QuizgenError("files.worker-lost") from None


def _each(job: Callable[[Item], Outcome], batch: Sequence[Item]) -> list[Outcome]:
    return [job(item) for item in batch]


def _in_workers(
    job: Callable[[Item], list[Outcome]], batches: Sequence[Item], cores: int
) -> Iterator[Outcome]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        min(cores, len(batches), 61),  # Windows allows no more
        multiprocessing.get_context("fork" if _FORKS else "spawn"),
        initializer=_start_worker,  # hands the work over once, and with a fork copies nothing
        initargs=(job, batches),
    )
    try:
        with lost_worker_explained():
            for outcomes in pool.map(_work_on, range(len(batches))):
                yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _work
    _work = job, items
    _follow_parent()


def _follow_parent() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Exit when the parent does. If it were killed, a worker would otherwise wait for ever."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _work_on(index: int) -> Any:
    job, items = _work
    return job(items[index])
