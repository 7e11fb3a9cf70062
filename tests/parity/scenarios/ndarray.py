"""Arrays: creation, operators, indexing, aliasing, contexts and printing."""

import copy
import operator
import pickle

import mxnet as mx
import numpy as np

from parity.recordings import refusal

nd, s = mx.nd, np.s_

_KEYS = [
    1,
    -1,
    np.int64(1),
    s[1:],
    s[:-1],
    s[::2],
    s[::-1],
    s[5:0:-2],
    s[1, 2],
    s[1, 2, 3],
    s[:, 1],
    s[:, 1:3],
    s[1, 1:3],
    s[1:2, 1:3],
    s[1, 2, 1:3],
    s[..., 0],
    s[None],
    s[:, None, 1],
    s[1, ..., None],
    s[:, ::-1, ::-2],
    s[1:2, 2:1:-1],
    s[:, -2:],
    s[0:100],
    [1, 0, 1],
    [[0], [1]],
    s[:, [2, 0]],
    s[0, :, [1, 2]],
    s[[0, 1], [2, 0]],
    s[[0, 1], :, [3, 1]],
    s[::-1, [0, 2], 1],
    s[1, [0], 1:3],
    s[None, [1, 0]],
    s[:, [[0], [1]], [1, 2]],
    np.array([1, 0]),
    s[range(2), 1],
]


def _counting(*shape, dtype="float32"):
    return nd.array(np.arange(np.prod(shape)).reshape(shape), dtype=dtype)


def _shares_memory(derive):
    base = _counting(2, 3, 4)
    derive(base)[:] = -1
    return bool(base.min() < 0)


def reading_by_key():
    return [_counting(2, 3, 4)[key] for key in [*_KEYS, [-1], nd.array([1.7, 0])]]


def keys_that_alias():
    return [_shares_memory(lambda x, key=key: x[key]) for key in _KEYS]


def writing_by_key():
    seen = []
    for key in _KEYS:
        with_number, with_array = _counting(2, 3, 4, dtype="int32"), _counting(2, 3, 4)
        with_number[key] = -2.7
        with_array[key] = -with_array[key]
        seen += [with_number, with_array]
    return seen


def writing_broadcasts_and_casts():
    x = nd.zeros((2, 3), dtype="int32")
    seen = []
    for key, value in [
        (s[:], [1.5, 2, 3]),
        (0, np.array([[4, 5, 6]])),
        (s[:, 1], nd.array([7.9, 8])),
        (s[:, :2], nd.array([[1], [2]])),
        (s[1, 1], nd.array([9])),
        ([1, 0], np.float64(3)),
    ]:
        x[key] = value
        seen.append(x.copy())
    return seen


def overlapping_assignment():
    x = _counting(6)
    x[:] = x[::-1]
    y = _counting(3, 2)
    y[:, 0] = y[:, 1]
    return x, y


def bad_keys_are_refused():
    x = _counting(2, 3)
    reads = [2, -3, s[0, 3], s[0, 0, 0], s[..., ...], s[::0], "a", 1.0, [5]]
    writes = [refusal(x.__setitem__, key, value) for key, value in [(2, 0), (0, [1, 2]), (0, "a")]]
    return [refusal(x.__getitem__, key) for key in reads], writes


def methods_that_alias():
    derivations = [
        lambda x: x.reshape(4, -1),
        lambda x: x.reshape((0, -3)),
        lambda x: x.detach(),
        lambda x: x.flatten(inplace=True),
        lambda x: x.expand_dims(1, inplace=True),
        lambda x: x[:1].squeeze(inplace=True),
        lambda x: x.astype("float32", copy=False),
        lambda x: x.as_in_context(mx.cpu()),
        lambda x: x.copy(),
        lambda x: x.flatten(),
        lambda x: x.T,
        lambda x: x.astype("float32"),
        nd.array,
        copy.copy,
        lambda x: x + 0,
        lambda x: nd.concat(x),
        lambda x: x.as_in_context(mx.cpu(1)),
    ]
    return [_shares_memory(derive) for derive in derivations]


def python_operators():
    a, b, seen = nd.array([[1, 2, 3]]), nd.array([[2], [5]]), {}
    for name in ["add", "sub", "mul", "truediv", "mod", "pow", "eq", "ne", "lt", "le", "gt", "ge"]:
        apply = getattr(operator, name)
        seen[name] = [apply(a, b), apply(a, 2), apply(2, a), apply(a.astype("int32"), 2.5)]
    return seen, -a, abs(-a), np.float32(2) * a


def in_place_operators():
    seen = []
    for name in ["iadd", "isub", "imul", "itruediv", "imod", "ipow"]:
        base = _counting(2, 2) + 1
        row = base[1]
        result = getattr(operator, name)(getattr(operator, name)(row, 3), nd.array([2]))
        seen.append((result is row, result, base))
    return seen


def mismatches_are_refused():
    x = nd.ones((2, 3))
    return [
        refusal(action)
        for action in [
            lambda: x + nd.ones(2),
            lambda: x + x.astype("float64"),
            lambda: x + [1, 2, 3],  # noqa: RUF005
            lambda: nd.elemwise_add(x, x[:1]),
            lambda: nd.relu(x, out=nd.ones(6)),
            lambda: bool(x),
            lambda: nd.relu(x, out=x.astype("int32")),
            lambda: x.reshape(4, 2),
            x.asscalar,
            lambda: x.copyto(nd.ones(3)),
            lambda: nd.relu(np.ones(2)),
            lambda: nd.sum(x, axes=1),
            lambda: nd.array([[1], [1, 2]]),
            lambda: x.broadcast_to((2, 4)),
            lambda: nd.zeros((0, 2)),
        ]
    ]


def functions_of_numbers_and_arrays():
    x = nd.array([0, 2])
    functions = [nd.add, nd.power, nd.maximum, nd.minimum, nd.greater, nd.logical_xor]
    return [(f(3, 2), f(1, x), f(x, 1), f(x, x[::-1])) for f in functions]


def creation():
    return [
        nd.array(np.arange(3)),
        nd.array([True]),
        nd.array(nd.ones(1, dtype="int8")),
        nd.array([300.5, -1]).astype("uint8"),
        nd.array([[]]).shape,
        nd.full((1, 2), 2.5, dtype="int64"),
        nd.ones(np.int64(2)),
        nd.zeros([1, 2], dtype=np.float16),
        nd.eye(2, 3, 1),
        nd.arange(1, 4, repeat=2),
        nd.linspace(0, 1, 3, endpoint=False),
        nd.moveaxis(_counting(1, 2, 3), [0, 1], [-1, 0]),
        nd.concatenate([nd.ones(1), nd.zeros(2)]),
        nd.split_v2(_counting(4), (1,)),
        _counting(2, 1).broadcast_to((2, 2, 3)),
        nd.histogram(_counting(5), 2, (0, 4)),
    ]


def scalars_and_printing():
    x = _counting(2, 2)
    return repr(x), str(x[0, 1]), x[1, 1].asscalar(), x[:1, :1].asscalar(), len(x), list(x), x.size


def contexts():
    named = [mx.cpu(), mx.cpu(3), mx.cpu_pinned(1), mx.Context("cpu_shared"), mx.gpu(1)]
    with mx.cpu(2):
        with mx.cpu(1):
            inner = nd.ones(1)
        outer = nd.array(inner)
    arrays = [nd.ones(1, context) for context in named[:4]]
    return (
        [
            (str(x), x.device_typeid, x == pickle.loads(pickle.dumps(x)), x == mx.cpu())
            for x in named
        ],
        [str(x.context) for x in (inner, outer, inner + outer, *arrays, *(x * 2 for x in arrays))],
    )


def pickled_state():
    x = _counting(2, dtype="int32")
    return bytes(x.__getstate__()["handle"]).hex(), pickle.loads(pickle.dumps(x))


def saved_bytes():
    names = ["float32", "float64", "float16", "uint8", "int32", "int8", "int64", "bool"]
    nd.save("named", {f"arg:{name}é": _counting(2, 1, dtype=name) for name in names})
    nd.save("listed", [nd.ones(1, mx.cpu(2)), nd.array([])])
    nd.save("empty", [])
    with mx.np_shape(True):
        nd.save("scalars", [nd.ones(()), nd.ones((0, 2))])
    seen = []
    for name in ("named", "listed", "empty", "scalars"):
        with open(name, "rb") as stream:
            seen.append(stream.read().hex())
    return seen, nd.load("named")


def interchange():
    source = np.arange(3.0)
    shared = nd.from_numpy(source)
    shared += 1
    x = nd.ones(2)
    nd.from_dlpack(x.to_dlpack_for_write())[:] = 5
    nd.waitall()
    return shared, source, source.flags.writeable, x


def half_powers_of_infinity():
    x = nd.array([-np.inf, np.inf, 4, -1])
    return x**0.5, x**-0.5


def views_along_a_bad_axis():
    x = mx.nd.ones((2, 3))
    return refusal(x.expand_dims, 5, inplace=True), refusal(x.squeeze, 0, inplace=True)
