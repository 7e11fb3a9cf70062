# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from typing import Any, Literal
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, ShapeLike, SliceBounds

__all__ = ["ElementWiseSum", "Embedding", "FullyConnected", "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput", "_contrib_round_ste", "_contrib_sign_ste", "abs", "adagrad_update", "adam_update", "add_n", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctanh", "broadcast_add", "broadcast_div", "broadcast_minus", "broadcast_mul", "broadcast_plus", "broadcast_sub", "cast_storage", "cbrt", "ceil", "clip", "concat", "cos", "cosh", "degrees", "dot", "elemwise_add", "elemwise_div", "elemwise_mul", "elemwise_sub", "exp", "expm1", "fix", "floor", "ftrl_update", "gamma", "gammaln", "log", "log10", "log1p", "log2", "make_loss", "mean", "negative", "norm", "radians", "relu", "retain", "rint", "round", "rsqrt", "sgd_mom_update", "sgd_update", "sigmoid", "sign", "sin", "sinh", "slice", "sqrt", "square", "stop_gradient", "sum", "tan", "tanh", "trunc", "where", "zeros_like"]

def ElementWiseSum(*data: NDArray, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The sum of any number of arrays."
def Embedding(data: NDArray | None = ..., weight: NDArray | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def FullyConnected(data: NDArray | None = ..., weight: NDArray | None = ..., bias: NDArray | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def LinearRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`data` itself, with the gradient of half the squared error."
def LogisticRegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The sigmoid of `data`, with the gradient of the binary cross-entropy."
def MAERegressionOutput(data: NDArray | None = ..., label: NDArray | None = ..., grad_scale: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`data` itself, with the gradient of the absolute error. An exact hit counts as too low."
def _contrib_round_ste(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`round`, with the gradient passed straight through."
def _contrib_sign_ste(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`sign`, with the gradient passed straight through."
def abs(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The absolute value."
def adagrad_update(weight: NDArray | None = ..., grad: NDArray | None = ..., history: NDArray | None = ..., lr: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "AdaGrad, with `epsilon` under the root. It takes no weight decay."
def adam_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mean: NDArray | None = ..., var: NDArray | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Adam, with no bias correction of its own. The decay is added before clipping."
add_n = ElementWiseSum
def arccos(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The inverse cosine, in radians."
def arccosh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The inverse hyperbolic cosine."
def arcsin(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The inverse sine, in radians."
def arcsinh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The inverse hyperbolic sine."
def arctan(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The inverse tangent, in radians."
def arctanh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The inverse hyperbolic tangent."
def broadcast_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The sum."
def broadcast_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The quotient. Between integers it is truncated."
def broadcast_minus(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The difference."
def broadcast_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The product."
broadcast_plus = broadcast_add
broadcast_sub = broadcast_minus
def cast_storage(data: NDArray | None = ..., stype: Literal["csr", "default", "row_sparse"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The same values with another storage type. Coming from dense, zeros are not stored."
def cbrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The cube root."
def ceil(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Round up."
def clip(data: NDArray | None = ..., a_min: Number = ..., a_max: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Limit the elements to a range. The gradient passes at its ends too."
def concat(*data: NDArray, num_args: Integer = ..., dim: Integer = ..., out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Join arrays along the axis `dim`."
def cos(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The cosine of an angle in radians."
def cosh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The hyperbolic cosine."
def degrees(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Radians as degrees."
def dot(lhs: NDArray | None = ..., rhs: NDArray | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end."
def elemwise_add(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The sum."
def elemwise_div(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The quotient. Between integers it is truncated."
def elemwise_mul(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The product."
def elemwise_sub(lhs: NDArray | None = ..., rhs: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The difference."
def exp(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "e to the power of the element."
def expm1(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "exp(x) - 1, accurate near zero."
def fix(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Round toward zero."
def floor(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Round down."
def ftrl_update(weight: NDArray | None = ..., grad: NDArray | None = ..., z: NDArray | None = ..., n: NDArray | None = ..., lr: Number = ..., lamda1: Number = ..., beta: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."
def gamma(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The gamma function."
def gammaln(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The logarithm of the absolute value of the gamma function."
def log(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The natural logarithm."
def log10(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The logarithm to base 10."
def log1p(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "log(1 + x), accurate near zero."
def log2(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The logarithm to base 2."
def make_loss(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "A copy that acts as a loss: each element's gradient is 1."
def mean(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The mean over `axis`, or with `exclude` over the other axes."
def negative(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The negation."
def norm(data: NDArray | None = ..., ord: Integer = ..., axis: ShapeLike | None = ..., out_dtype: DTypeLike | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The L1 or L2 norm of the elements along `axis`."
def radians(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Degrees as radians."
def relu(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The element where it is positive, else 0."
def retain(data: NDArray | None = ..., indices: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The rows at `indices`, with zeros in all others."
def rint(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Round to the nearest integer; halves go down."
def round(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Round to the nearest integer; halves go away from zero."
def rsqrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "One divided by the square root."
def sgd_mom_update(weight: NDArray | None = ..., grad: NDArray | None = ..., mom: NDArray | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."
def sgd_update(weight: NDArray | None = ..., grad: NDArray | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."
def sigmoid(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "1 / (1 + exp(-x))."
def sign(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "-1, 0 or 1, by the sign."
def sin(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The sine of an angle in radians."
def sinh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The hyperbolic sine."
def slice(data: NDArray | None = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Slice the leading axes as Python does. None leaves a bound open."
def sqrt(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The square root."
def square(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The square."
def stop_gradient(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "A copy, through which no gradient flows."
def sum(data: NDArray | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The sum over `axis`, or with `exclude` over the other axes."
def tan(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The tangent of an angle in radians."
def tanh(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "The hyperbolic tangent."
def trunc(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Round toward zero."
def where(condition: NDArray | None = ..., x: NDArray | None = ..., y: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."
def zeros_like(data: NDArray | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> Any:
    "Zeros with the shape and dtype of `data`."
