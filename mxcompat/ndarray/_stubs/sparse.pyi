# Generated from the operator registry by `make generate`.
from typing import Any

from ..ndarray import NDArray

__all__ = ["ElementWiseSum", "Embedding", "FullyConnected", "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput", "_contrib_round_ste", "_contrib_sign_ste", "abs", "adagrad_update", "adam_update", "add_n", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctanh", "broadcast_add", "broadcast_div", "broadcast_minus", "broadcast_mul", "broadcast_plus", "broadcast_sub", "cast_storage", "cbrt", "ceil", "clip", "concat", "cos", "cosh", "degrees", "dot", "elemwise_add", "elemwise_div", "elemwise_mul", "elemwise_sub", "exp", "expm1", "fix", "floor", "ftrl_update", "gamma", "gammaln", "log", "log10", "log1p", "log2", "make_loss", "mean", "negative", "norm", "radians", "relu", "retain", "rint", "round", "rsqrt", "sgd_mom_update", "sgd_update", "sigmoid", "sign", "sin", "sinh", "slice", "sqrt", "square", "stop_gradient", "sum", "tan", "tanh", "trunc", "where", "zeros_like"]

def ElementWiseSum(*data: NDArray, out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum of any number of arrays."
def Embedding(data: NDArray | None = ..., weight: NDArray | None = ..., input_dim: Any = ..., output_dim: Any = ..., dtype: Any = ..., sparse_grad: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def FullyConnected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., num_hidden: Any = ..., no_bias: Any = ..., flatten: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def LinearRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself, with the gradient of half the squared error."
def LogisticRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sigmoid of `data`, with the gradient of the binary cross-entropy."
def MAERegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`data` itself, with the gradient of the absolute error. An exact hit counts as too low."
def _contrib_round_ste(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`round`, with the gradient passed straight through."
def _contrib_sign_ste(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`sign`, with the gradient passed straight through."
def abs(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The absolute value."
def adagrad_update(weight: NDArray | None = ..., grad: NDArray | None = ..., history: NDArray | None = ..., lr: Any = ..., epsilon: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "AdaGrad, with `epsilon` under the root. It takes no weight decay."
def adam_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., lr: Any = ..., beta1: Any = ..., beta2: Any = ..., epsilon: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Adam, with no bias correction of its own. The decay is added before clipping."
add_n = ElementWiseSum
def arccos(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse cosine, in radians."
def arccosh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse hyperbolic cosine."
def arcsin(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse sine, in radians."
def arcsinh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse hyperbolic sine."
def arctan(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse tangent, in radians."
def arctanh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The inverse hyperbolic tangent."
def broadcast_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum."
def broadcast_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The quotient. Between integers it is truncated."
def broadcast_minus(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The difference."
def broadcast_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product."
broadcast_plus = broadcast_add
broadcast_sub = broadcast_minus
def cast_storage(data: NDArray | None = ..., stype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The same values with another storage type. Coming from dense, zeros are not stored."
def cbrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The cube root."
def ceil(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round up."
def clip(data: NDArray | None = ..., a_min: Any = ..., a_max: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Limit the elements to a range. The gradient passes at its ends too."
def concat(*data: NDArray, num_args: Any = ..., dim: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Join arrays along the axis `dim`."
def cos(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The cosine of an angle in radians."
def cosh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The hyperbolic cosine."
def degrees(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Radians as degrees."
def dot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., transpose_a: Any = ..., transpose_b: Any = ..., forward_stype: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end."
def elemwise_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum."
def elemwise_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The quotient. Between integers it is truncated."
def elemwise_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The product."
def elemwise_sub(lhs: NDArray | None = ..., rhs: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The difference."
def exp(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "e to the power of the element."
def expm1(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "exp(x) - 1, accurate near zero."
def fix(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round toward zero."
def floor(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round down."
def ftrl_update(weight: NDArray | None = ..., grad: NDArray | None = ..., z: NDArray | None = ..., n: NDArray | None = ..., lr: Any = ..., lamda1: Any = ..., beta: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."
def gamma(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The gamma function."
def gammaln(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm of the absolute value of the gamma function."
def log(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The natural logarithm."
def log10(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm to base 10."
def log1p(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "log(1 + x), accurate near zero."
def log2(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The logarithm to base 2."
def make_loss(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> Any:
    "A copy that acts as a loss: each element's gradient is 1."
def mean(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The mean over `axis`, or with `exclude` over the other axes."
def negative(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The negation."
def norm(data: NDArray | None = ..., ord: Any = ..., axis: Any = ..., out_dtype: Any = ..., keepdims: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The L1 or L2 norm of the elements along `axis`."
def radians(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Degrees as radians."
def relu(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The element where it is positive, else 0."
def retain(data: NDArray | None = ..., indices: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The rows at `indices`, with zeros in all others."
def rint(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round to the nearest integer; halves go down."
def round(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round to the nearest integer; halves go away from zero."
def rsqrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "One divided by the square root."
def sgd_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Any = ..., momentum: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."
def sgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., lr: Any = ..., wd: Any = ..., rescale_grad: Any = ..., clip_gradient: Any = ..., lazy_update: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."
def sigmoid(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "1 / (1 + exp(-x))."
def sign(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "-1, 0 or 1, by the sign."
def sin(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sine of an angle in radians."
def sinh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The hyperbolic sine."
def slice(data: NDArray | None = ..., begin: Any = ..., end: Any = ..., step: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Slice the leading axes as Python does. None leaves a bound open."
def sqrt(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The square root."
def square(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The square."
def stop_gradient(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "A copy, through which no gradient flows."
def sum(data: NDArray | None = ..., axis: Any = ..., keepdims: Any = ..., exclude: Any = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The sum over `axis`, or with `exclude` over the other axes."
def tan(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The tangent of an angle in radians."
def tanh(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "The hyperbolic tangent."
def trunc(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Round toward zero."
def where(condition: NDArray | None = ..., x: NDArray | None = ..., y: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."
def zeros_like(data: NDArray | None = ..., out: Any = ..., name: str | None = ..., **kwargs: Any) -> NDArray:
    "Zeros with the shape and dtype of `data`."
