import numpy as np

from parity.cases import Case, uniform

DATA = uniform(2, 3, 2, low=0.5, high=2)
WHOLE = np.array([[1, -4, 2], [7, 7, -2]], "int32")
TIES = [[1, 3, 3], [0, 0, 3]]
GAPS = [[1, np.nan, 3], [2, 5, 4]]


def _reductions(op):
    yield Case(op, DATA)
    yield Case(op, DATA, axis=-2)
    yield Case(op, DATA, axis=(2, 0), keepdims=True)
    yield Case(op, DATA, axis=1, exclude=True)
    yield Case(op, DATA, axis=(), exclude=True, keepdims=True)
    yield Case(op, [1, 2, 3], axis=0, exclude=True)
    yield Case(op, WHOLE, axis=1)
    yield Case(op, GAPS, axis=1).no_grad()
    yield Case(op, uniform(2, 3, dtype="float16"), axis=0).within(2e-3)
    yield Case(op, DATA, axis=3).raises()


def _positions(op):
    yield Case(op, DATA)
    yield Case(op, DATA, keepdims=True)
    yield Case(op, DATA, axis=-2, keepdims=True)
    yield Case(op, TIES, axis=1)
    yield Case(op, GAPS, axis=1)
    yield Case(op, WHOLE, axis=0)
    yield Case(op, [3, 1, 2], axis=0)
    yield Case(op, DATA, axis=3).raises()


CASES = [
    *(
        case
        for op in ("sum", "mean", "prod", "nansum", "nanprod", "max", "min")
        for case in _reductions(op)
    ),
    *(case for op in ("argmax", "argmin") for case in _positions(op)),
    *(Case(op, TIES, axis=axis) for op in ("max", "min") for axis in (None, 1)),
    *(Case(op, GAPS, axis=0) for op in ("nansum", "nanprod")),
    Case("sum", np.array([200, 100], "uint8")),
    Case("sum", np.array([2**40, 1], "int64")),
    Case("sum", DATA, axis=(1, -2)).raises(),
    Case("argmax_channel", uniform(2, 3)).no_grad(),
    Case("argmax_channel", DATA).no_grad(),
    *(
        Case("norm", uniform(2, 3, 2), ord=order, **more)
        for order in (1, 2)
        for more in ({}, {"axis": 1}, {"axis": (0, -1), "keepdims": True}, {"keepdims": True})
    ),
    Case("norm", [0, -2, 3], ord=1),
    Case("norm", [3e30, 4e30]),
    Case("norm", uniform(4, dtype="float16"), out_dtype="float16").within(2e-3),
    Case("norm", WHOLE, axis=1, ord=1),
    Case("norm", DATA, ord=3).raises(),
    Case("moments", DATA, axes=(0, 2)),
    Case("moments", DATA, axes=1, keepdims=True),
    Case("moments", DATA, axes=(0, 1, 2)),
]
