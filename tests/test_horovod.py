"""`horovod.mxnet`: two workers on the loopback interface, and a job of one."""

import copy
import json
import os
import socket
import subprocess
import sys

import mxnet as mx
import numpy as np
import pytest

import mxcompat.horovod
from support import horovod_job

pytestmark = [
    pytest.mark.xdist_group("horovod"),
    pytest.mark.filterwarnings("ignore:rescale_grad is", "ignore:the parameters are kept"),
]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """What each worker saw, in a job with the variables of Open MPI."""
    folder = tmp_path_factory.mktemp("job")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        shared = {**os.environ, "MASTER_PORT": str(probe.getsockname()[1])}
    shared |= {"OMPI_COMM_WORLD_SIZE": "2", "OMPI_COMM_WORLD_LOCAL_SIZE": "2"}
    shared |= {"MXCOMPAT_DIST_TIMEOUT": "120", "OMP_NUM_THREADS": "1"}
    if sys.platform == "darwin":
        shared["GLOO_SOCKET_IFNAME"] = "lo0"
    command = [sys.executable, "-m", "mxcompat", "run", horovod_job.__file__, folder]
    workers = [subprocess.Popen(command, env=shared | {"OMPI_COMM_WORLD_RANK": x}) for x in "01"]
    assert [worker.wait() for worker in workers] == [0, 0]
    return [json.loads((folder / f"{rank}.json").read_text()) for rank in range(2)]


@pytest.fixture
def hvd():
    mxcompat.horovod.init()
    yield mxcompat.horovod
    mxcompat.horovod.shutdown()


@pytest.mark.parametrize("name", horovod_job.TRAININGS)
def test_two_workers_train_as_one_with_the_doubled_batch(reports, hvd, name):
    assert reports[0][name] == reports[1][name]
    tolerance = 1e-3 if name.endswith("fp16") else 1e-6
    for got, wanted in zip(reports[0][name], horovod_job.TRAININGS[name](hvd), strict=True):
        np.testing.assert_allclose(got, wanted.asnumpy(), rtol=0, atol=tolerance)


def test_compression_rounds_the_gradients(reports):
    assert reports[0]["gluon-fp16"] != reports[0]["gluon"]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("mean", [2.5, 3.5]),
        ("sum", [5, 7]),
        ("others", [[1, 2], [4, 5], [4, 10]]),
        ("scaled", [30, 42]),
        ("grouped", [[2.5, 3.5], [2, 3], [2.5, 3.5], [2.5, 3.5]]),
        ("gathered", [[0], [10], [11]]),
        ("broadcast", [[4, 5], [1, 2]]),
        ("objects", [{"from": 1}, ["ab", "b"]]),
    ],
)
def test_all_workers_get_the_same(reports, name, wanted):
    assert [seen[name] for seen in reports] == [wanted] * 2


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("place", [[0, 2, 0, 1], [1, 2, 0, 1]]),
        ("dealt", [[1, 4], [2, 5]]),
        ("dealt unevenly", [[[[10]], [0, 1]], [[[0], [1], [2], [11], [12]], [3, 2]]]),
        ("scattered", [[[10], [12]], [[14]]]),
        ("subset", [-1, [4, 5]]),
        ("store", [[0, 0, 2, [10, 14]], [1, 1, 2, [10, 14]]]),
        ("unchanged", [[1, 2], [4, 5]]),
    ],
)
def test_each_worker_gets_its_own(reports, name, wanted):
    assert [seen[name] for seen in reports] == wanted


def test_a_mistake_of_one_worker_raises_on_all(reports):
    for seen in reports:
        assert "out of step" in seen["other shape"]
        assert "out of step" in seen["other root"]
        assert "the rows of worker 1" in seen["bad splits"]


def test_a_job_of_one_gives_copies(hvd):
    x = mx.nd.array([1, 2])
    assert (hvd.rank(), hvd.size(), hvd.local_rank(), hvd.local_size()) == (0, 1, 0, 1)
    for collective in hvd.allreduce, hvd.allgather, hvd.alltoall, hvd.reducescatter:
        result = collective(x)
        result += 1
        assert (result.asnumpy().tolist(), x.asnumpy().tolist()) == ([2, 3], [1, 2])
    assert isinstance(hvd.broadcast(x.as_np_ndarray(), 0), mx.np.ndarray)
    assert hvd.allgather_object(None) == [None]


def test_a_wrapped_optimizer_answers_for_the_inner_one(hvd):
    wrapped = hvd.DistributedOptimizer(mx.optimizer.SGD(momentum=0.5))
    wrapped.set_learning_rate(3)
    assert (copy.deepcopy(wrapped).learning_rate, wrapped.momentum) == (3, 0.5)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda hvd, x: hvd.allreduce(x, op=hvd.Adasum), "Adasum"),
        (lambda hvd, x: hvd.allreduce(x, True, op=hvd.Sum), "not both"),
        (lambda hvd, x: hvd.allreduce(x.tostype("row_sparse")), "row_sparse"),
        (lambda hvd, x: hvd.allreduce(x, process_set=hvd.ProcessSet([0])), "add_process_set"),
        (lambda hvd, x: hvd.broadcast(x, 1), "root_rank"),
        (lambda hvd, x: hvd.alltoall(x, x), "int32"),
        (lambda hvd, x: hvd.add_process_set([0, 1]), "from 0 to 0"),
        (lambda hvd, x: hvd.broadcast_parameters([x]), "dict"),
        (lambda hvd, x: (hvd.shutdown(), hvd.rank()), "hvd.init"),
        (lambda hvd, x: (hvd.shutdown(), hvd.init([1])), "comm"),
    ],
)
def test_a_bad_call_names_its_fault(hvd, call, named):
    with pytest.raises(ValueError, match=named):
        call(hvd, mx.nd.ones((1, 2)))
