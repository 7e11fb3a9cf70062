"""`_CachedOp` nodes, and the custom operators as which MXNet saves some functions of `mx.np`."""

import json

import mxnet as mx
import numpy as np

from parity.recordings import refusal


def _nest(graph, *inputs, **options):
    return mx.sym._internal._CachedOp(*inputs, subgraph=graph.tojson(), **options)


def _layers():
    """Its auxiliary states are in the midst of its inputs."""
    net = mx.sym.BatchNorm(mx.sym.var("x"), fix_gamma=False, name="bn")
    return mx.sym.Group([mx.sym.FullyConnected(net, num_hidden=2, name="fc"), mx.sym.tanh(net)])


def _described(net):
    return net.list_inputs(), net.list_auxiliary_states(), net.get_internals().list_outputs()


def _trained(net, **shapes):
    executor = net.simple_bind(mx.cpu(), **shapes)
    for number, array in enumerate(executor.arg_arrays + executor.aux_arrays):
        array[:] = 1.5 + np.sin(np.arange(array.size) * 2 + number).reshape(array.shape)
    seen = [[x.copy() for x in executor.forward(train)] for train in (False, True)]
    executor.backward([mx.nd.contrib.arange_like(x).cos() for x in executor.outputs])
    return seen, executor.grad_arrays, executor.aux_arrays


def names_and_inference():
    net = _nest(_layers(), mx.sym.var("data") * 2, name="part", static_alloc=True)
    return _described(net), net.infer_shape(data=(4, 3)), repr(net.infer_type(data="float64"))


def trains_after_a_round_trip():
    both = _nest(_layers(), mx.sym.var("data") * 2, name="part")
    net = mx.sym.load_json(mx.sym.broadcast_mul(both[1].sum(), both[0]).tojson())
    return _described(net), _trained(net, data=(4, 3))


def one_inside_another():
    x, y = mx.sym.var("x"), mx.sym.var("y")
    product = x * y
    inner = _nest(mx.sym.Group([product, product]), y, x.sin(), name="inner")
    net = _nest(inner[0] - inner[1].exp(), y, y.cos(), name="outer")
    return _described(inner), _described(net), net.eval(y=mx.nd.array([1, -2]))


def on_arrays():
    text = (mx.sym.var("x") / mx.sym.var("y")).tojson()
    return mx.nd._internal._CachedOp(mx.nd.array([1, 2]), mx.nd.array([4, 5]), subgraph=text)


def refusals():
    x = mx.sym.var("x")
    return [
        refusal(_nest, x.exp(), x, x),
        refusal(_nest, x.exp(), x, no_such_flag=1),
        refusal(mx.sym._internal._CachedOp, x, subgraph="[]"),
    ]


def _fallback(op_type, *arrays, **attrs):
    """The output of a graph as MXNet exports it."""
    nodes = [{"op": "null", "name": f"x{i}", "inputs": []} for i in range(len(arrays))]
    inputs = [[i, 0, 0] for i in range(len(arrays))]
    attrs = {"op_type": op_type, **attrs}
    nodes.append({"op": "Custom", "name": "it", "attrs": attrs, "inputs": inputs})
    stamps = {"is_np_shape": ["int", 1], "mxnet_version": ["int", 10901]}
    graph = {"nodes": nodes, "arg_nodes": [x[0] for x in inputs], "heads": [[len(arrays), 0, 0]]}
    with mx.np_shape(), mx.np_array():
        net = mx.sym.load_json(json.dumps({**graph, "attrs": stamps}))
        given = [mx.nd.array(x, dtype=x.dtype) for x in arrays]
        return net.bind(mx.cpu(), given, grad_req="null").forward()[0].asnumpy()


def numpy_fallbacks():
    x = np.array([[7, 0, 3], [11, 5, 4]], "int32")
    defaults = {"order": "C", "subok": "False", "shape": "None"}
    blanks = [_fallback("empty_like_fallback", x, dtype=t, **defaults) for t in ("None", "float32")]
    mean, cov = np.array([[1, -2]] * 3, "float32"), np.eye(2, dtype="float32") * 1e-16
    return [
        _fallback("resize_fallback", x, new_shape="(2, 4)"),
        _fallback("resize_fallback", x.astype("float32"), new_shape="3"),
        _fallback("unravel_index_fallback", x, shape="(2, 3, 2)"),
        _fallback("unravel_index_fallback", x[0].astype("int64"), shape="9"),
        [f"{blank.dtype} {blank.shape}" for blank in blanks],
        _fallback("mvn_fallback", mean, cov, size="None"),
        _fallback("mvn_fallback", mean[0], cov, size="(2, 1)"),
    ]
