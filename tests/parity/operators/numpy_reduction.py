import numpy as np

from parity.cases import Case, uniform

CUBE, INTS = uniform(2, 3, 2), np.array([[3, 1, 3], [0, 7, 1]], "int32")
FLAGS = np.array([[True, False], [True, True]])


def _reductions(op):
    yield Case(op, CUBE, axis=(0, -1), keepdims=True)
    yield Case(op, uniform(2, 2))


def _percentiles():
    for way in ("higher", "linear", "lower", "midpoint", "nearest"):
        yield Case("_npi_percentile", CUBE, [10, 70], axis=(0, 1), interpolation=way)
    yield Case("_npi_percentile", INTS, q_scalar=30, keepdims=True)


NAMES = "_np_sum _np_prod _npi_mean _np_max _np_min _npi_var _npi_std"
CASES = [
    *(case for op in NAMES.split() for case in _reductions(op)),
    *(case.no_grad().reads_values() for case in _percentiles()),
    Case("_np_sum", uniform(2), axis=()),
    Case("_np_sum", FLAGS, axis=0),
    Case("_np_sum", [1.5, 2.75], dtype="int32").no_grad(),
    Case("_npi_mean", INTS, axis=1),
    Case("_np_max", [[1, 3, 3]], axis=1),
    Case("_npi_var", CUBE, axis=1, ddof=1, dtype="float64").no_grad(),
    Case("_np_any", INTS, axis=1, keepdims=True),
    Case("_np_all", INTS, axis=0),
    Case("_npi_argmax", INTS),
    Case("_npi_argmin", INTS, axis=1, keepdims=True),
    Case("_npi_average", CUBE, axis=1, weighted=False),
    Case("_npi_average", CUBE, [1, 2, 4], axis=1),
    Case("_npi_average", CUBE, uniform(2, 3, 2, low=1, high=2), axis=2, returned=True).no_grad(),
    Case("_np_cumsum", CUBE, axis=1),
    Case("_np_cumsum", FLAGS),
    Case("_npi_unique", [2, 1, 2]).no_grad().reads_values().no_shapes(),
    Case(
        "_npi_unique",
        INTS[:, [0, 1, 0]],
        axis=1,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    .reads_values()
    .no_shapes(),
    Case("_npi_bincount", INTS[0], minlength=5).reads_values().no_shapes(),
    Case("_npi_bincount", INTS[0], [1, 2, 4], has_weights=True)
    .no_grad()
    .reads_values()
    .no_shapes(),
    Case("_npx_nonzero", INTS).reads_values().no_shapes(),
    Case("_np_max", uniform(2, 0)).raises(),
    Case("_np_sum", CUBE, axis=3).raises(),
    Case("_npi_average", CUBE, [1, 2], axis=1).raises(),
]
