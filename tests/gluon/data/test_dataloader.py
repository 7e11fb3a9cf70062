"""DataLoader's workers."""

import contextlib
import io
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import MXNetError
from mxnet.gluon.data import DataLoader, SimpleDataset, dataloader

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def loader_of(work, **options):
    return DataLoader(SimpleDataset(range(4)).transform(work), 1, num_workers=2, **options)


def test_a_dead_worker_raises():
    with pytest.raises(MXNetError, match="killed by signal 9"):
        list(loader_of(lambda i: os.kill(os.getpid(), signal.SIGKILL) if i == 3 else i))


def test_a_slow_worker_times_out_and_is_stopped():
    before = set(multiprocessing.active_children())
    loader = loader_of(lambda i: time.sleep(600), timeout=0.1)
    with pytest.raises(multiprocessing.TimeoutError, match="larger timeout"):
        list(loader)
    del loader
    assert set(multiprocessing.active_children()) <= before


def test_errors_keep_their_type_and_their_traceback():
    with pytest.raises(ZeroDivisionError) as caught:
        list(loader_of(lambda i: 1 / i))
    assert "1 / i" in str(caught.value.__cause__)
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(loader_of(lambda i: next(iter(()))))


def test_workers_draw_differently_and_repeatably():
    def draws():
        np.random.seed(1)
        mx.random.seed(1)
        loader = loader_of(lambda i: (np.random.rand(), mx.nd.random.uniform()))
        return [x.asnumpy().item() for batch in loader for x in batch]

    assert len(set(draws())) == 8
    assert draws() == draws()


@pytest.mark.parametrize("dtype", ["uint8", "float16", "int64", "bool"])
def test_large_batches_arrive_whole(dtype):
    values = np.random.RandomState(0).randint(3, size=(4, 300_001)).astype(dtype)
    for i, batch in enumerate(loader_of(lambda i: values[i])):
        batch[0, 0] = values[i, 0] = 1
        assert batch.dtype == values.dtype
        assert np.array_equal(batch.asnumpy()[0], values[i])


def pickled_batch(positions, batchify, dataset):
    stream = io.BytesIO()
    dataloader.ForkingPickler(stream, pickle.HIGHEST_PROTOCOL).dump(batchify(positions))
    return stream.getvalue()


def test_a_library_can_bring_its_own_pool():
    with multiprocessing.Pool(1) as pool:
        batchify = dataloader.default_mp_batchify_fn
        batches = dataloader._MultiWorkerIter(pool, batchify, [[1], [2]], worker_fn=pickled_batch)
        assert [x.asscalar() for x in batches] == [1, 2]


SCRIPT = """
import multiprocessing, sys, time
import mxnet as mx, torch

def work(i):
    time.sleep(600 * (i > 0))
    return (mx.nd.ones(1_000_000) * 2).sum()

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    torch.set_num_threads(2)
    work(0)
    dataset = mx.gluon.data.SimpleDataset(range(9)).transform(work)
    for batch in mx.gluon.data.DataLoader(dataset, 1, num_workers=1):
        print(int(batch.asnumpy().item()), multiprocessing.active_children()[0].pid, flush=True)
"""


def shared_memory_of(pid):
    """The files in /dev/shm that a process has mapped or open, where /proc tells."""
    words = [
        word for maps in Path("/proc").glob(f"{pid}/maps") for word in maps.read_text().split()
    ]
    words += map(os.path.realpath, Path("/proc").glob(f"{pid}/fd/*"))
    return {word for word in words if word.startswith("/dev/shm/")}


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_compute_after_the_parent_and_end_on_interrupt(method):
    Path("script.py").write_text(SCRIPT)
    command = [sys.executable, "script.py", method]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run in the background inherits an ignored SIGINT.
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, start_new_session=True, preexec_fn=heed, **pipes) as process:
        try:
            total, worker = map(int, process.stdout.readline().split())
            used = shared_memory_of(process.pid) | shared_memory_of(worker)
            os.killpg(process.pid, signal.SIGINT)
            assert process.communicate(timeout=60)[1].count("KeyboardInterrupt") == 1
            assert total == 2_000_000
            assert not any(map(os.path.exists, used))
            with pytest.raises(ProcessLookupError):
                os.kill(worker, 0)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_workers_fork_where_that_is_not_the_default(monkeypatch):
    contexts = multiprocessing.context._default_context
    monkeypatch.setattr(contexts, "_default_context", multiprocessing.get_context("forkserver"))
    monkeypatch.setattr(contexts, "_actual_context", None)
    dataset = mx.gluon.data.SimpleDataset(range(4)).transform(lambda x: x * 2)
    loader = mx.gluon.data.DataLoader(dataset, 2, num_workers=1, batchify_fn=lambda x: x[::-1])
    assert list(loader) == [[2, 0], [6, 4]]
