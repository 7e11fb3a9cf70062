"""What scripts and libraries take for granted about the values and the insides of MXNet."""

import copy
import json
import math
import pickle
import types

import mxnet as mx
import numpy as np

from parity.recordings import refusal

nd = mx.nd


def _shown(*values):
    return [(repr(x), str(getattr(x, "dtype", ""))) for x in values]


def a_loss_turns_into_a_number():
    loss, column, slots = nd.array([2.5]).asnumpy(), nd.array([[1], [2]]).asnumpy(), np.zeros(1)
    slots[0] = loss
    derived = loss / 2, 1 - loss * loss, np.sqrt(loss), loss.reshape(1, 1), column[1]
    texts = "%.2f %d" % (loss, loss), str(loss)  # noqa: UP031
    return int(loss), math.log(loss), slots, texts, [float(x) for x in derived]


def one_element_arrays_stay_arrays():
    loss = nd.array([0.1]).asnumpy()
    same = loss
    loss += 1
    kinds = type(loss) == np.ndarray, type(loss + np.ones(2)) is np.ndarray  # noqa: E721
    reduced = _shown(loss, loss[0], loss.sum(), loss.mean(), loss.squeeze(), 0.0 + loss[0])
    return same is loss, kinds, reduced, refusal(float, nd.ones((2, 1)).asnumpy())


def scalars_meet_python_numbers_in_64_bits():
    seen = []
    for dtype, value in (("float32", 0.1), ("float16", 0.1), ("uint8", 200), ("int32", 7)):
        x = nd.array([value], dtype=dtype).asscalar()
        seen += _shown(x, x + 100, 0.5 + x, x * 2, x / 3, 1 - x, x**2, x // 2, abs(x) * 1.0)
        seen += _shown(x / x, x * np.ones(1, dtype), bool(x == value), round(x), f"{x:.3f}")
    return seen, [str(nd.array([x]).asscalar()) for x in (1e7, 1e20, 1e-5, math.inf)]


def handed_out_values_are_stored_as_numpys_own():
    x = nd.array([0.1])
    values = [x.asscalar(), x.asnumpy(), 0.0 + x.asscalar()]
    stored = [pickle.dumps(values, protocol) for protocol in (2, 4)]
    keyed = {7: "found"}[nd.array([7], dtype="int32").asscalar()]
    copies = pickle.loads(stored[0]), copy.deepcopy(values)
    return [b"mx" in data for data in stored], copies, json.dumps(values[2]), keyed


def metric_values_are_numpy_doubles():
    class Summed(mx.metric.EvalMetric):
        def update(self, labels, preds):
            self.sum_metric += preds[0].asnumpy().sum()
            self.num_inst += 1

    labels, scores = nd.array([1, 0, 0]), nd.array([[0.2, 0.8], [0.6, 0.4], [0.3, 0.7]])
    seen = []
    for name in ("acc", "ce", "f1", "loss"):
        metric = mx.metric.create(name)
        metric.update([labels], [scores])
        seen.append(json.dumps(metric.get()[1].round(2)))
    summed = Summed("sum")
    for value in (1e8, 1, 1, 1):
        summed.update(None, [nd.array([value, 0])])
    return seen, str(summed)


def an_array_stands_for_its_dtype():
    return nd.ones(2).astype(nd.ones(1, dtype="int32"), copy=False)


def shapes_as_strings():
    shape = tuple(np.array([3, 2]))
    variable = mx.sym.var("x", __shape__=str(shape))
    return nd.reshape(nd.arange(6), shape=str(shape)), variable.infer_shape()[1]


def parameters_map_contexts_to_copies():
    weight = mx.gluon.Parameter("w", shape=(1,))
    before = weight._ctx_map
    weight.initialize("ones", [mx.cpu(2), mx.cpu(0)])
    # GluonNLP makes a parameter that shares another's arrays in this way.
    twin = mx.gluon.Parameter("twin", shape=(1,))
    for name in ("_data", "_grad", "_ctx_list", "_ctx_map"):
        setattr(twin, name, getattr(weight, name))
    shared = twin.data(mx.cpu(0)) is weight.list_data()[1]
    return before, weight._ctx_map, shared, refusal(weight.data, mx.cpu(1))


def deferred_initialization_is_not_recorded():
    net = mx.gluon.nn.Dense(1, use_bias=False)
    net.initialize("ones")
    inner = net.weight._init_impl

    def doubled(self, *args):
        inner(*args)
        self.data()[:] *= 2

    net.weight._init_impl = types.MethodType(doubled, net.weight)
    with mx.autograd.record():
        y = net(nd.ones((1, 1)))
    y.backward()
    return y, net.weight.grad()
