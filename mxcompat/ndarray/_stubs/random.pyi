# Generated from the operator registry by `make generate`.
from typing import Any

from ..ndarray import NDArray

__all__ = ["exponential_like", "gamma_like", "generalized_negative_binomial_like", "negative_binomial_like", "normal_like", "poisson_like", "uniform_like"]

def exponential_like(data: NDArray | None = ..., lam: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Exponential numbers with rate `lam`, shaped like `data`."
def gamma_like(data: NDArray | None = ..., alpha: Any = ..., beta: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Gamma numbers with shape parameter `alpha` and scale `beta`, shaped like `data`."
def generalized_negative_binomial_like(data: NDArray | None = ..., mu: Any = ..., alpha: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`, shaped like `data`."
def negative_binomial_like(data: NDArray | None = ..., k: Any = ..., p: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Counts of failures before the `k`th success, of probability `p`, shaped like `data`."
def normal_like(data: NDArray | None = ..., loc: Any = ..., scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Normal numbers with mean `loc` and standard deviation `scale`, shaped like `data`."
def poisson_like(data: NDArray | None = ..., lam: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Poisson counts with mean `lam`, shaped like `data`."
def uniform_like(data: NDArray | None = ..., low: Any = ..., high: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Uniform numbers in [low, high), shaped like `data`."
