"""Shapes and dtypes. The distributions are checked in tests/operators/test_numpy_random.py."""

from parity.cases import Case

PAIR, COLUMN = [0.25, 0.75], [[1], [2], [3]]

DRAWS = [
    Case("_npi_uniform", low=1, high=2, size=(2, 0), dtype="float64"),
    Case("_npi_uniform", PAIR, COLUMN, low=None, high=None),
    Case("_npi_uniform_n", PAIR, low=0, high=None, size=(3,)),
    Case("_npi_normal", loc=0, scale=1),
    Case("_npi_normal", PAIR, loc=None, scale=1, size=(3, 2), dtype="float16"),
    Case("_npi_normal_n", PAIR, COLUMN, loc=None, scale=None, size=(2,)),
    Case("_npi_logistic", PAIR, loc=1, scale=None),
    Case("_npi_gumbel", loc=1, scale=2, size=(2,)),
    Case("_npi_gamma", PAIR, shape=None, scale=2, size=(3, 2)),
    Case("_npi_exponential", PAIR, scale=None),
    Case("_npi_rayleigh", size=(2,)),
    Case("_npi_weibull", PAIR),
    Case("_npi_pareto", a=2, size=(2,)),
    Case("_npi_powerd", PAIR, size=(1, 2)),
    Case("_npi_bernoulli", PAIR, prob=None, logit=None, is_logit=False, dtype="bool"),
    Case("_npi_choice", a=4, size=(2, 2), replace=False),
    Case("_npi_choice", PAIR, PAIR, a=None, size=(3,), weighted=True),
    Case("_npi_multinomial", n=5, pvals=(0.5, 0.5), size=(3,)),
]

CASES = [
    *(case.random().reads_values() for case in DRAWS),
    Case("_npi_normal", loc=0, scale=-1).raises(),
    Case("_npi_gamma", [1, 0], shape=None, scale=1).raises(),
    Case("_npi_uniform", PAIR, low=None, high=1, size=(3,)).raises(),
]
