"""The quantized layers. Products are of small integers, which oneDNN sums without overflow."""

import numpy as np

from parity.cases import Case, uniform


def int8(*shape, reach=127):
    return uniform(*shape, low=-reach, high=reach, dtype="int8")


def uint8(*shape, reach=255):
    return uniform(*shape, low=0, high=reach, dtype="uint8")


def quantized(name, *inputs, **params):
    return Case(f"_contrib_quantized_{name}", *inputs, **params)


SIGNED, UNSIGNED, OTHER = ([-1], [2]), ([0], [3]), ([-0.7], [0.4])
CALIBRATED = {"min_calib_range": -3, "max_calib_range": 4}
SUMS = uniform(2, 4, low=-(2**24), high=2**24, dtype="int32"), [-300], [300]
WEIGHT = int8(3, 4, reach=60)
NORMALIZED = int8(2, 3, 2, 2), uniform(3), uniform(3), uniform(3), uniform(3, low=0.5), *SIGNED
HISTOGRAM = np.floor(900 * np.exp(-np.abs(np.linspace(-9, 7, 61)))).astype("float32")
EDGES = np.linspace(-3, 3, 62, dtype="float32")

LAYERS = [
    Case("_contrib_requantize", *SUMS),
    Case("_contrib_requantize", *SUMS, min_calib_range=-1, max_calib_range=2),
    Case("_contrib_requantize", *SUMS, out_type="auto", min_calib_range=0, max_calib_range=2),
    Case("_contrib_quantize_asym", uniform(2, 2, 3)),
    Case("_contrib_quantize_asym", uniform(2, 2, 3), min_calib_range=-1, max_calib_range=2),
    Case("_contrib_calibrate_entropy", HISTOGRAM, EDGES, num_quantized_bins=7)
    .within(1e-3)
    .reads_values(),
    Case(
        "_contrib_calibrate_entropy", HISTOGRAM * (EDGES[1:] > 0), EDGES, num_quantized_bins=15
    ).reads_values(),
    quantized("act", int8(2, 4), *SIGNED, act_type="relu"),
    quantized("act", int8(2, 4), *SIGNED, act_type="tanh").raises(),
    quantized("flatten", uint8(2, 2, 3), *UNSIGNED),
    quantized("pooling", int8(2, 2, 4, 4), *SIGNED, kernel=(2, 2), stride=(2, 2)),
    quantized("pooling", uint8(2, 2, 4, 4), *UNSIGNED, kernel=(3, 3), pad=(1, 1), pool_type="avg"),
    quantized("embedding", [[0, 2], [1, 1]], WEIGHT, *OTHER, input_dim=3, output_dim=4),
    quantized("concat", int8(2, 2), uint8(2, 3), *SIGNED, *UNSIGNED, num_args=2),
    quantized("concat", uint8(2, 2), uint8(2, 3), [0], [1.3], *UNSIGNED, num_args=2),
    quantized("elemwise_add", int8(2, 3), int8(2, 3), *SIGNED, *OTHER, **CALIBRATED),
    quantized("elemwise_add", uint8(2, 3), uint8(2, 3), [0], [1.3], *UNSIGNED, **CALIBRATED),
    quantized(
        "fully_connected",
        *(uint8(2, 4), WEIGHT, None, *UNSIGNED, *OTHER),
        num_hidden=3,
        no_bias=True,
    ),
    quantized("batch_norm", *NORMALIZED, fix_gamma=False, **CALIBRATED),
    # The moving statistics serve and stay, in training too, and no others are given out.
    quantized("batch_norm", *NORMALIZED, fix_gamma=False, momentum=0.5, **CALIBRATED).training(),
    quantized("batch_norm", *NORMALIZED, fix_gamma=False, use_global_stats=True, **CALIBRATED),
    quantized("batch_norm", *NORMALIZED, fix_gamma=False, output_mean_var=True, **CALIBRATED),
]
CASES = [case.no_grad() for case in LAYERS]
