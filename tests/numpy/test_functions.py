"""Where MXNet's `mx.np` is plainly wrong or refuses, NumPy is the reference."""

import pickle

import mxnet as mx
import numpy as onp
import pytest
from mxnet import np

from parity import recordings

MATRIX, WHOLE = onp.array([[1, -2, 4], [0.5, 3, 2]], "float32"), onp.array([1, 16, -25], "int32")
CALLS = {
    "integers times a fraction": lambda np, m, i: i * 0.5,
    "integers against a fraction": lambda np, m, i: i == 1.5,
    "integers against a large number": lambda np, m, i: i < 2**40,
    "mixed comparison": lambda np, m, i: m < i,
    "rounded integers": lambda np, m, i: np.around(i, -1),
    "column-major reshape": lambda np, m, i: np.reshape(m, (3, 2), "F"),
    "initial value": lambda np, m, i: np.sum(m, initial=2),
    "sum of nothing": lambda np, m, i: np.sum(m[:, :0], 1),
    "constant padding": lambda np, m, i: np.pad(m, (1, 2), constant_values=3),
    "padding with one width": lambda np, m, i: np.pad(i, 4, "symmetric"),
    "row-sum norm": lambda np, m, i: np.linalg.norm(m, onp.inf),
    "largest-element norm": lambda np, m, i: np.linalg.norm(m, onp.inf, 1),
    "split from the end": lambda np, m, i: np.split(i, [-1, 5])[1],
    "histogram without a range": lambda np, m, i: np.histogram(m, 3)[0],
    "a vector for solve": lambda np, m, i: np.linalg.solve(m[:, :2], m[:, 2]),
    "a number in several places": lambda np, m, i: np.insert(m, slice(1, None, 3), 7),
    "spacing without the end": lambda np, m, i: np.array(np.linspace(0, 1, 4, False, True)[1]),
}
NUMPY_CASES = [
    pytest.param(case, id=key)
    for _, key, case in recordings.everything("operators")
    if not case.sized
]


@pytest.mark.parametrize("name", CALLS)
def test_agrees_with_numpy(name):
    ours = CALLS[name](np, np.array(MATRIX), np.array(WHOLE, dtype="int32")).asnumpy()
    theirs = CALLS[name](onp, MATRIX, WHOLE)
    assert ours.shape == theirs.shape
    onp.testing.assert_allclose(ours, theirs, rtol=1e-5)


@pytest.mark.parametrize("case", NUMPY_CASES)
def test_shapes_that_mxnet_cannot_infer(case):
    with case.mode():
        given = {name: x.shape for name, x in case.arrays().items()}
        inferred = case.symbol().infer_shape_partial(**given)[1]
        outputs = case.no_grad().imperative()["outputs"]
    for shape, output in zip(inferred, outputs, strict=True):
        assert all(size in (-1, real) for size, real in zip(shape, output.shape, strict=True))


def test_gradient_of_a_turn_turns_back():
    x, head = np.array(MATRIX), onp.arange(6, dtype="float32").reshape(3, 2)
    x.attach_grad()
    with mx.autograd.record():
        y = np.rot90(x)
    y.backward(np.array(head))
    assert x.grad.tolist() == onp.rot90(head, -1).tolist()


def test_a_function_pickled_by_0_2_0_loads():
    assert pickle.loads(b"cmxcompat.numpy._functions.reductions\nsum\n.") is mx.np.sum
