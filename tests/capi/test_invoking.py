"""The library's quick way to invoke an operator, against the table's."""

import random
from ctypes import POINTER, byref, c_int, c_void_p

import numpy as np
import pytest

import mxcompat as mx
from mxcompat._core import fast_paths, handles
from mxcompat.base import _LIB, c_array, c_str_array
from mxcompat.capi.invoking import invoke_packed

#: The number of inputs, and the parameters to choose among.
OPERATORS = {
    "elemwise_add": (2, {}),
    "_mul_scalar": (1, {"scalar": ["2", "-0.5"]}),
    "concat": (2, {"dim": ["0", "1", "5"]}),
    "cast_storage": (1, {"stype": ["csr", "default"]}),
    "sgd_update": (2, {"lr": ["0.1", "2"], "wd": ["0", "0.5"], "clip_gradient": ["-1", "0.2"]}),
    "sgd_mom_update": (3, {"lr": ["0.1"], "momentum": ["0.9", "many"]}),
    "adam_update": (4, {"lr": ["0.1", "0.3"]}),
}


def creator(name):
    handle = c_void_p()
    _LIB.NNGetOpHandle(name.encode(), byref(handle))
    return handle.value


def packed(op, params, inputs, target):
    texts = "".join(f"{key}\0{value}\0" for key, value in params.items())
    return invoke_packed(op, texts.encode(), inputs, target, True)


def through_the_table(op, params, inputs, target):
    count, stypes = c_int(bool(target)), POINTER(c_int)()
    outputs = POINTER(c_void_p)(c_void_p(target)) if target else POINTER(c_void_p)()
    given = len(inputs), c_array(c_void_p, inputs), byref(count), byref(outputs)
    texts = len(params), c_str_array(params), c_str_array(params.values())
    status = _LIB.MXImperativeInvokeEx(op, *given, *texts, byref(stypes))
    return (status, 0, 0) if status else (0, outputs[0], stypes[0])


def outcome(seed, call):
    rng = random.Random(seed)

    def array():
        shape = rng.choice([(2, 3)] * 12 + [(3, 1)])
        values = np.random.RandomState(rng.randrange(99)).rand(*shape)
        dtype = rng.choice(["float32"] * 12 + ["float64"])
        made = mx.nd.array(values, mx.cpu(rng.random() < 0.1), dtype)
        return handles.issue(made.tostype("row_sparse") if rng.random() < 0.1 else made)

    name = rng.choice(list(OPERATORS))
    count, choices = OPERATORS[name]
    inputs = tuple(array() for _ in range(count))
    target = rng.choice([0, inputs[0], inputs[0], array(), handles.issue(mx.nd.NDArray(None))])
    params = {key: rng.choice(values) for key, values in choices.items()}
    with mx.autograd.record() if rng.random() < 0.2 else mx.autograd.pause():
        status, output, stype = call(creator(name), params, inputs, target)
    arrays = [handles.resolve(x, mx.nd.NDArray) for x in (*inputs, output) if x]
    failure = _LIB.MXGetLastError() if status else None
    return status, failure, stype, [(x.stype, x.asnumpy().tolist()) for x in arrays]


@pytest.mark.filterwarnings("ignore")
def test_random_calls_agree():
    outcomes = [outcome(seed, packed) for seed in range(400)]
    assert outcomes == [outcome(seed, through_the_table) for seed in range(400)]
    assert 200 < [status for status, *_ in outcomes].count(0) < 400


def test_other_calls_are_left_to_the_table():
    inputs = (handles.issue(mx.nd.ones((2, 2))),)
    assert packed(creator("split"), {"num_outputs": "2"}, inputs, 0)[0] == 1
    assert packed(creator("relu"), {}, (handles.issue(mx.nd.NDArray(None)),), 0)[0] == 1
    with fast_paths.disabled():
        assert packed(creator("relu"), {}, inputs, 0)[0] == 1
