# Generated from the operator registry by `make generate`.
from typing import Any

from ..symbol import Symbol

__all__ = ["exponential_like", "gamma_like", "generalized_negative_binomial_like", "negative_binomial_like", "normal_like", "poisson_like", "uniform_like"]

def exponential_like(data: Symbol | None = ..., lam: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Exponential numbers with rate `lam`, shaped like `data`."
def gamma_like(data: Symbol | None = ..., alpha: Any = ..., beta: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Gamma numbers with shape parameter `alpha` and scale `beta`, shaped like `data`."
def generalized_negative_binomial_like(data: Symbol | None = ..., mu: Any = ..., alpha: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`, shaped like `data`."
def negative_binomial_like(data: Symbol | None = ..., k: Any = ..., p: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Counts of failures before the `k`th success, of probability `p`, shaped like `data`."
def normal_like(data: Symbol | None = ..., loc: Any = ..., scale: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Normal numbers with mean `loc` and standard deviation `scale`, shaped like `data`."
def poisson_like(data: Symbol | None = ..., lam: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Poisson counts with mean `lam`, shaped like `data`."
def uniform_like(data: Symbol | None = ..., low: Any = ..., high: Any = ..., name: str | None = ..., attr: Any = ..., out: Any = ..., **kwargs: Any) -> Symbol:
    "Uniform numbers in [low, high), shaped like `data`."
