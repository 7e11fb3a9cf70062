# Generated from the operator registry by `make generate`.
from typing_extensions import Unpack
from mxcompat._core.annotations import Integer, Number
from mxcompat.symbol._stubs import NodeAttributes
from mxcompat.symbol.core import Symbol

__all__ = ["exponential_like", "gamma_like", "generalized_negative_binomial_like", "negative_binomial_like", "normal_like", "poisson_like", "uniform_like"]

def exponential_like(data: Symbol | None = ..., lam: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Exponential numbers with rate `lam`, shaped like `data`."
def gamma_like(data: Symbol | None = ..., alpha: Number = ..., beta: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Gamma numbers with shape parameter `alpha` and scale `beta`, shaped like `data`."
def generalized_negative_binomial_like(data: Symbol | None = ..., mu: Number = ..., alpha: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Counts with mean `mu` and variance `mu + alpha * mu ** 2`, shaped like `data`."
def negative_binomial_like(data: Symbol | None = ..., k: Integer = ..., p: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Counts of failures before the `k`th success, of probability `p`, shaped like `data`."
def normal_like(data: Symbol | None = ..., loc: Number = ..., scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Normal numbers with mean `loc` and standard deviation `scale`, shaped like `data`."
def poisson_like(data: Symbol | None = ..., lam: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Poisson counts with mean `lam`, shaped like `data`."
def uniform_like(data: Symbol | None = ..., low: Number = ..., high: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Uniform numbers in [low, high), shaped like `data`."
