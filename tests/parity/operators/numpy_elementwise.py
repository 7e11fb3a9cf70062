import numpy as np

from parity.cases import Case, uniform

SMOOTH = "absolute arccos arcsin arcsinh arctan arctanh cbrt cos cosh degrees exp expm1 log log10"
SMOOTH += " log1p log2 negative radians reciprocal sin sinh sqrt square tan tanh"
MIXED = "add subtract multiply true_divide mod power"
COMPARING = "equal not_equal greater greater_equal less less_equal"
INTEGRAL = "lcm bitwise_and bitwise_or bitwise_xor"
WITH_NUMBER = "add subtract rsubtract multiply true_divide rtrue_divide mod rmod power rpower"
WITH_NUMBER += " arctan2 ldexp rldexp"

INTS, FLAGS = np.array([-6, 1, 4], "int32"), np.array([True, False, True])
ODD = [np.nan, np.inf, -np.inf, 0, 1.5]
HALVES = [-2.5, -0.5, 0.3, 1.5]


def _each(names, *inputs, suffix="", **params):
    return [Case(f"_npi_{name}{suffix}", *inputs, **params) for name in names.split()]


def _without_gradients(*groups):
    return [case.no_grad() for group in groups for case in group]


CASES = [
    *_each(SMOOTH, [0.25, 0.75]),
    *_each(MIXED, [[1.5], [4]], [0.75, 2.5]),
    *_each("add multiply", np.array(1.5), [0.75, 2.5]),
    *_each("copysign arctan2 hypot ldexp", [[1.5], [-4]], [-0.75, 2]),
    *_each(WITH_NUMBER, [0.75, 3.5], scalar=2.5, is_int=False, suffix="_scalar"),
    *_without_gradients(
        _each("ceil fix floor rint sign trunc around", HALVES),
        _each("isfinite isinf isnan isneginf isposinf logical_not", ODD),
        _each(MIXED, INTS, np.array([2, 2, 3], "float16")),
        _each("add multiply true_divide", FLAGS, np.array([True])),
        _each("true_divide mod", INTS, np.array([4], "int32")),
        _each(COMPARING, [[1], [np.nan]], [0, 1, 2]),
        _each(COMPARING, INTS, scalar=1.5, is_int=False, suffix="_scalar"),
        _each("equal less", [0.1, 0], scalar=0.1, suffix="_scalar"),
        _each(INTEGRAL, INTS, np.array([[3], [-4]], "int32")),
        _each(INTEGRAL, INTS, scalar=6, suffix="_scalar"),
        _each("multiply true_divide", INTS, scalar=2, suffix="_scalar"),
        _each("multiply", INTS, scalar=0.5, is_int=False, suffix="_scalar"),
        _each("copysign rcopysign rarctan2", HALVES, scalar=-2, suffix="_scalar"),
        _each("bitwise_not", INTS),
        _each("bitwise_not", FLAGS),
        _each("around", [12.345, -0.678], decimals=2),
        _each("around", np.array([12, -234], "int32"), decimals=-1),
    ),
    Case("_npi_arccosh", [1.5, 3]),
    Case("_np_copy", uniform()),
    Case("_npi_nan_to_num", ODD),
    Case("_npi_nan_to_num", ODD, nan=2, posinf=3, neginf=-4),
    Case("_npi_where", [[0], [2]], uniform(3), uniform(2, 1)),
    Case("_npi_where_lscalar", FLAGS, uniform(2, 1), scalar=3).no_grad(),
    Case("_npi_where_rscalar", FLAGS, uniform(2, 1), scalar=3),
    Case("_npi_where_scalar2", FLAGS, x=1.5, y=-2),
    Case("_npx_relu", HALVES),
    Case("_npx_sigmoid", HALVES),
    Case("_npx_constraint_check", np.array([True, True])).reads_values(),
    Case("_npi_add", uniform(2), uniform(3)).raises(),
    Case("_npi_subtract", FLAGS, FLAGS).raises(),
    Case("_npi_bitwise_and", uniform(2), uniform(2)).raises(),
]
