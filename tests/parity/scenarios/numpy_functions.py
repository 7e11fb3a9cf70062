"""The functions of `mx.np`: what they pass to their operators, on arrays and in graphs."""

import mxnet as mx

from parity.recordings import refusal

# Each takes the namespace, a (2, 3) matrix and a vector of 3.
CALLS = {
    "number_first": lambda np, m, v: np.subtract(2, m) + np.divide(3, v) + np.power(2, v),
    "mirrored": lambda np, m, v: np.greater(2, v),
    "maximum": lambda np, m, v: np.maximum(m, v) + np.minimum(1.5, v),
    "clip": lambda np, m, v: np.clip(m, None, 1.5),
    "round": lambda np, m, v: np.round(m / 3, 1),
    "sum": lambda np, m, v: np.sum(m, 1, "float64", True),
    "extremes": lambda np, m, v: np.amax(m, 0) - np.min(m) + np.prod(v),
    "moments": lambda np, m, v: np.std(m, 0, ddof=1) + np.var(v) + np.mean(m, axis=(0, 1)),
    "argmax": lambda np, m, v: np.argmax(m, 1),
    "cumsum": lambda np, m, v: np.cumsum(m, 1),
    "average": lambda np, m, v: np.average(m, 1, v),
    "quantile": lambda np, m, v: np.quantile(m, 0.3, axis=1),
    "histogram": lambda np, m, v: np.histogram(m, 2, (-2, 5))[0],
    "made": lambda np, m, v: np.ones(3) + np.arange(3) + np.linspace(0, 1, 3) + np.eye(3) + v,
    "full": lambda np, m, v: np.full((2, 3), v, "int32") + np.full_like(m, 2, "int32"),
    "reshape": lambda np, m, v: np.squeeze(np.reshape(np.transpose(m), (1, -1))),
    "axes": lambda np, m, v: np.moveaxis(np.swapaxes(np.expand_dims(m, 0), 0, 2), 0, 1),
    "resize": lambda np, m, v: np.resize(v, (2, 2)),
    "repeats": lambda np, m, v: np.tile(v, 2) + np.repeat(v, 2),
    "turns": lambda np, m, v: np.rot90(np.roll(np.fliplr(m), 1, 1)),
    "diagonals": lambda np, m, v: np.tril(np.diag(v, 1) + 1) * np.trace(m),
    "joined": lambda np, m, v: np.concatenate([np.vstack([m, v]), np.stack([v, v], 1)], 1),
    "append": lambda np, m, v: np.append(np.ravel(m), v),
    "split": lambda np, m, v: np.split(m, [1], 1)[1] + np.array_split(v, 2)[0],
    "products": lambda np, m, v: np.dot(m, v) + np.inner(m, v) + np.vdot(v, v),
    "outer": lambda np, m, v: np.tensordot(np.outer(m, v), m, ([1], [1])),
    "einsum": lambda np, m, v: np.einsum("ij,j->ji", m, v),
    "take": lambda np, m, v: np.take(m, v, mode="wrap"),
    "where": lambda np, m, v: np.where(m > 0, 7, v) + np.where(m > 1, m, -1),
    "sort": lambda np, m, v: np.sort(m) + np.argsort(m, 0).astype("float32"),
    "unravel": lambda np, m, v: np.unravel_index(v.astype("int64"), (2, 3))[1],
    "edited": lambda np, m, v: np.insert(np.delete(m, 0, 1), 1, v[:2], axis=0),
    "padded": lambda np, m, v: np.pad(m, ((1, 0), (1, 2)), "reflect"),
    "differences": lambda np, m, v: np.ediff1d(np.diff(m), to_end=v, to_begin=4),
    "norms": lambda np, m, v: np.linalg.norm(m, axis=1) + np.linalg.norm(m, 1) + np.linalg.norm(v),
    "det": lambda np, m, v: np.linalg.det(np.diag(v)),
    "solve": lambda np, m, v: np.linalg.solve(np.linalg.inv(np.diag(v)), np.transpose(m)),
}


def _operands():
    return mx.np.array([[1, -2, 4], [0.5, 3, 2]]), mx.np.array([1, 3, 2])


class _Block(mx.gluon.HybridBlock):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def hybrid_forward(self, F, m, v):
        return self.function(F.np, m, v), m + v


@mx.util.use_np
def _results(hybridize, skipped=()):
    results = {}
    for name in sorted(CALLS.keys() - skipped):
        block = _Block(CALLS[name])
        block.hybridize(hybridize)
        results[name] = block(*_operands())[0].asnumpy()
    return results


def on_arrays():
    return _results(False)


def in_graphs():
    return _results(True, skipped={"unravel", "histogram", "edited"})


@mx.util.use_np
def _only_on_arrays():
    np, (m, v) = mx.np, _operands()
    counts = np.array([2, 0, 2], dtype="int32")
    results = {
        "meshgrid": np.meshgrid(v, m[:, 0]) + np.meshgrid(v, m[:, 0], indexing="ij"),
        "nonzero": np.nonzero(m > 1),
        "unique": np.unique(counts, return_counts=True),
        "whole_numbers_keep_integers": [counts * 2.0, 1 - counts, (m > 1) * 3],
        "slogdet": np.linalg.slogdet(-np.diag(v)),
        "diag_indices": np.diag_indices_from(np.eye(2)),
        "out": [np.add(m, 1, out=m), m],
    }
    return {name: [x.asnumpy() for x in arrays] for name, arrays in results.items()}


def only_on_arrays():
    return _only_on_arrays()


def masked_assignment():
    with mx.np_shape():
        internal, (m, _) = mx.nd.np._internal, _operands()
        mask, n = mx.np.array([True, False, True], dtype="bool"), m.copy()
        internal.boolean_mask_assign_scalar(m, mask, 7, start_axis=1, out=m)
        internal.boolean_mask_assign_tensor(n, mask, mx.np.array([[5], [6]]), start_axis=1, out=n)
        return m.asnumpy(), n.asnumpy()


def refusals():
    with mx.np_shape():
        np, v = mx.np, _operands()[1]
        calls = [
            lambda: np.split(v, 2),
            lambda: np.zeros(2, order="F"),
            lambda: np.sin(v, where=False),
            lambda: np.arange(0, 1, 0),
            lambda: np.pad(v, (1, 1), "wrap"),
            lambda: np.take(v, v + 1),
            lambda: np.linalg.norm(v, "nuc"),
            lambda: np.unravel_index(v.astype("int32"), (3,)),
        ]
        return [refusal(call) for call in calls]


def float16_running_sum():
    return mx.np.cumsum(mx.np.full((2, 40), 70.3, "float16"), axis=1).asnumpy()[0]


def a_mean_in_integers_wraps_before_it_divides():
    values = mx.np.array([[100, 100, 90], [-100, 7, -90]], dtype="int8")
    return [values.mean(axis=1, dtype=dtype) for dtype in ("int8", "int32")]


def a_slice_whose_step_is_none():
    return mx.npx.slice(mx.np.arange(6).reshape(2, 3), begin=[0, 1], end=[2, 3], step=None)
