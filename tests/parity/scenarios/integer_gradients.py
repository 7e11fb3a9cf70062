"""Gradients of integer arrays, and through them."""

import mxnet as mx

from parity.sparse_samples import sample

nd, sym, gluon = mx.nd, mx.sym, mx.gluon


def _gradient(function, values, dtype, head=None, req="write"):
    x = nd.array(values, dtype=dtype)
    x.attach_grad(req)
    for _ in range(2):
        with mx.autograd.record():
            y = function(x)
        y.backward(head and nd.array(head, dtype=y.dtype))
    return x.grad


def _quantized(x, dtype="int32"):
    return ((x * 4).astype(dtype) * 3).astype("float32") * 2.6


def a_cast_to_integers_and_back_truncates_the_gradient():
    return [
        _gradient(lambda x: x.astype(dtype).astype("float32") * scale, [0.3, 2], "float32")  # noqa: B023
        for dtype in ("int32", "int64", "int8", "uint8", "bool")
        for scale in (2.6, -2.6, 0.4)
    ]


def each_reader_truncates_its_own_share():
    def twice(x):
        whole = nd.cast(x, "int32")
        return whole.astype("float32") * 1.6 + nd.cast(whole, "float32") * 1.6

    return _gradient(twice, [0.3, 2], "float32")


def integer_variables():
    functions = [
        lambda x: x * x,
        lambda x: x * 2.6,
        lambda x: x / 2,
        lambda x: x % 2 + x % (x * x + 1),
        lambda x: x[1],
        lambda x: x[:, ::-1],
        lambda x: x.reshape((-1,)).tile(2)[:3],
        lambda x: (x + 1).mean(axis=0),
        lambda x: nd.concat(x, x, dim=0).clip(0, 4).sum(axis=0),
        lambda x: nd.take(x, nd.array([1, 1, 0], dtype="int32")).sum(axis=0),
    ]
    values = [[3, -7, 2], [1, 5, 4]]

    def with_head(function):
        return lambda x: function(x) * 5

    return [
        _gradient(with_head(function), values, dtype, req=req)
        for function in functions
        for dtype, req in (("int32", "write"), ("int64", "add"))
    ]


def copies_and_out_pass_it_on():
    def copied(x):
        whole, real = nd.zeros(2, dtype="int32"), nd.zeros(2)
        nd.cast(x * 2, "int32", out=whole)
        return nd.cast(whole.copy(), "float32", out=real) * 3.5

    return _gradient(copied, [0.3, 2], "float32")


def returned_by_autograd_grad():
    x = nd.array([2, 5], dtype="int32")
    x.attach_grad()
    with mx.autograd.record():
        y = x * x
    return mx.autograd.grad(y, [x])


def in_a_hybridized_block():
    block = gluon.nn.HybridLambda(lambda F, x: _quantized(x))
    halves = gluon.nn.HybridSequential()
    halves.add(
        gluon.nn.HybridLambda(lambda F, x: F.transpose((x * 4).astype("int32"))),
        gluon.nn.HybridLambda(lambda F, x: x.astype("float32") * 2.6),
    )
    block.hybridize()
    for half in halves:
        half.hybridize()
    return [_gradient(each, [[0.3, 2], [1, 4]], "float32") for each in (block, halves)]


def in_an_executor():
    real, whole = sym.var("real"), sym.var("whole")
    net = sym.Group([_quantized(real), whole * whole])
    args = {"real": nd.array([0.3, 2]), "whole": nd.array([2, -3], dtype="int32")}
    grads = {name: nd.ones_like(x) for name, x in args.items()}
    executor = net.bind(mx.cpu(), args, grads)
    executor.forward(is_train=True)
    executor.backward([nd.array([1, 2]), nd.array([3, 4], dtype="int32")])
    return grads


def through_a_sparse_array():
    def through(x):
        return x.astype("int32").tostype("row_sparse").tostype("default").astype("float32") * 2.6

    return _gradient(through, sample("default", 2).asnumpy() * 4, "float32")


class _Shifted(mx.autograd.Function):
    def forward(self, x):
        return x * 2

    def backward(self, grad):
        return grad + 7


def through_a_function():
    return _gradient(lambda x: _Shifted()(x), [3, 7], "int32", head=[1, 2])
