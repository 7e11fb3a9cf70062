"""The dtypes and constants of `mx.np`."""

import builtins

from numpy import (
    bool_,
    e,
    finfo,
    float16,
    float32,
    float64,
    inf,
    int8,
    int32,
    int64,
    nan,
    pi,
    uint8,
)

__all__ = [
    "NAN", "NINF", "NZERO", "PINF", "PZERO", "NaN", "bool", "bool_", "e", "finfo", "float16",
    "float32", "float64", "inf", "int8", "int32", "int64", "nan", "newaxis", "pi", "uint8",
]  # fmt: skip

bool = builtins.bool
newaxis = None
NAN = NaN = nan
PINF, NINF = inf, -inf
PZERO, NZERO = 0.0, -0.0
