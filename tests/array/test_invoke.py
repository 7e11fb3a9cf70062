"""A call's result depends on nothing but its arguments."""

import contextlib
import random
import threading
import weakref

import mxnet as mx
import numpy as np
import pytest
import torch
from mxnet import autograd, nd

from mxcompat._core import versions
from mxcompat._core.state import process
from mxcompat._ops.framework.call import Call, format_attrs, prepare
from mxcompat._ops.framework.registry import find

EQUAL_VALUES = [0, 0.0, -0.0, False, np.float32(-0.0), 1, 1.0, True, np.int64(1), "1", 2, 2.0]


def outcome(make):
    try:
        call = make()
    except mx.MXNetError as error:
        return str(error)
    return repr(call.params), call.attrs


@pytest.mark.parametrize(
    ("name", "key", "shape"),
    [
        ("_div_scalar", "scalar", lambda x: x),
        ("expand_dims", "axis", lambda x: x),
        ("sum", "keepdims", lambda x: x),
        ("tile", "reps", lambda x: (2, x)),
        ("_contrib_MultiBoxPrior", "sizes", lambda x: (x,)),
    ],
)
def test_a_cached_call_is_the_one_that_parsing_gives(name, key, shape):
    op = find(name)
    for value in map(shape, random.Random(0).choices(EQUAL_VALUES, k=200)):
        parsed = outcome(lambda: Call(op, format_attrs(op, {key: value})))  # noqa: B023
        assert outcome(lambda: prepare(op, {key: value})) == parsed  # noqa: B023


def test_the_sign_of_a_zero_counts():
    x = nd.ones(1)
    for zero, sign in ((0.0, 1), (-0.0, -1), (0, 1)):
        assert (x / zero).asscalar() == sign * np.inf
        assert nd._internal._div_scalar(x, zero).asscalar() == sign * np.inf
        assert (mx.np.ones(1) / zero).item() == sign * np.inf


def test_a_shape_of_floats_is_refused_after_the_same_shape_of_integers():
    assert nd.reshape(nd.ones(6), (2, 3)).shape == (2, 3)
    with pytest.raises(mx.MXNetError, match="parameter shape"):
        nd.reshape(nd.ones(6), (2.0, 3.0))


class Doubled(autograd.Function):
    def forward(self, x):
        return x * 2

    def backward(self, grad):
        return nd.dot(grad, nd.eye(grad.shape[1])) * 2


def make_network(hybridize):
    net = mx.gluon.nn.HybridSequential()
    net.add(mx.gluon.nn.Conv2D(3, 2), mx.gluon.nn.BatchNorm(), mx.gluon.nn.Dense(4))
    mx.random.seed(0)
    net.initialize(mx.init.Normal(0.5))
    net.hybridize(hybridize)
    x = nd.array(np.random.RandomState(0).randn(2, 2, 4, 4))
    net(x)
    return net, x, mx.gluon.Trainer(net.collect_params(), "adam")


def train(net, x, trainer):
    x.attach_grad()
    with autograd.record():
        y = Doubled()(net(x)[:, ::-1].astype("float64").astype("float32"))
    y.backward()
    trainer.step(1)
    return [y, x.grad, net(x)]


def make_sparse_model():
    table = mx.gluon.nn.Embedding(5, 2, sparse_grad=True)
    table.initialize(mx.init.One())
    trainer = mx.gluon.Trainer(table.collect_params(), "sgd", {"momentum": 0.9})
    return table, nd.sparse.csr_matrix(np.eye(2, dtype="float32") / 3), trainer


def train_sparse(table, matrix, trainer):
    with autograd.record():
        y = nd.dot(matrix, table(nd.array([1, 3])))
    y.backward()
    trainer.step(1)
    return [y, table.weight.grad(), table.weight.data()]


def make_executor():
    net = mx.sym.dot(mx.sym.var("a"), mx.sym.var("b").astype("float32"))
    args = [nd.arange(4).reshape((2, 2)) / 3, nd.ones((2, 2), dtype="int32")]
    return [net.bind(mx.cpu(), args, list(map(nd.zeros_like, args)))]


def run_executor(executor):
    executor.forward(is_train=True)
    executor.backward(nd.ones((2, 2)) * 7.1)
    return [*executor.outputs, *executor.grad_arrays]


@pytest.mark.parametrize(
    "mode", [torch.inference_mode, torch.no_grad, lambda: torch.autocast("cpu")]
)
@pytest.mark.parametrize("inside", ["making", "running", "both"])
@pytest.mark.parametrize(
    ("make", "run"),
    [
        (lambda: make_network(False), train),
        (lambda: make_network(True), train),
        (make_sparse_model, train_sparse),
        (make_executor, run_executor),
    ],
    ids=["imperative", "hybridized", "sparse", "executor"],
)
def test_pytorch_modes_change_nothing(mode, inside, make, run):
    def results(making, running):
        with making():
            made = make()
        with running():
            first = [x.asnumpy() for x in run(*made)]
        return first + [x.asnumpy() for x in run(*made)]

    plain = contextlib.nullcontext
    got = results(plain if inside == "running" else mode, plain if inside == "making" else mode)
    for seen, wanted in zip(got, results(plain, plain), strict=True):
        np.testing.assert_array_equal(seen, wanted, strict=True)


@pytest.mark.parametrize("hybridize", [False, True])
def test_what_is_derived_during_a_write_is_not_kept(hybridize, monkeypatch):
    """The profiler's hook stands in for another thread, which looks while the kernel runs."""
    net, x, trainer = make_network(hybridize)
    tensors = [p.data()._data for p in (net[1].running_mean, net[1].beta)]
    snapshots = {}

    def look_first(call, kernel, *inputs, **supplied):
        for tensor in tensors:
            if any(torch.is_tensor(y) and y.data_ptr() == tensor.data_ptr() for y in inputs):
                snapshots[id(tensor)] = versions.Snapshot([tensor])
        return kernel(*inputs, **supplied)

    monkeypatch.setattr(process, "profiler", look_first)
    with autograd.record():
        y = net(x)
    y.backward()
    trainer.step(1)
    assert not any(snapshots[id(tensor)].holds_for([tensor]) for tensor in tensors)


def test_modes_are_those_of_the_calling_thread():
    seen = []
    with torch.autocast("cpu"):
        thread = threading.Thread(target=lambda: seen.append(nd.dot(nd.eye(2), nd.eye(2)).dtype))
        thread.start()
        thread.join()
        assert (torch.eye(2) @ torch.eye(2)).dtype is torch.bfloat16
        assert [*seen, nd.dot(nd.eye(2), nd.eye(2)).dtype] == [np.float32] * 2
        assert torch.is_autocast_enabled("cpu")


@pytest.mark.parametrize("stype", ["default", "row_sparse"])
@pytest.mark.parametrize(("name", "op"), [("adam", "adam_update"), ("sgd", "sgd_update")])
def test_the_profiler_sees_optimizer_updates(name, op, stype, monkeypatch):
    seen = []

    def note(call, kernel, *inputs):
        seen.append(call.op.name)
        return kernel(*inputs)

    weight, grad = nd.ones((2, 2)), nd.ones((2, 2)).tostype(stype)
    monkeypatch.setattr(process, "profiler", note)
    mx.optimizer.get_updater(mx.optimizer.create(name))(0, grad, weight)
    assert seen[-1] == op
    assert weight.asnumpy().max() < 1


def test_a_recorded_gradient_has_no_symbol():
    x = nd.array([0.5, 1, 2])
    x.attach_grad()
    with autograd.record():
        (grad,) = autograd.grad(nd.square(x), [x], create_graph=True)
        later = grad * 2
    for array in (grad, later):
        with pytest.raises(mx.MXNetError, match="holds a gradient, which has no symbol"):
            autograd.get_symbol(array)


def test_a_kept_result_does_not_keep_what_its_backward_pass_needed():
    x, function = nd.ones((2, 2)), Doubled()
    x.attach_grad()
    with autograd.record():
        inner = function(x)
        loss = inner.sum()
    alive = weakref.ref(function)
    del function
    loss.backward(retain_graph=True)
    assert alive() is not None
    loss.backward()
    assert alive() is None
