"""Samplers, by shape and dtype, and densities, by value."""

import numpy as np

from parity.cases import Case, uniform

FIXED = {
    "uniform": ({"low": -1, "high": 2}, {"low": 2, "high": 1}),
    "normal": ({"loc": 1, "scale": 2}, {"scale": -1}),
    "gamma": ({"alpha": 2, "beta": 3}, {"alpha": 0}),
    "exponential": ({"lam": 2}, {"lam": 0}),
    "poisson": ({"lam": 2}, {"lam": -1}),
    "negative_binomial": ({"k": 2, "p": 0.5}, {"k": -1}),
    "generalized_negative_binomial": ({"mu": 2, "alpha": 0.5}, {"mu": -1}),
}


def parameters(name, *shape, dtype="float32"):
    first = uniform(*shape, low=1, high=3, dtype=dtype)
    low, high = (3, 5) if name == "uniform" else (0.2, 0.8)
    return [first, uniform(*shape, low=low, high=high, dtype=dtype)][: len(FIXED[name][0])]


CASES = []
for name, (good, bad) in FIXED.items():
    counts = "poisson" in name or "binomial" in name
    sample = np.array([[0, 1, 4], [2, 2, 3]], "float32") + (0 if counts else 0.5)
    CASES += [
        Case(f"_random_{name}", shape=(2, 3), **good).random(),
        Case(f"_random_{name}", shape=2, dtype="float16").random(),
        Case(f"_random_{name}", shape=2, dtype="int32").raises(),
        Case(f"_random_{name}", shape=2, **bad).raises(),
        Case(f"_random_{name}_like", uniform(2, 3, dtype="float64"), **good).random(),
        Case(f"_sample_{name}", *parameters(name, 2, dtype="float64")).random(),
        Case(f"_sample_{name}", *parameters(name, 2, 1), shape=(3, 2), dtype="float16").random(),
        Case(f"_random_pdf_{name}", sample, *parameters(name, 2)),
        Case(f"_random_pdf_{name}", sample, *parameters(name, 2, 3), is_log=True),
        Case(f"_random_pdf_{name}", sample, *parameters(name, 3)).raises(),
    ]

CERTAIN = [[0, 0, 1], [0, 1, 0]]
CASES += [
    Case("_random_randint", low=-3, high=5, shape=(2, 3)).random(),
    Case("_random_randint", low=2**40, high=2**40 + 1, shape=2, dtype="int64").no_grad(),
    Case("_random_randint", low=3, high=1, shape=2).raises(),
    Case("_random_uniform_like", uniform(2, dtype="int32")).raises(),
    Case("_sample_normal", uniform(2), uniform(3)).raises(),
    Case("_sample_multinomial", CERTAIN).no_grad(),
    Case("_sample_multinomial", CERTAIN[0]).no_grad(),
    Case("_sample_multinomial", CERTAIN[0], shape=(2, 2), dtype="uint8").no_grad(),
    Case("_sample_multinomial", CERTAIN, shape=3, get_prob=True, dtype="float32"),
    Case("_shuffle", uniform(4, 2, dtype="int32")).random(),
    Case("_sample_unique_zipfian", range_max=20, shape=(2, 5)).random().reads_values(),
    Case("_sample_unique_zipfian", range_max=3, shape=(2, 5)).raises(),
    Case("_random_pdf_dirichlet", [0.2, 0.3, 0.5], uniform(3, low=1, high=3)),
    Case("_random_pdf_dirichlet", uniform(2, 2, 3, low=0.1), uniform(2, 3, low=1, high=3)),
    Case("_random_pdf_dirichlet", uniform(2, 3, low=0.1), uniform(3, low=1, high=3), is_log=True),
]
