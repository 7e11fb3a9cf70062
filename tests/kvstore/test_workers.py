"""Jobs of real processes, on the loopback interface."""

import contextlib
import json
import os
import socket
import subprocess
import sys

import mxnet as mx
import numpy as np
import pytest
import torch
from kvstore import job

from mxcompat.kvstore import _launch, _workers

pytestmark = pytest.mark.xdist_group("distributed")
HOST = "127.0.0.1"


@contextlib.contextmanager
def processes(task, folder, environments):
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    common = {**os.environ, **loopback, "OMP_NUM_THREADS": "1", _launch.TIMEOUT_VARIABLE: "120"}
    command = [sys.executable, job.__file__, task, folder]
    with contextlib.ExitStack() as stack:
        started = []
        for variables in environments:
            process = subprocess.Popen(command, env=common | variables, stdin=subprocess.PIPE)
            started.append(stack.enter_context(process))
            stack.callback(process.kill)
        yield started


def dmlc_variables():
    with socket.create_server((HOST, 0)) as probe:
        port = str(probe.getsockname()[1])
    return {"DMLC_PS_ROOT_URI": HOST, "DMLC_PS_ROOT_PORT": port, "DMLC_NUM_WORKER": "2"}


def report(folder, rank):
    return json.loads((folder / f"{rank}.json").read_text())


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder, shared = tmp_path_factory.mktemp("job"), dmlc_variables()
    roles = [shared | {"DMLC_ROLE": role} for role in ("worker", "worker", "server", "scheduler")]
    with processes("everything", folder, roles) as started:
        assert [process.wait(300) for process in started] == [0] * 4
    return [report(folder, rank) for rank in range(2)]


@pytest.mark.parametrize("name", job.TRAININGS)
def test_two_workers_train_as_one_with_the_doubled_batch(reports, name):
    assert reports[0][name] == reports[1][name]
    run, _, options = job.TRAININGS[name]
    for got, wanted in zip(reports[0][name], run(None, 0, 1, **options), strict=True):
        np.testing.assert_allclose(got, wanted.asnumpy(), rtol=1e-5, atol=1e-6)


def test_the_gradients_of_a_step_travel_together(reports):
    agreement, gradients = 2, 3 * 2 + 2 + 12 * 2
    assert reports[0]["messages"][-2 * job.STEPS :] == [agreement, gradients] * job.STEPS


def test_a_random_optimizer_keeps_the_workers_together(reports):
    assert reports[0]["sgld"] == reports[1]["sgld"]


def test_values_come_from_the_first_worker_and_sums_from_all(reports):
    for seen in reports:
        assert seen["broadcast"] == [1, 1]
        assert seen["pushpull"] == [[6, 6]] * 2
        assert seen["mixed"] == [[3, 3]] * 4
        assert seen["compressed"] == [[1.5, 1.5], [3, 3]]


def test_each_worker_pulls_its_own_rows(reports):
    assert [seen["rows"] for seen in reports] == [[[4], [0], [1], [5]], [[0], [4], [1], [5]]]


def test_workers_that_disagree_are_told(reports):
    for rank, seen in enumerate(reports):
        assert "out of step" in seen["other key"]
        assert f"rescale_grad={rank + 1}" in seen["other scale"]


def test_dist_async_says_once_that_it_is_synchronous(reports):
    types, (warning,) = reports[0]["async"]
    assert types == ["dist_async"] * 2
    assert "synchronously" in warning


@pytest.mark.parametrize(("task", "seconds"), [("die", "120"), ("hang", "5")])
def test_a_lost_worker_is_an_error_under_torchrun_variables(tmp_path, task, seconds):
    store = _launch.host_store(HOST, 0)  # As torchrun's own process does.
    shared = {"MASTER_ADDR": HOST, "MASTER_PORT": str(store.port), "WORLD_SIZE": "2"}
    shared |= {"TORCHELASTIC_USE_AGENT_STORE": "True", "TORCHELASTIC_RESTART_COUNT": "0"}
    shared |= {_launch.TIMEOUT_VARIABLE: seconds}
    with processes(task, tmp_path, [shared | {"RANK": rank} for rank in "01"]) as started:
        assert started[0].wait(300) == 0
    seen = report(tmp_path, 0)
    assert seen["sum"] == [2]
    assert "another worker has died" in seen["error"]
    assert f"{seconds} s" in seen["error"]


def test_a_server_ends_well_under_a_launcher_that_mxcompat_runs(tmp_path):
    script = "print('started', flush=True); import mxnet; print('trained')"
    launcher = (
        "import os, subprocess, sys, threading; assert threading.main_thread().isAlive();"
        "os.environ['DMLC_ROLE'] = 'server'; subprocess.check_call([sys.executable, *sys.argv[1:]])"
    )
    (tmp_path / "launch.py").write_text(launcher)
    command = [sys.executable, "-m", "mxcompat", "run", tmp_path / "launch.py", "-c", script]
    assert subprocess.check_output(command, text=True) == "started\n"


def test_the_scheduler_gives_up_on_silent_workers(monkeypatch):
    variables = dmlc_variables() | {"DMLC_ROLE": "scheduler", _launch.TIMEOUT_VARIABLE: "1"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(mx.MXNetError, match="2 of 2 workers gave no sign for 1 s"):
        mx.kv.KVStoreServer(None).run()


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({}, "torchrun"),
        ({"DMLC_NUM_WORKER": "two"}, "DMLC_NUM_WORKER"),
        ({"DMLC_NUM_WORKER": "2"}, "DMLC_PS_ROOT_URI"),
        ({"DMLC_NUM_WORKER": "2", _launch.TIMEOUT_VARIABLE: "0"}, _launch.TIMEOUT_VARIABLE),
    ],
)
def test_a_bad_launch_names_what_is_missing(monkeypatch, variables, named):
    monkeypatch.setattr(os, "environ", variables)
    with pytest.raises(mx.MXNetError, match=named):
        mx.kv.create("dist_sync")


def test_nccl_is_local_outside_a_job():
    assert mx.kv.create("nccl").num_workers == 1


def test_buckets_hold_one_dtype_and_a_limited_size(monkeypatch):
    monkeypatch.setattr(_workers, "BUCKET_BYTES", 32)
    tensors = {"a": torch.zeros(4), "b": torch.zeros(1).double(), "c": torch.zeros(4)}
    tensors |= {"d": torch.zeros(100), "e": torch.zeros(1)}
    assert sorted(_workers.buckets(tensors)) == [["a", "c"], ["b"], ["d"], ["e"]]
