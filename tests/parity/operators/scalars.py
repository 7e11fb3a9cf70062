import numpy as np

from parity.cases import Case

NAMES = "plus minus rminus mul div rdiv mod rmod power rpower maximum minimum hypot equal not_equal"
NAMES += " greater greater_equal lesser lesser_equal logical_and logical_or logical_xor"


def _cases(op):
    yield Case(op, [-3, -0.5, 0.5, 2, 5], scalar=2)
    yield Case(op, [-3, 0, 2], scalar=0).no_grad()
    yield Case(op, [np.nan, np.inf, -np.inf, 0], scalar=1.5).no_grad()
    yield Case(op, np.array([0.1, 1.5, 3], "float16"), scalar=0.1).within(5e-3)
    yield Case(op, np.array([-7, 1, 2, 5], "int32"), scalar=2)
    yield Case(op, np.array([-7, 1, 2, 5], "int32"), scalar=2.5, is_int=False)
    yield Case(op, np.array([1, 3, 4], "uint8"), scalar=3)


CASES = [
    *(case for name in NAMES.split() for case in _cases(f"_{name}_scalar")),
    Case("_plus_scalar", np.array([2**40 + 1], "int64"), scalar=2**33),
    Case("_plus_scalar", np.array([1, 200], "uint8"), scalar=-2),
    Case("_equal_scalar", np.array([True, False]), scalar=1),
    Case("_mul_scalar", np.array([True, False]), scalar=2),
    Case("_plus_scalar", [1, 2], scalar="many").raises(),
]
