import multiprocessing
import os
import signal
import sys
import time

import pytest

from quizgen import parallel
from quizgen.errors import QuizgenError


def with_batch_size(batch):
    time.sleep(0.001 * len(batch))
    return [(item, len(batch)) for item in batch]


@pytest.mark.parametrize("worth_spreading", [0, float("inf")])
@pytest.mark.parametrize("count", [0, 1, 7, 8, 61])
def test_batches_give_each_item_once_and_in_order(monkeypatch, worth_spreading, count):
    monkeypatch.setattr(parallel, "_WORTH_SPREADING_SECONDS", worth_spreading)
    monkeypatch.setattr(parallel, "_BATCH_SECONDS", 1)
    outcomes = list(parallel.spread_batches(with_batch_size, range(count)))
    assert [item for item, _ in outcomes] == list(range(count))
    assert any(size > 1 for _, size in outcomes) == (count > 8)


def dying_in_a_worker(item):
    if multiprocessing.parent_process():
        os._exit(1)
    time.sleep(0.001)


def test_a_worker_that_dies_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(parallel, "_WORTH_SPREADING_SECONDS", 0)
    monkeypatch.setattr(parallel, "usable_cores", lambda: 2)
    with pytest.raises(QuizgenError, match="processes was stopped"):
        list(parallel.spread(dying_in_a_worker, range(20)))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks")
def test_a_fresh_worker_is_deaf_to_ctrl_c_from_its_start():
    before = set(multiprocessing.active_children())
    with parallel.fresh_worker() as worker:
        [process] = set(multiprocessing.active_children()) - before
        os.kill(process.pid, signal.SIGINT)
        assert worker.submit(abs, -1).result() == 1
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
