"""The contrib operators that are not for detection."""

import numpy as np

from parity.cases import Case, uniform

HALVES = [-2.5, -0.5, 0, 0.4, 0.5, 1.5]
MARKS = np.array([[0, 1, 1, 0], [1, 1, 0, 0]], "int32")
HAWKES = [uniform(2, 2, low=0.5), *[uniform(2, low=0.1)] * 2, uniform(2, 2, low=0)]
HAWKES += [uniform(2, 4, low=0.1), MARKS, [4, 2], [5, 3]]
BYTES = {name: np.array([0, 1, 100, 127], name) for name in ("int8", "uint8")}


def attention(name, *shapes):
    return Case(f"_contrib_interleaved_matmul_{name}", *(uniform(*x) for x in shapes), heads=2)


QUANTIZED = [
    Case("_contrib_quantize", uniform(2, 4), [-1], [2]),
    Case("_contrib_quantize", uniform(2, 4), [-0.5], [0.25], out_type="int8"),
    Case("_contrib_quantize", uniform(2, dtype="float64"), [-1], [1]).raises(),
    Case("_contrib_quantize_v2", uniform(2, 4)),
    Case("_contrib_quantize_v2", uniform(2, 4), out_type="uint8"),
    Case(
        "_contrib_quantize_v2",
        uniform(4),
        out_type="auto",
        min_calib_range=-0.1,
        max_calib_range=0.3,
    ),
    Case(
        "_contrib_quantize_v2",
        uniform(4, low=0),
        out_type="auto",
        min_calib_range=0,
        max_calib_range=2,
    ),
    Case("_contrib_quantize_v2", BYTES["int8"]),
    *(Case("_contrib_dequantize", data, [-1], [3]) for data in BYTES.values()),
    Case("_contrib_dequantize", uniform(2), [-1], [1]).raises(),
]
CASES = [
    *(case.no_grad() for case in QUANTIZED),
    attention("selfatt_qk", (3, 2, 12)),
    attention("selfatt_qk", (3, 12)).raises(),
    attention("selfatt_valatt", (3, 2, 12), (4, 3, 3)),
    attention("selfatt_valatt", (3, 2, 12), (4, 3, 2)).raises(),
    attention("encdec_qk", (2, 2, 4), (3, 2, 8)),
    attention("encdec_qk", (2, 2, 4), (3, 2, 4)).raises(),
    attention("encdec_valatt", (3, 2, 8), (4, 2, 3)),
    Case("_contrib_div_sqrt_dim", uniform(2, 3)),
    Case("_contrib_div_sqrt_dim", uniform(5, low=-9, high=9, dtype="int32")),
    Case("_contrib_boolean_mask", uniform(3, 2), np.array([2, 0, -1], "int32")).reads_values(),
    Case("_contrib_boolean_mask", uniform(3, 2), [1, 0]).raises(),
    Case("_contrib_index_copy", uniform(4, 2), np.array([3, 0], "int64"), uniform(2, 2)),
    Case("_contrib_index_copy", uniform(3), [1], uniform(1)).no_grad(),
    Case("_contrib_index_copy", uniform(4, 2), [0], uniform(1, 3)).raises(),
    Case("_contrib_index_array", uniform(2, 3)).no_grad(),
    Case("_contrib_index_array", uniform(2, 1, 3), axes=(-1, 0)).no_grad(),
    Case("_contrib_arange_like", uniform(2, 3), start=1.5, step=-0.5, repeat=2),
    Case("_contrib_arange_like", uniform(2, 3, dtype="int32"), start=1.5, step=2.5, axis=-1),
    Case("_contrib_arange_like", uniform(2, 3, dtype="float16"), axis=0),
    Case("_contrib_arange_like", uniform(2, 3), axis=2).raises(),
    *(
        Case("_contrib_allclose", [1, np.nan, np.inf], [1.1, np.nan, np.inf], **params).no_grad()
        for params in ({}, {"rtol": 0.1}, {"atol": 0.2}, {"atol": 0.2, "equal_nan": False})
    ),
    Case("_contrib_quadratic", uniform(2, 2), a=2, b=-1, c=0.5),
    Case("_contrib_quadratic", uniform(4, low=-9, high=9, dtype="int32"), a=0.5, b=1.5, c=1),
    Case("_contrib_gradientmultiplier", uniform(3), scalar=-0.5),
    Case("_contrib_round_ste", HALVES),
    Case("_contrib_sign_ste", HALVES),
    Case("_contrib_hawkesll", *HAWKES).no_grad(),
    Case("_contrib_hawkesll", *HAWKES[:5], uniform(2, 4), *HAWKES[6:]).raises(),
]
