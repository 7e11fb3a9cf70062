"""What becomes of a graph when it runs, as monitors, histories and optimized symbols show."""

import ctypes
import json

import mxnet as mx

from parity import recordings
from parity.sparse_samples import sample

nd, sym = mx.nd, mx.sym


def _first_monitored_input(case):
    arrays = {name: nd.array(x, dtype=x.dtype) for name, x in case.arrays().items()}
    with case.mode(), mx.name.NameManager():
        executor, names = case.symbol().bind(mx.cpu(), arrays, grad_req="null"), []
        executor.set_monitor_callback(lambda name, _: names.append(name.decode()), True)
        executor.forward()
        nd.waitall()
    return names[1].rpartition("_")[2]


def names_of_lone_inputs():
    observed = {}
    for family in ("unary", "scalars", "shapes", "layers", "pooling", "reduction", "numpy_shapes"):
        for case in recordings.members(f"operators.{family}").values():
            lone = len(case.inputs) == 1 and case.sized and not case.fails
            if lone and case.op not in observed and "num_args" not in case.symbol().list_attr():
                with case.mode():
                    if case.symbol().list_inputs() == ["in0"]:
                        observed[case.op] = _first_monitored_input(case)
    return observed


def _trained_once(symbol):
    arrays = {name: sample("default", seed) for seed, name in enumerate(symbol.list_arguments())}
    grads = {name: nd.zeros_like(array) for name, array in arrays.items()}
    executor = symbol.bind(mx.cpu(), arrays, grads)
    outputs = executor.forward(is_train=True)
    executor.backward([nd.ones_like(output) for output in outputs])
    return executor, outputs, grads


def repeated_expressions_run_once():
    a, b = sym.var("a"), sym.var("b")
    symbol = sym.tanh(a * b + 1) * sym.tanh(a * b + 1) - sym.tanh(a * b + 2)
    executor, outputs, grads = _trained_once(symbol)
    forward = sym.Group(list(executor.get_optimized_symbol())[:1])
    return len(symbol.get_internals()), len(forward.get_internals()), outputs, grads


def random_nodes_are_never_merged():
    ones = sym.ones(1000)
    symbol = sym.Dropout(ones, mode="always") - sym.Dropout(ones, mode="always")
    return bool(symbol.eval()[0].asnumpy().any())


def monitored_gradients():
    net = sym.FullyConnected(sym.var("data"), num_hidden=4, no_bias=True, name="fc")
    net = sym.tanh(net, name="squash")
    arrays = {"data": sample("default", 1), "fc_weight": sample("default", 2)}
    executor = net.bind(mx.cpu(), arrays, {name: nd.zeros_like(x) for name, x in arrays.items()})
    seen = {}

    def note(name, handle):
        seen[name.decode()] = nd.NDArray(ctypes.c_void_p(handle), writable=False).asnumpy()

    executor.set_monitor_callback(note)
    executor.backward(executor.forward(is_train=True)[0] * 2)
    nd.waitall()
    return {name: values for name, values in seen.items() if not name.startswith("_head_grad")}


def gradients_stop_at_a_block():
    a, b, c = sym.var("a"), sym.var("b"), sym.var("c")
    hidden = sym.MakeLoss(c * c)
    return _trained_once(sym.BlockGrad(a * b + hidden) * b)[1:]


def history_of_a_hybridized_block():
    observed = []
    for options in ({}, {"inline_limit": 3}, {"inline_limit": 3, "static_alloc": True}):
        net = mx.gluon.nn.HybridSequential()
        net.add(*(mx.gluon.nn.Dense(2, use_bias=False) for _ in range(3)))
        net.initialize(mx.init.One())
        net.hybridize(**options)
        with mx.autograd.record():
            result = net(nd.ones((1, 2)))
        nodes = json.loads(mx.autograd.get_symbol(result).tojson())["nodes"]
        observed.append([node["op"] for node in nodes if node["op"] != "null"])
    return observed
