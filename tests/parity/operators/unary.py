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
