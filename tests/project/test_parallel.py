import time

import pytest

from quizgen import parallel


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
