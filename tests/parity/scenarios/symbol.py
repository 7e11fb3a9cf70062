"""Graphs: names, attributes, inference, JSON of each generation, and executors."""

import json

import mxnet as mx
import numpy as np

from parity.recordings import refusal

nd, sym = mx.nd, mx.sym


def _network():
    with mx.AttrScope(ctx_group="front", __note__="é"):
        net = sym.Convolution(sym.var("data"), kernel=(np.int64(3), 3), num_filter=2, lr_mult=0.5)
    net = sym.BatchNorm(net, name="norm")
    left, right = sym.split(sym.LeakyReLU(net, act_type="prelu"), 2)
    return sym.SoftmaxOutput(sym.FullyConnected(2 * left - right / 3, num_hidden=4), name="out")


def _listing(net):
    return net.list_arguments(), net.list_auxiliary_states(), net.list_outputs(), net.attr_dict()


def listings():
    net = _network()
    return _listing(net), net.get_internals().list_outputs(), net.get_children().list_outputs()


def json_text():
    return _network().tojson(), sym.Group([sym.var("a", shape=(1, 2)), sym.var("b") > 1]).tojson()


def printing():
    net = _network()
    return net.debug_str(), repr(net), repr(net.get_children()), sym.var("x").debug_str()


def inference():
    net = _network()
    types = net.infer_type(data="float16")
    return (
        net.infer_shape(data=(5, 1, 6, 4)),
        net.infer_shape(),
        net.get_internals()["norm_output"].infer_shape_partial(data=(0, 3, 0, 0)),
        [[np.dtype(x).name for x in group] for group in types],
    )


def inference_runs_backward():
    state = sym.tanh(sym.FullyConnected(sym.zeros((0, 5)), num_hidden=2, name="h"))
    net = sym.concat(state + sym.var("x"), sym.var("y", shape=(0, 3))).expand_dims(0)
    return net.get_internals().infer_shape(x=(7, 2))


def composition():
    head = sym.FullyConnected(sym.var("x") + sym.var("y"), num_hidden=1, name="head")
    deeper, renamed = head(y=sym.relu(sym.var("z"))), head(x=sym.var("p"), name="renamed")
    return _listing(deeper), _listing(renamed), head.list_arguments()


def misuse_is_refused():
    x, net = sym.var("x"), _network()
    return [
        refusal(action)
        for action in [
            lambda: bool(x),
            lambda: x + "a",
            lambda: net["absent"],
            lambda: net[1],
            lambda: net(absent=x),
            lambda: sym.FullyConnected(x),
            lambda: sym.Activation(x, act_type="relu", slope=1),
            lambda: sym.relu(sym.Group([x, x])),
            lambda: sym.relu(nd.ones(1)),
            lambda: sym.Group([]),
            lambda: net.infer_shape(absent=(1,)),
            lambda: net.infer_shape(data=(1, 2)),
            lambda: sym.FullyConnected(x, num_hidden=1, weight_lr_mult=2),
            lambda: sym.var("v", note=1),
            lambda: net.simple_bind(mx.cpu()),
            lambda: x.bind(mx.cpu(), {}),
        ]
    ]


def _old_graph(version, key):
    def node(op, name, inputs=(), **attrs):
        return {"op": op, "name": name, "inputs": [[i, 0] for i in inputs], key: attrs}

    nodes = [node("null", name, lr_mult="2") for name in ("x", "w", "g", "b", "slope")]
    nodes.append(
        node("FullyConnected", "fc", [0, 1], num_hidden="3", no_bias="1", weight_wd_mult="0")
    )
    nodes += [] if version is None else [node("null", "mean"), node("null", "var")]
    last = len(nodes)
    nodes.append(node("BatchNorm", "bn", [5, 2, 3, *range(6, last)], eps="0.5", ctx_group="a"))
    nodes.append(node("LeakyReLU", "act", [last, 4], act_type="prelu"))
    nodes.append(node("argmax", "best", [last + 1], axis="-1"))
    stamp = {} if version is None else {"attrs": {"mxnet_version": ["int", version]}}
    return json.dumps({"nodes": nodes, "arg_nodes": [0, 1], "heads": [[last + 2, 0]], **stamp})


def older_generations():
    generations = [(None, "param"), (903, "attr"), (904, "attr"), (1200, "attr"), (10500, "attrs")]
    graphs = [sym.load_json(_old_graph(*generation)) for generation in generations]
    return [(_listing(net), net.infer_shape(x=(4, 2))) for net in graphs]


def _bound(**options):
    executor = _network().simple_bind(mx.cpu(), data=(3, 1, 4, 4), **options)
    for seed, array in enumerate(executor.arg_arrays):
        array[:] = np.random.RandomState(seed).uniform(0, 1, array.shape)
    executor.aux_dict["norm_moving_var"][:] = 1
    return executor


def executor_steps():
    executor = _bound(grad_req={"data": "add", "fullyconnected0_weight": "write"})
    held = executor.outputs[0]
    for _ in range(2):
        executor.forward(is_train=True)
        executor.backward()
    return held.asnumpy(), executor.grad_dict, executor.aux_dict, executor.forward()


def executor_reshape():
    executor = _bound()
    smaller = executor.reshape(data=(1, 1, 4, 4), out_label=(1,))
    executor.arg_dict["fullyconnected0_bias"][0] = 3
    larger = executor.reshape(True, True, data=(5, 1, 4, 4))
    refusals = [
        refusal(lambda: executor.reshape(data=(1, 1, 4, 4)) and None),
        refusal(lambda: executor.reshape(partial_shaping=True, data=(5, 1, 4, 4)) and None),
    ]
    return smaller.forward()[0].copy(), larger.forward(data=nd.ones((5, 1, 4, 4))), refusals


def loss_heads_act_behind_a_blocked_path():
    x = sym.var("x")
    best = sym.argmax(sym.SoftmaxOutput(x * 3, sym.ones(1)), axis=1)
    net = sym.Group([sym.BlockGrad(sym.MakeLoss(x * 2)), best, x * 1])
    executor = net.simple_bind(mx.cpu(), x=(1, 2))
    executor.forward(is_train=True)
    executor.backward([nd.ones(y.shape) for y in executor.outputs])
    return executor.grad_arrays


def cached_op():
    x, w = nd.array([[1, 2]]), nd.array([[3, 4]])
    w.attach_grad()
    layer = sym.FullyConnected(sym.var("x"), num_hidden=1, no_bias=True)
    run = nd.CachedOp(sym.Group([layer, layer * 2]))
    with mx.autograd.record():
        _, doubled = run(x, w)
    doubled.backward()
    return doubled, w.grad, run(nd.ones((3, 2)), w)
