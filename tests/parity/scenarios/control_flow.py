"""foreach, while_loop and cond: on arrays, in executors and CachedOps, and as saved graphs."""

import json

import mxnet as mx
import numpy as np

VALUES = {
    "x": np.linspace(-1, 2, 12).reshape(3, 2, 2),
    "s": np.array([[0.5, -1], [2, 0.25]]),
    "w": np.array([[1.5, 0.5], [-0.5, 1]]),
    "n": np.array([1.0]),
}

# MXNet cannot record a CachedOp that is little more than a while_loop.
UNCACHED = "arrays", "executor"


def _flat(tree):
    return [x for item in tree for x in _flat(item)] if isinstance(tree, (list, tuple)) else [tree]


def _every_way(model, names, ways=("arrays", "cached", "executor"), **changed):
    """The saved graph, and the outputs and gradients on arrays, in a CachedOp and bound."""
    mx.AttrScope._subgraph_names.clear()
    text = mx.sym.Group(_flat(model(mx.sym, *map(mx.sym.var, names)))).tojson()
    graph = mx.sym.load_json(text)
    seen = [json.dumps(json.loads(text))]
    for way in ways:
        arrays = {name: mx.nd.array({**VALUES, **changed}[name]) for name in names}
        for array in arrays.values():
            array.attach_grad()
        if way == "executor":
            copies = {name: x.copy() for name, x in arrays.items()}
            run = graph.bind(mx.cpu(), copies, {name: x.grad for name, x in arrays.items()})
            outputs = run.forward(True)
            run.backward([x * 0.5 for x in outputs])
        else:
            with mx.autograd.record():
                if way == "arrays":
                    outputs = _flat(model(mx.nd, *arrays.values()))
                else:
                    cached = mx.nd.CachedOp(graph)
                    outputs = _flat(cached(*map(arrays.get, graph.list_inputs())))
            mx.autograd.backward(outputs, [x * 0.5 for x in outputs])
        seen.append([x.asnumpy() for x in outputs + [x.grad for x in arrays.values()]])
    return seen


def foreach_with_states_and_captured_values():
    def model(F, x, s, w):
        doubled = w * 2

        def body(row, states):
            mixed = F.tanh(F.dot(row, doubled) + states[0])
            return [mixed, [row * w]], [mixed * states[1], states[0]]

        return F.contrib.foreach(body, x, [s, s + 1])

    return _every_way(model, "xsw")


def foreach_inside_foreach():
    def model(F, x, n):
        def outer(matrix, state):
            return F.contrib.foreach(lambda row, t: (F.broadcast_mul(row, t), t + 1), matrix, state)

        return F.contrib.foreach(outer, x, n)

    return _every_way(model, "xn")


def foreach_over_a_vector():
    def model(F, s, n):
        return F.contrib.foreach(lambda item, t: (item * t, t + item), s.reshape((-1,)), n)

    return _every_way(model, "sn")


def foreach_infers_the_weights_of_its_body():
    def body(row, state):
        hidden = mx.sym.FullyConnected(row, num_hidden=4, name="dense") + state
        return hidden * 2, hidden

    net = mx.sym.Group(list(mx.sym.contrib.foreach(body, mx.sym.var("x"), mx.sym.var("state"))))
    types = [[np.dtype(x).name for x in part] for part in net.infer_type(x="float64")]
    shapes = net.infer_shape(x=(5, 2, 3)), net.infer_shape_partial(x=(5, 0, 3))
    return net.list_arguments(), net.list_outputs(), shapes, types


def while_loop_that_reaches_its_limit():
    def model(F, n, s, w):
        return F.contrib.while_loop(
            lambda i, h: i < 10, lambda i, h: (h * w, (i + 1, F.sin(h) * s)), (n, s), 3
        )

    return _every_way(model, "nsw", UNCACHED)


def while_loop_that_stops_early():
    def model(F, n, s):
        rows, finals = F.contrib.while_loop(
            lambda i, h: i < 3, lambda i, h: ([h + 1], [i + 1, h * h]), [n, s], 5
        )
        return F.slice_axis(rows[0], axis=0, begin=0, end=2), finals

    return _every_way(model, "ns", UNCACHED)


def while_loop_that_never_starts():
    def model(F, n):
        return F.contrib.while_loop(lambda i: i < 0, lambda i: (None, [i + 1]), [n * 2], 5)[1]

    return _every_way(model, "n")


def loop_variables_may_change_shape():
    grown = mx.sym.contrib.while_loop(
        lambda v: v.sum() < 7, lambda v: (None, [mx.sym.concat(v, v, dim=0)]), [mx.sym.var("v")], 9
    )[1][0]
    return mx.nd.CachedOp(grown)(mx.nd.ones(1))


def cond_takes_either_branch():
    def model(F, n, s, w):
        return F.contrib.cond(n > 0, lambda: [s * w, F.sum(w)], lambda: [F.concat(s, s), n * n])

    return _every_way(model, "nsw"), _every_way(model, "nsw", n=[-2])


def contributed_functions():
    contrib, x = mx.nd.contrib, mx.nd.array([1, np.inf, -np.inf, np.nan, 0, 3e38])
    classes, expected, _ = contrib.rand_zipfian(mx.nd.array([0, 3]), 4, 10)
    return contrib.isinf(x), contrib.isnan(x), contrib.isfinite(x), expected, classes * 0


def _singly(arrays):
    return [[x] for x in arrays]


def contributed_updates():
    contrib, seen = mx.nd.contrib, []
    settings = {"lrs": [0.1], "wds": [0.01]}
    updates = (
        lambda a: contrib.adamw_update(*a[:4], 0.5, 0.1, 0.7, 0.8, 0.9, 0.01, 0.02, 0.6, out=a[0]),
        lambda a: contrib.mp_adamw_update(*a, mx.nd.array([2]), 0.1, 0.7, out=a[0]),
        lambda a: contrib.multi_adamw_update(*_singly(a[:4]), 2, etas=[1], out=a[:1], **settings),
        lambda a: contrib.multi_mp_adamw_update(*_singly(a), 2, etas=[1], out=a[:1], **settings),
        lambda a: contrib.multi_lamb_update(*_singly(a[:4]), [2], out=a[:1], **settings),
        lambda a: contrib.multi_mp_lamb_update(*_singly(a), [2], out=a[:1], **settings),
    )
    for number, update in enumerate(updates):
        arrays = [mx.nd.array([1, 2]) * (i + 1) for i in range(5)]
        if number % 2:
            arrays[:2] = arrays[4].astype("float16"), arrays[1].astype("float16")
        update(arrays)
        seen.append([x.asnumpy() for x in arrays[:1] + arrays[2:]])  # MXNet spoils the gradient.
    return seen
