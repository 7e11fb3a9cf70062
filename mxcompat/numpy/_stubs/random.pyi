# Generated from the operator registry by `make generate`.
from typing import Any
from mxcompat._core.annotations import DTypeLike, ShapeLike
from mxcompat._core.context import Context
from mxcompat._array.numpy.array import ArrayLike, ndarray

__all__ = ["beta", "chisquare", "choice", "exponential", "gamma", "gumbel", "logistic", "lognormal", "multinomial", "multivariate_normal", "normal", "pareto", "power", "rand", "randint", "randn", "rayleigh", "shuffle", "uniform", "weibull"]

def beta(a: ArrayLike, b: ArrayLike, size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "Draws from a beta distribution."
def chisquare(df: ArrayLike, size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "Draws from a chi-squared distribution with `df` degrees of freedom."
def choice(a: ArrayLike, size: ShapeLike | None = ..., replace: bool = ..., p: ArrayLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Rows of an array, or integers below a number, drawn evenly or with probabilities `p`."
def exponential(scale: ArrayLike = ..., size: ShapeLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Exponential draws with mean `scale`."
def gamma(shape: ShapeLike, scale: ArrayLike = ..., size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Draws from a gamma distribution."
def gumbel(loc: ArrayLike = ..., scale: ArrayLike = ..., size: ShapeLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Draws from a Gumbel distribution."
def logistic(loc: ArrayLike = ..., scale: ArrayLike = ..., size: ShapeLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Draws from a logistic distribution."
def lognormal(mean: ArrayLike = ..., sigma: ArrayLike = ..., size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Draws whose logarithms are normal."
def multinomial(n: int, pvals: Any, size: ShapeLike | None = ...) -> ndarray:
    "How often each outcome occurs in `n` trials. The last takes the probability that is left."
def multivariate_normal(mean: ArrayLike, cov: ArrayLike, size: ShapeLike | None = ..., check_valid: Any = ..., tol: Any = ...) -> ndarray:
    "`size` normal vectors for each mean and positive definite covariance matrix."
def normal(loc: ArrayLike = ..., scale: ArrayLike = ..., size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Normal draws with mean `loc` and standard deviation `scale`."
def pareto(a: ArrayLike, size: ShapeLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Draws from a Pareto distribution of the second kind, of shape `a`."
def power(a: ArrayLike, size: ShapeLike | None = ...) -> ndarray:
    "Draws between 0 and 1 with density `a * x ** (a - 1)`."
def rand(*size: int, **kwargs: Any) -> ndarray:
    "Uniform draws between 0 and 1, with the sizes as arguments."
def randint(low: int, high: int | None = ..., size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Uniform integers from `low` up to `high`, or from 0 up to a lone `low`."
def randn(*size: int, **kwargs: Any) -> ndarray:
    "Standard normal draws, with the sizes as arguments."
def rayleigh(scale: ArrayLike = ..., size: ShapeLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Rayleigh draws with mode `scale`."
def shuffle(x: ArrayLike) -> None:
    "Put the rows of `x` in a random order, in place."
def uniform(low: ArrayLike = ..., high: ArrayLike = ..., size: ShapeLike | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Uniform draws between `low` and `high`."
def weibull(a: ArrayLike, size: ShapeLike | None = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Draws from a Weibull distribution of shape `a`."
