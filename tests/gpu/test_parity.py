"""The parity cases and scenarios, with their arrays on a GPU."""

import json

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat._ops.framework import call
from mxcompat._ops.framework.registry import OPERATORS
from parity import recordings
from parity.test_operators import compare

pytestmark = [pytest.mark.gpu, pytest.mark.filterwarnings("ignore")]

#: How often an operator may make the host wait, unless its module is among those that never do.
MOST_WAITS = 16
NEVER_WAITING = (
    "binary convolution layers normalization pooling recurrent scalars shapes spatial unary"
)
#: The other scenarios are about files, text, data pipelines or the CPU's back ends, or take long.
DEVICE_SCENARIOS = """
    autograd backward_passes contrib_operators control_flow custom executors gluon_blocks
    gluon_layers gluon_recurrent gluon_training layers metrics modules ndarray nested_graphs
    numpy_arrays numpy_fallbacks numpy_functions numpy_gluon optimizers python_ops sampling
    sparse_arrays sparse_operators sparse_training symbolic_cells tensor_operators updates
"""
#: These show a context's number, or rely on a default of cpu(0), or on an error that comes at once.
HOST_SCENARIOS = {
    "autograd.views_and_copies_are_recorded",
    "modules.chain_with_a_python_loss",
    "ndarray.contexts",
    "ndarray.pickled_state",
    "ndarray.saved_bytes",
    "numpy_arrays.files",
    "numpy_arrays.text",
    "numpy_gluon.batches",
    "numpy_gluon.export_and_import",
    "sparse_arrays.files",
    "sparse_arrays.format_checks",
}


def short(module):
    return module.partition(".")[2]


def cases(select):
    chosen = [
        pytest.param(module, case, id=f"{short(module)}.{key}")
        for module, key, case in recordings.everything("operators")
        if not case.fails and select(case)
    ]
    return pytest.mark.parametrize(("module", "case"), chosen)


def last_gpu():
    """Where there are several, one that is not PyTorch's current device."""
    return mx.gpu(mx.context.num_gpus() - 1)


def orders_ties_by_a_heap(case):
    """MXNet does so on a CPU only. `test_topk_gives_ties_in_order` stands in for these."""
    data = case.arrays()["in0"] if case.op == "topk" else np.zeros(0)
    return case.params.get("k", 1) > 1 if len(np.unique(data)) < data.size else False


@cases(lambda case: not orders_ties_by_a_heap(case))
def test_operator(module, case, waits):
    with case.mode(), last_gpu():
        compare(case.imperative(), module, case)
        arrays = {name: mx.nd.array(x, dtype=x.dtype) for name, x in case.arrays().items()}
        with waits() as found:
            case.apply(mx.nd, arrays)
    assert len(found) <= (0 if short(module) in NEVER_WAITING.split() else MOST_WAITS), found


@pytest.mark.parametrize("ascending", [False, True])
def test_topk_gives_ties_in_order(ascending):
    data = np.random.RandomState(0).randint(3, size=(2, 400))
    found = mx.nd.topk(mx.nd.array(data, mx.gpu()), k=4, is_ascend=ascending)
    wanted = np.argsort(data if ascending else -data, kind="stable")[:, :4]
    np.testing.assert_array_equal(found.asnumpy(), wanted)


@pytest.mark.parametrize(
    "product",
    [
        lambda np, x: np.einsum("ij,kj->ik", x, x),
        lambda np, x: np.dot(x, x),
        lambda np, x: np.matmul(x, x),
        lambda np, x: np.tensordot(x, x, 1),
        lambda np, x: np.tensordot(x, x, ((0,), (1,))),
    ],
)
def test_products_of_integers_are_exact(product):
    data = np.array([[2**30 + 1, 3], [5, 2**29 + 1]], "int64")
    found = product(mx.np, mx.np.array(data, "int64", mx.gpu()))
    assert found.ctx == mx.gpu()
    np.testing.assert_array_equal(found.asnumpy(), product(np, data))


@pytest.fixture
def no_float64(monkeypatch, request):
    """The stand-in refuses float64, as Apple's devices do."""
    if not request.config.pluginmanager.has_plugin("cuda_stand_in"):
        pytest.skip("needs the stand-in for CUDA")
    monkeypatch.setattr("cuda_stand_in.rules.Process.has_float64", False)
    monkeypatch.setattr(call, "gpu_lacks_float64", lambda: True)
    monkeypatch.setattr(torch.Tensor, "is_mps", torch.Tensor.is_cuda)
    for op in set(OPERATORS.values()):
        monkeypatch.setattr(op, "calls", {})


def test_no_operator_needs_float64_on_the_device(no_float64):
    last = {}
    for module, _, case in recordings.everything("operators"):
        recorded = json.dumps(recordings.recorded(module)[case.id])
        if not (case.fails or "float64" in case.id + recorded or orders_ties_by_a_heap(case)):
            last[case.op] = module, case
    for module, case in last.values():
        with case.mode(), mx.gpu():
            compare(case.imperative(), module, case)


SCENARIOS = [
    pytest.param(module, name, scenario, id=f"{short(module)}.{name}")
    for module, name, scenario in recordings.everything("scenarios")
    if short(module) in DEVICE_SCENARIOS.split() and f"{short(module)}.{name}" not in HOST_SCENARIOS
]


def as_if_on_cpu(seen):
    if isinstance(seen, dict):
        return {key: as_if_on_cpu(item) for key, item in seen.items()}
    if isinstance(seen, list):
        return list(map(as_if_on_cpu, seen))
    return seen.replace("gpu(0)", "cpu(0)") if type(seen) is str else seen


@pytest.mark.parametrize(("module", "name", "scenario"), SCENARIOS)
def test_scenario(module, name, scenario, monkeypatch):
    """cpu(0) becomes gpu(0). A scenario's other contexts stay, so it then spans devices."""
    on_host = mx.cpu
    monkeypatch.setattr(mx, "cpu", lambda index=0: on_host(index) if index else mx.gpu())
    with recordings.fresh_start(), mx.gpu():
        seen = as_if_on_cpu(recordings.encode(scenario()))
    wanted = recordings.recorded(module)[name]
    recordings.assert_same(seen, wanted, *getattr(scenario, "tolerance", ()))
