"""The `mx.np.ndarray` class, its symbols, NumPy's dispatch to it, and `mx.npx`."""

import copy
import operator
import pickle
import threading

import mxnet as mx
import numpy as onp
from mxnet import np, npx

from parity.recordings import refusal


def _grid(*shape, dtype="float32"):
    return np.array(onp.arange(onp.prod(shape)).reshape(shape), dtype=dtype)


def _kind(value):
    return type(value).__name__


@mx.use_np
def creation():
    sources = [1, 2], 3, [True], [], onp.ones(2), onp.int8(4), _grid(2, dtype="int32")
    return [np.array(x) for x in sources], np.empty((2, 0), "int8"), refusal(np.array, [[1], 2])


@mx.use_np
def operators():
    x, i = _grid(2, 2) + 1, _grid(2, dtype="int32") + 2
    binary = "add sub mul truediv mod pow eq ne lt le gt ge"
    results = {
        name: [f(x, x[0]), f(x, 2), f(2, x), f(i, 2)]
        for name, f in ((name, getattr(operator, name)) for name in binary.split())
    }
    return results, x @ x, i & i, i | 1, i ^ 1, ~i, -i, -x, abs(-x), round(x / 3, 1)


@mx.use_np
def operators_in_place():
    x = alias = _grid(2, 2)
    x += 1
    x *= x > 1
    x -= x[1]
    x /= 2
    return alias


@mx.use_np
def methods():
    x = _grid(2, 3)
    reductions = "sum prod mean std var max min argmax argmin argsort cumsum"
    return (
        {name: [getattr(x, name)(), getattr(x, name)(1)] for name in reductions.split()},
        [x.T, x.transpose(1, 0), x.reshape(3, -1), x.reshape((6,)), x.flatten(), x[:1].squeeze()],
        [x.clip(1, 4), x.clip(max=2), x.repeat(2, 0), x.dot(x.T), x.astype("int8"), x.nonzero()],
        [(x > 1).all(), (x > 1).any(axis=0), x.take(np.array([1]), 1), x.swapaxes(0, 1)],
        [x.item(4), x.tolist(), float(x[0, 1]), int(x[1, 1]), bool(x[0, 0]), str(x.dtype)],
        [x.sum(0, None, None, True), x.max(0, None, True), (x > 1).all(0, None, True)],
        [refusal(lambda: x.relu()), refusal(lambda: x.asscalar())],
    )


@mx.use_np
def text():
    arrays = [_grid(2, dtype=name) for name in ("float32", "float64", "int32", "int64", "bool")]
    arrays += [np.array(1.5), np.zeros((0, 2)), np.ones(2000), _grid(2, 2)]
    return [(repr(x), str(x)) for x in arrays], f"{np.array(2.5):.2f} {_grid(2)}"


def _keys():
    mask = np.array([True, False, True], dtype="bool")
    return [
        1, (1, 2, 0), (-1, slice(None, None, -2)), (Ellipsis, 1), (None, 0), slice(2, 2), [2, 0],
        np.array([1, 1]), (np.array(1), slice(1, 3)), ([0, 2], slice(None), [1, 0]), mask,
        (slice(None), mask), (mask, 1), _grid(3, 3, 2) % 4 == 0, _grid(3, 3) > 9, True,
    ]  # fmt: skip


@mx.use_np
def reading():
    return [_grid(3, 3, 2)[key] for key in _keys()]


@mx.use_np
def writing():
    arrays = []
    for key in _keys():
        arrays.append(_grid(3, 3, 2))
        arrays[-1][key] = -1
    picked, scalar = _grid(4), np.array(0)
    picked[picked > 1] = np.array([7, 8])
    scalar[()] = 3
    return arrays, picked, scalar


@mx.use_np
def bad_keys():
    x = _grid(2, 3)
    keys = 2, (0, 0, 0), _grid(3) > 0, slice(None, None, 0), "a"
    return [refusal(x.__getitem__, key) for key in keys], refusal(np.array(1).__getitem__, 0)


@mx.use_np
def views():
    changed = []
    for derive in (lambda x: x[1], lambda x: x[1, 1], lambda x: x[:, 1], lambda x: x.reshape(-1)):
        changed.append(_grid(2, 2))
        view = derive(changed[-1])
        view += 10
    return changed


@mx.use_np
def gradients():
    x = _grid(2, 3)
    x.attach_grad()
    with mx.autograd.record():
        y = (x[x > 2] ** 2).sum() + x[0, 1] * x[:, [2, 2]].astype("float64").mean()
    y.backward()
    return y, x.grad, _kind(x.grad), _kind(x.as_nd_ndarray().grad), _kind(y.detach())


@mx.use_np
def copies():
    x = np.array(2, dtype="int32")
    made = pickle.loads(pickle.dumps(x)), copy.deepcopy(x), x.copy(), x.as_in_ctx(npx.cpu(1))
    return [(_kind(y), str(y.ctx), y) for y in made]


def classes_are_kept_apart():
    new, old, symbol = np.ones(2), mx.nd.ones(2), mx.sym.var("a")
    return [
        refusal(mx.nd.relu, new),
        refusal(npx.relu, old),
        refusal(operator.add, new, old),
        refusal(operator.setitem, new, slice(None), old),
        refusal(np.array, old),
        refusal(mx.sym.relu, symbol.as_np_ndarray()),
        refusal(mx.sym.npx.relu, symbol),
        refusal(npx.save, "outside.params", new),
    ]


@mx.use_np
def numpy_dispatches():
    x = _grid(2, 2)
    ours = onp.sum(x, axis=0), onp.concatenate([x, x]), onp.exp(x), onp.float32(2) * x
    on_host = onp.cov(x), np.isclose(x, x), np.nanmax(x, axis=0), onp.floor_divide(x, 2)
    with mx.autograd.record():
        # MXNet means to raise a ValueError, and trips over its own message.
        recorded = isinstance(refusal(onp.cov, x).error, (ValueError, AttributeError))
    return [(_kind(y), y) for y in (*ours, *on_host, np.allclose(x, x))], recorded


@mx.use_np
def symbols():
    a = mx.sym.var("a").as_np_ndarray()
    made = [a + a, 2 / a, a[1], a[:, -1], a[::-1, 1:], a.T.sum(0), a.astype("int32") > 2, -a]
    made += [a * mx.sym.np.ones((3,)), mx.sym.npx.softmax(a)]
    results = [x.as_nd_ndarray().eval(a=_grid(2, 3).as_nd_ndarray())[0] for x in made]
    return results, _kind(made[0]), made[-1].name, refusal(len, a), refusal(lambda: a[[0]])


@mx.use_np
def reshape_codes():
    x = np.zeros((2, 1, 3, 4))
    forward = (-2, -3, -1), (-5, -4), (-2, -2, -2, -6, -1, 2), (4, -1), (-3, -4), (5, -1), (-7,)
    shapes = [refusal(npx.reshape, x, codes) for codes in forward]
    shapes += [npx.reshape(x, codes).shape for codes in forward[:4]]
    return shapes, npx.reshape(x, (-1, -5), reverse=True).shape


@mx.use_np
def extension_operators():
    x = _grid(2, 3) - 2
    x.attach_grad()
    with mx.autograd.record():
        y = npx.relu(x) + npx.sigmoid(x) * npx.reshape(npx.reshape(x, (-5,)), (2, -1))
    y.backward()
    checks = npx.constraint_check(x > -5), refusal(npx.constraint_check, x > 0, "positive")
    return y, x.grad, npx.nonzero(x), npx.nonzero(x[0, 0]), checks, npx.topk(x, ret_typ="both")


@mx.use_np
def extension_samplers():
    certain = npx.random.bernoulli(np.array([0, 1])), npx.random.bernoulli(1, size=(2,))
    drawn = npx.random.uniform_n(np.zeros(2), 1, (3,)), npx.random.normal_n(batch_shape=(2,))
    return certain, [x.shape for x in drawn], refusal(npx.random.bernoulli, 0.5, 0.5)


@mx.use_np
def files():
    npx.save("arrays", {"scalar": np.array(3), "empty": np.zeros((0, 2), "int32")})
    loaded = npx.load("arrays")
    with open("arrays", "rb") as stream:
        return loaded, _kind(loaded["scalar"]), stream.read().hex()


@mx.use_np
def modes_belong_to_a_thread():
    seen = []
    thread = threading.Thread(target=lambda: seen.extend([npx.is_np_shape(), npx.is_np_array()]))
    thread.start()
    thread.join()
    return seen, npx.is_np_shape(), npx.is_np_array(), refusal(mx.set_np_shape, False)
