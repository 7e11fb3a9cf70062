import numpy as np

from parity.cases import Case, uniform

ELEMENTWISE = {name: f"elemwise_{name}" for name in ("add", "sub", "mul", "div")}
OTHERS = "mod power maximum minimum hypot equal not_equal greater greater_equal lesser lesser_equal"
NAMES = [*ELEMENTWISE, *OTHERS.split(), "logical_and", "logical_or", "logical_xor"]

# Ties, zeros on each side, and each pairing of signs.
LEFT, RIGHT = [2, 0, 3, 0, -7, 7, -7, 1.5], [2, 3, 0, 0, 2, -2, -2, 4]
UNUSUAL = [np.nan, 1, np.inf, 2, -np.inf], [1, np.nan, 2, np.inf, -np.inf]


def _cases(name):
    same, spread = ELEMENTWISE.get(name, f"_{name}"), f"broadcast_{name}"
    # These two have no derivative at some of the zeros.
    singular = name in ("mod", "power")
    yield Case(same, LEFT, RIGHT).no_grad() if singular else Case(same, LEFT, RIGHT)
    yield Case(same, *UNUSUAL).no_grad()
    yield Case(spread, uniform(2, 1, 2, low=1, high=4), uniform(3, 1, low=0.5, high=2))
    yield Case(spread, LEFT, [2]).no_grad()
    yield Case(same, *(np.array(x, "float16") for x in ([1.5, 2, 7], [4, 2, 0.3]))).within(5e-3)
    yield Case(spread, np.array([[-7], [7], [0]], "int32"), np.array([2, -2, 7], "int32"))
    yield Case(same, np.array([3, 5, 0], "uint8"), np.array([5, 3, 9], "uint8"))


CASES = [
    *(case for name in NAMES for case in _cases(name)),
    Case("broadcast_mod", np.array([7, -7], "int64"), np.array([0], "int64")),
    Case("elemwise_mul", np.array([100, -100], "int8"), np.array([3, 3], "int8")),
    Case("elemwise_div", np.array([2**60 + 1], "int64"), np.array([1], "int64")),
    Case("_grad_add", uniform(2, 2), uniform(2, 2)).no_grad(),
    Case("add_n", uniform(2, 2), uniform(2, 2), uniform(2, 2)),
    Case("add_n", uniform(3, high=9, dtype="int32")),
    Case("add_n", uniform(2, 2), uniform(2, 1)).raises(),
    Case("elemwise_add", uniform(2, 3), uniform(1, 3)).raises(),
    Case("broadcast_add", uniform(2, 3), uniform(2)).raises(),
    Case("broadcast_add", uniform(2), uniform(2, dtype="float64")).raises(),
]
