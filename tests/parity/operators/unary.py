import numpy as np

from parity.cases import Case, uniform

ANYWHERE = "abs negative sign square relu exp expm1 sin cos tan arctan sinh cosh tanh arcsinh"
ANYWHERE += " degrees radians sigmoid softsign erf cbrt rcbrt reciprocal gamma gammaln"
POSITIVE = "sqrt rsqrt log log10 log2 log1p arccosh"
BELOW_ONE = "arcsin arccos arctanh erfinv"
STEPS = "ceil floor trunc fix round rint logical_not"

CASES = [
    *(Case(name, uniform(2, 3, low=-3, high=3)) for name in ANYWHERE.split()),
    *(Case(name, uniform(2, 3, low=1.1, high=4)) for name in POSITIVE.split()),
    *(Case(name, uniform(2, 3)) for name in BELOW_ONE.split()),
    *(Case(name, [-2.5, -1.5, -0.5, 0, 0.5, 1.5, 2.5, 1.7, -1.7]) for name in STEPS.split()),
]

KINKS = [-2.5, -1, -0.25, 0, 0.25, 1, 2.5]
UNUSUAL = [np.nan, np.inf, -np.inf, 0, -1, 1]
EVERY = f"{ANYWHERE} {POSITIVE} {BELOW_ONE} {STEPS}".split()
WHOLE = "abs negative sign square relu sqrt cbrt exp log log2 log10 reciprocal sigmoid softsign"
WHOLE = f"{WHOLE} tanh degrees gamma {STEPS}".split()

CASES += [
    *(Case(name, UNUSUAL).no_grad() for name in EVERY),
    *(Case(name, KINKS) for name in ("abs", "relu", "sign", "softsign", "cbrt", "rcbrt", "square")),
    *(Case(name, [0, 1]) for name in ("sqrt", "rsqrt", "log", "arcsin", "arccos", "reciprocal")),
    *(Case(name, uniform(3, low=0.2, high=0.9, dtype="float16")).within(5e-3) for name in EVERY),
    *(Case(name, np.array([1, 2, 8, 9], "int32")) for name in WHOLE),
    *(Case(name, np.array([2**40 + 1, -7], "int64")) for name in ("abs", "negative", "relu")),
    *(Case(name, np.array([0, 3, 200], "uint8")) for name in ("negative", "square", "round")),
    Case("sqrt", np.array([2**50, 99], "int64")),
    Case("exp", uniform(3, dtype="float64")),
    Case("clip", KINKS, a_min=-1, a_max=0.25),
    Case("clip", KINKS, a_min=1, a_max=-1),
    Case("clip", UNUSUAL, a_min=-np.inf, a_max=0.5).no_grad(),
    Case("clip", np.array([-5, -1, 0, 3, 9], "int32"), a_min=-1.5, a_max=3.5),
    Case("clip", np.array([0, 7, 255], "uint8"), a_min=-1, a_max=300),
    Case("clip", uniform(4, dtype="float16"), a_min=0, a_max=1e10),
    Case("clip", KINKS, a_min=0).raises(),
    Case("hard_sigmoid", KINKS),
    Case("hard_sigmoid", KINKS, alpha=2, beta=0.5),
    *(Case("smooth_l1", KINKS, scalar=scalar) for scalar in (1, 2, 0.5)),
    Case("smooth_l1", KINKS),
    Case("smooth_l1", uniform(4, low=-3, high=3, dtype="float16"), scalar=1).within(2e-3),
]
