"""Every operator case gives what the real MXNet gave: on arrays, and in a graph."""

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat._core.dtypes import to_torch
from mxcompat._core.places import place_of
from mxcompat._ops.framework.registry import OPERATORS
from parity import recordings

ALL = recordings.everything("operators")
pytestmark = pytest.mark.filterwarnings("ignore:Cannot decide", "ignore:.*get no gradient")


@pytest.fixture(autouse=True)
def _shape_mode(case):
    with case.mode():
        yield


def over(select):
    chosen = [
        pytest.param(module, case, id=f"{module.partition('.')[2]}.{key}")
        for module, key, case in ALL
        if select(case)
    ]
    return pytest.mark.parametrize(("module", "case"), chosen)


def compare(seen, module, case):
    wanted = recordings.recorded(module)[case.id]
    wanted = {key: wanted[key] for key in seen}
    recordings.assert_same(recordings.encode(seen), wanted, case.rtol, case.atol)


@over(lambda case: not case.fails)
def test_on_arrays(module, case):
    compare({**case.imperative(), "inferred": case.inferred()}, module, case)


@over(lambda case: not case.fails and case.values)
def test_in_a_saved_graph(module, case):
    symbol = mx.sym.load_json(case.symbol().tojson(remove_amp_cast=False))
    arrays = {name: mx.nd.array(x, dtype=x.dtype) for name, x in case.arrays().items()}
    names = recordings.recorded(module)[case.id].get("gradients", ())
    grads = {name: mx.nd.ones_like(arrays[name]) for name in names}
    executor = symbol.bind(mx.cpu(), arrays, grads, aux_states=arrays)
    seen = {"outputs": executor.forward(is_train=case.train)}
    if grads:
        heads = [mx.nd.array(case.head(i, x), dtype=x.dtype) for i, x in enumerate(seen["outputs"])]
        executor.backward(heads, is_train=case.train)
        seen["gradients"] = grads
    compare(seen, module, case)


@over(lambda case: not case.fails and case.on_meta)
def test_tensors_stay_on_their_device(module, case):
    """Meta tensors have no values, and refuse to mix with tensors made on the CPU."""
    call = case.symbol()._outputs[0].node.call
    arrays = case.arrays().values()
    tensors = [torch.empty(x.shape, dtype=to_torch(x.dtype), device="meta") for x in arrays]
    supplied = {"training": case.train, "generator": None, "ctx": torch.device("meta")}
    try:
        results = call.run(*tensors, **{key: supplied[key] for key in call.supplied})
    except NotImplementedError as error:
        if torch.__version__ < "2.13" and "no fake impl or Meta kernel" in str(error):
            pytest.skip("this PyTorch lacks a meta kernel")
        raise
    assert all(x.is_meta for x in ([results] if isinstance(results, torch.Tensor) else results))


@over(
    lambda case: not case.fails and case.values and any(x.ndim > 1 for x in case.arrays().values())
)
def test_any_memory_layout(module, case):
    """Inside a graph, an operator may get the transposed or channels-last result of another."""
    call = case.symbol()._outputs[0].node.call
    tensors = [torch.from_numpy(np.array(x, order="F")) for x in case.arrays().values()]
    with mx.autograd.pause(train_mode=case.train):
        results = call.run(*tensors, **call.supply(place_of()))
    results = [results] if isinstance(results, torch.Tensor) else results
    compare({"outputs": [x.numpy() for x in results]}, module, case)


@over(lambda case: case.fails)
def test_refusal_names_the_operator(module, case):
    with pytest.raises(mx.MXNetError, match=OPERATORS[case.op].name) as caught:
        case.no_grad().imperative()
    recordings.assert_same(recordings.Refusal(caught.value), recordings.recorded(module)[case.id])
