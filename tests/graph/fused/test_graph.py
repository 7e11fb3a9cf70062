"""Fused inference gives what the plain operators give, and sees every change of a weight."""

import os
import random
import subprocess
import sys

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat._array.outputs import as_list
from mxcompat._core import fast_paths
from mxcompat._core.fast_paths import FUSED_CONVOLUTION, SHARED_PLANS
from mxcompat._graph.fused import chains
from mxcompat._graph.fused.packing import Folding
from mxcompat.migrate import from_torch, to_torch

sym, nd = mx.sym, mx.nd


def conv(x, name, kernel=3, **options):
    return sym.Convolution(
        x, kernel=(kernel, kernel), num_filter=4, pad=(kernel // 2,) * 2, name=name, **options
    )


def block(x, name, **options):
    return sym.BatchNorm(conv(x, name, **options), fix_gamma=False, name=f"{name}_bn")


def residual(x):
    first = sym.relu(block(x, "a"))
    second = sym.relu(block(sym.relu(block(first, "b", no_bias=True)), "c", kernel=1) + first)
    return block(second, "d") + block(second, "e", num_group=4)


def residual_still_needed(x):
    first = conv(x, "a")
    view = first.transpose((0, 1, 3, 2))
    return sym.Group([view.sum(axis=1), (conv(first, "b") + first) * view, first + first])


def dense_block(x):
    first = sym.Pooling(conv(x, "a"), kernel=(3, 3), stride=(2, 2), pooling_convention="full")
    second = conv(sym.relu(sym.BatchNorm(first, fix_gamma=False)), "b")
    joined = sym.concat(first, second, second)
    return sym.Group(
        [sym.BatchNorm(joined) + joined, sym.Pooling(first, kernel=(2, 2), pad=(1, 1))]
    )


def growing(x):
    """Every concatenation is still read after the next, and one is extended twice."""
    joined = [conv(x, "a")]
    for name in "bcd":
        new = conv(sym.relu(sym.BatchNorm(joined[-1], fix_gamma=False)), name)
        joined.append(sym.concat(joined[-1], new, joined[0]))
    return sym.Group([*joined[1:], sym.concat(joined[2], joined[2]), conv(x, "e") + joined[0]])


def heavy(x):
    wide = sym.Convolution(x, kernel=(1, 1), num_filter=128)
    first = sym.Convolution(wide, kernel=(3, 3), pad=(1, 1), num_filter=128).clip(0, 1) * 0.01
    second = sym.Convolution(first, kernel=(3, 3), pad=(1, 1), num_filter=128)
    return conv(sym.relu(second + first), "a") * 0.01


def downsampled(x, stride):
    first = conv(x, "a", stride=(1, 1))
    second = sym.relu(block(sym.relu(block(first, "b")), "c", kernel=1) + first)
    return conv(second, "d", kernel=1, stride=(2, 4)), conv(second, "e", kernel=1, stride=stride)


def averaged(x, name, kernel=(2, 1)):
    return sym.Pooling(conv(x, name, kernel=1), kernel=kernel, stride=kernel, pool_type="avg")


NETWORKS = {
    "averages": lambda x: sym.relu(sym.BatchNorm(averaged(averaged(x, "a"), "b", (1, 2)))),
    "stride_after_average": lambda x: conv(averaged(x, "a"), "b", kernel=1, stride=(2, 4)),
    "unread_pixels": lambda x: sym.add_n(*downsampled(x, (2, 4))),
    "unlike_strides": lambda x: sym.Group(downsampled(x, (2, 1))),
    "stride_after_stride": lambda x: conv(
        conv(x, "a", stride=(2, 1)), "b", kernel=1, stride=(2, 5)
    ),
    "dense_block": dense_block,
    "growing": growing,
    "norm_first": lambda x: conv(sym.BatchNorm(x).clip(0, 0.3), "a") + x,
    "heavy": heavy,
    "residual": residual,
    "still_needed": residual_still_needed,
    "onto_input": lambda x: sym.Group([conv(x, "a") + x, x * 1]),
    "broadcast": lambda x: sym.broadcast_add(conv(x, "a"), x.mean(axis=1, keepdims=True)),
    "activations": lambda x: sym.LeakyReLU(
        conv(sym.BatchNorm(conv(x, "a")).clip(0, 0.3), "b", stride=(2, 1))
    ),
    "pointwise": lambda x: sym.LeakyReLU(
        conv(block(x, "a", kernel=1).clip(0, 0.3), "b", kernel=1, no_bias=True) + x
    ),
    "pointwise_of_a_slice": lambda x: sym.LeakyReLU(conv(x.slice_axis(0, 1, 2), "a", kernel=1)),
    "inner_outputs": lambda x: sym.relu(block(x, "a", dilate=(2, 1))).get_internals(),
}


def bound(build):
    executor = build(sym.var("x")).simple_bind(mx.cpu(), "null", x=(2, 4, 6, 6))
    draw = np.random.RandomState(0).uniform
    for name, array in (executor.arg_dict | executor.aux_dict).items():
        array[:] = (
            draw(0.5, 1, array.shape) if name.endswith("var") else draw(-0.5, 0.5, array.shape)
        )
    return executor


def assert_matches_plain(executor):
    got = [x.asnumpy() for x in executor.forward()]
    plain = executor.reshape(x=executor.arg_dict["x"].shape)
    plain.set_monitor_callback(lambda name, handle: None)
    for ours, wanted in zip(got, plain.forward(), strict=True):
        np.testing.assert_allclose(ours, wanted.asnumpy(), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("name", NETWORKS)
def test_same_results(name):
    executor = bound(NETWORKS[name])
    for _ in range(4):  # By then its chains are compiled.
        assert_matches_plain(executor)
    assert bool(executor._plan._fused) == FUSED_CONVOLUTION.is_active


def chains_of(executor):
    functions = (node.call.function for node in executor._plan._fused[0].nodes)
    return [x for x in functions if isinstance(x, chains.Chain)]


@pytest.mark.skipif(not FUSED_CONVOLUTION.is_active, reason="needs oneDNN")
@pytest.mark.parametrize("name", NETWORKS)
def test_chains_compile_once_in_steady_use(name):
    executor = bound(NETWORKS[name])
    for steady in (False, False, True):
        executor.forward()
        assert any(x.script for x in chains_of(executor)[0].tunings.values()) == steady
    assert not torch.jit.onednn_fusion_enabled()


@pytest.mark.skipif(not FUSED_CONVOLUTION.is_active, reason="needs oneDNN")
def test_a_script_that_disagrees_is_not_used(monkeypatch):
    written = chains._write_layer
    monkeypatch.setattr(chains, "_write_layer", lambda g, *x: g.call("aten::neg", written(g, *x)))
    executor = bound(residual)
    for _ in range(4):
        assert_matches_plain(executor)
    assert [x.script for x in chains_of(executor)[0].tunings.values()] == [None]


@pytest.mark.skipif(not FUSED_CONVOLUTION.is_active, reason="needs oneDNN")
def test_a_residual_network_fuses_whole():
    plan, _ = bound(lambda x: sym.relu(residual(x)))._plan._fused
    (node,) = plan.nodes
    assert len(node.call.function._links) == 5


def pooled(x):
    """The same values, in a graph for which channels-last data is chosen."""
    return sym.Pooling(x, kernel=(1, 1), pool_type="avg")


@pytest.mark.parametrize(("size", "filters"), [(1, 16), (2, 16), (3, 4), (9, 2)])
def test_each_way_to_train_a_convolution_gives_the_same_gradients(size, filters):
    options = {"kernel": (3, 2), "stride": (2, 1), "pad": (1, 1), "dilate": (1, 2)}
    shapes = (2, 3, size, size), (filters, 3, 3, 2), (filters,)
    arrays = [nd.random.uniform(shape=shape) for shape in shapes]
    graph = nd.CachedOp(pooled(sym.Convolution(sym.var("x"), num_filter=filters, **options)))
    seen = []
    for run in (graph, lambda *xs: nd.Convolution(*xs, num_filter=filters, **options)):
        for array in arrays:
            array.attach_grad()
        with mx.autograd.record():
            y = run(*arrays)
        y.backward(y)
        seen.append([y, *(array.grad for array in arrays)])
    for got, wanted in zip(*seen, strict=True):
        np.testing.assert_allclose(got.asnumpy(), wanted.asnumpy(), rtol=1e-4)


@pytest.mark.parametrize(
    ("width", "options"),
    [
        (9, {"kernel": (3, 9), "stride": (1, 9), "pad": (0, 0), "dilate": (1, 1)}),
        (2, {"kernel": (3, 3), "stride": (1, 2), "pad": (1, 1), "dilate": (1, 1)}),
        (2, {"kernel": (3, 1), "stride": (1, 3), "pad": (0, 1), "dilate": (1, 3)}),
    ],
)
@pytest.mark.parametrize("training", [False, True])
def test_narrow_convolutions_that_onednn_gets_wrong(width, options, training):
    data, weight = torch.rand(2, 1, 30, width), torch.rand(8, 1, *options["kernel"])
    settings = options["stride"], options["pad"], options["dilate"]
    wanted = torch.conv2d(data.double(), weight.double(), None, *settings)
    layer = sym.Convolution(sym.var("x"), num_filter=8, no_bias=True, **options)
    graph = nd.CachedOp(pooled(layer))
    with mx.autograd.pause(train_mode=training):
        got = graph(nd.array(data.numpy()), nd.array(weight.numpy()))
    np.testing.assert_allclose(got.asnumpy(), wanted.numpy(), rtol=1e-5)


def through_a_recorded_view(array):
    array.attach_grad()
    with mx.autograd.record():
        view = array[:2]
    return lambda: view.detach().__setitem__(slice(0, 1), 0.9)


def as_a_gradient_buffer(array, req):
    x = nd.ones(array.shape)
    mx.autograd.mark_variables(x, array, req)

    def change():
        with mx.autograd.record():
            (x * 2).backward()

    return change


ROUTES = {
    "assignment": lambda w: lambda: w.__setitem__(slice(None), 0.7),
    "advanced": lambda w: lambda: w.__setitem__([0, 2], 0.7),
    "in_place": lambda w: lambda: w.__imul__(2),
    "view": lambda w: (lambda view: lambda: view.__iadd__(1))(w.reshape(-1)[1:3]),
    "copyto": lambda w: lambda: nd.ones(w.shape).copyto(w),
    "optimizer": lambda w: (
        lambda: mx.optimizer.get_updater(mx.optimizer.Adam(0.3))(0, -nd.ones(w.shape), w)
    ),
    "state": lambda w: lambda: nd.sgd_mom_update(w * 0, -nd.ones(w.shape), w, lr=1),
    "recorded_view": through_a_recorded_view,
    "gradient": lambda w: as_a_gradient_buffer(w, "write"),
    "added_gradient": lambda w: as_a_gradient_buffer(w, "add"),
    "dlpack": lambda w: (lambda tensor: lambda: tensor.add_(1))(torch.from_dlpack(w)),
    "to_torch": lambda w: (lambda values: lambda: values.fill(2))(to_torch(w).numpy()),
    "exported_late": lambda w: lambda: to_torch(w).add_(1),
}


@pytest.mark.parametrize("name", ["a_weight", "a_bn_moving_var"])
@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("runs", [1, 4])
def test_a_changed_weight_is_seen(runs, route, name):
    executor = bound(lambda x: block(x, "a"))
    change = ROUTES[route]((executor.arg_dict | executor.aux_dict)[name])
    for _ in range(runs):
        before = executor.forward()[0].asnumpy()
    change()
    assert not np.allclose(executor.forward()[0].asnumpy(), before)
    assert_matches_plain(executor)


def test_statistics_from_training_are_seen():
    executor = bound(lambda x: block(x, "a"))
    executor.forward()
    executor.forward(is_train=True)
    assert_matches_plain(executor)


def test_other_arrays_and_foreign_memory_are_seen():
    run = nd.CachedOp(conv(sym.var("x"), "a", kernel=1, no_bias=True))
    x, tensor = nd.ones((1, 1, 2, 2)), torch.ones(4, 1, 1, 1)
    assert [run(x, nd.full((4, 1, 1, 1), n)).max().asscalar() for n in (1, 2)] == [1, 2]
    weight = from_torch(tensor)
    run(x, weight)
    tensor.numpy().fill(3)
    assert run(x, weight).max().asscalar() == 3


FORKED = """
import os, mxnet as mx
net = mx.sym.Convolution(mx.sym.var("x"), kernel=(3, 3), num_filter=64)
executor = net.simple_bind(mx.cpu(), "null", x=(1, 32, 64, 64))
for array in executor.arg_arrays:
    array[:] = 1
for _ in range(4):
    executor.forward()
if not os.fork():
    os._exit(int(executor.forward()[0].max().asscalar() != 289))
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_runs_what_its_parent_compiled():
    env = {**os.environ, "OMP_NUM_THREADS": "2"}
    assert subprocess.run([sys.executable, "-c", FORKED], env=env, timeout=120).returncode == 0


@pytest.mark.parametrize("name", [x for x in NETWORKS if x != "pointwise_of_a_slice"])
def test_one_graph_on_shapes_that_change(name):
    """Whichever plan is shared with earlier shapes gives what a plain one for this shape gives."""
    draw, net = random.Random(name), NETWORKS[name](sym.var("x"))
    example = bound(NETWORKS[name])
    arrays = dict(zip(net.list_arguments(), example.arg_arrays, strict=True))
    arrays |= zip(net.list_auxiliary_states(), example.aux_arrays, strict=True)
    shared, before = nd.CachedOp(net), SHARED_PLANS.hits
    for _ in range(25):
        shape = draw.choice([1, 1, 2]), 4, draw.randint(1, 9), draw.randint(1, 9)
        try:
            net.infer_shape(x=shape)
        except mx.MXNetError:
            continue
        arrays["x"] = nd.array(np.random.RandomState(draw.randrange(99)).normal(size=shape))
        inputs = [arrays[key] for key in net.list_inputs()]
        got = as_list(shared(*inputs))
        with fast_paths.disabled():
            wanted = as_list(nd.CachedOp(net)(*inputs))
        for ours, plain in zip(got, wanted, strict=True):
            np.testing.assert_allclose(ours.asnumpy(), plain.asnumpy(), rtol=1e-4, atol=1e-5)
    assert SHARED_PLANS.hits > before


def test_a_shape_that_the_graph_refuses_is_refused_after_one_that_it_took():
    run = nd.CachedOp(sym.elemwise_add(sym.var("a"), sym.var("b")))
    run(nd.ones((2, 3)), nd.ones((2, 3)))
    with pytest.raises(mx.MXNetError, match="has shape"):
        run(nd.ones((2, 3)), nd.ones((1, 3)))


def test_a_shape_that_only_inference_knows_follows_the_inputs():
    run = nd.CachedOp(sym.concat(sym.var("a"), sym.ones((0, 2)), dim=1))
    assert [run(nd.ones((rows, 1))).shape for rows in (2, 3, 2)] == [(2, 3), (3, 3), (2, 3)]


@pytest.mark.skipif(not FUSED_CONVOLUTION.is_active, reason="needs oneDNN")
def test_executors_that_share_a_weight_pack_it_once(monkeypatch):
    fold, folded = Folding.apply, []
    monkeypatch.setattr(Folding, "apply", lambda *x: folded.append(x) or fold(*x))
    first = bound(lambda x: block(x, "a"))
    others = [
        block(sym.var("x"), "a").bind(
            mx.cpu(), first.arg_dict | {"x": nd.ones((1, 4, 3, n))}, aux_states=first.aux_dict
        )
        for n in (3, 4, 5)
    ]
    for change in range(2):
        first.arg_dict["a_weight"][:] = change
        for executor in (first, *others):
            executor.forward()
        assert len(folded) == change + 1
    for executor in others:
        assert_matches_plain(executor)
