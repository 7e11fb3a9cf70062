# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import Integer, Number

__all__ = ["exponential_like", "gamma_like", "generalized_negative_binomial_like", "negative_binomial_like", "normal_like", "poisson_like", "uniform_like"]

def exponential_like(data: NDArray | None = ..., lam: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Exponential numbers with rate `lam`, shaped like `data`."
def gamma_like(data: NDArray | None = ..., alpha: Number = ..., beta: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Gamma numbers with shape parameter `alpha` and scale `beta`, shaped like `data`."
def generalized_negative_binomial_like(data: NDArray | None = ..., mu: Number = ..., alpha: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`, shaped like `data`."
def negative_binomial_like(data: NDArray | None = ..., k: Integer = ..., p: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Counts of failures before the `k`th success, of probability `p`, shaped like `data`."
def normal_like(data: NDArray | None = ..., loc: Number = ..., scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Normal numbers with mean `loc` and standard deviation `scale`, shaped like `data`."
def poisson_like(data: NDArray | None = ..., lam: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Poisson counts with mean `lam`, shaped like `data`."
def uniform_like(data: NDArray | None = ..., low: Number = ..., high: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
    "Uniform numbers in [low, high), shaped like `data`."
