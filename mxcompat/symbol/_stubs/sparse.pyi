# Generated from the operator registry by `make generate`.
from typing import Any, Literal
from typing_extensions import Unpack
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, ShapeLike, SliceBounds
from mxcompat.symbol._stubs import NodeAttributes
from mxcompat.symbol.core import Symbol

__all__ = ["ElementWiseSum", "Embedding", "FullyConnected", "LinearRegressionOutput", "LogisticRegressionOutput", "MAERegressionOutput", "_contrib_round_ste", "_contrib_sign_ste", "abs", "adagrad_update", "adam_update", "add_n", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctanh", "broadcast_add", "broadcast_div", "broadcast_minus", "broadcast_mul", "broadcast_plus", "broadcast_sub", "cast_storage", "cbrt", "ceil", "clip", "concat", "cos", "cosh", "degrees", "dot", "elemwise_add", "elemwise_div", "elemwise_mul", "elemwise_sub", "exp", "expm1", "fix", "floor", "ftrl_update", "gamma", "gammaln", "log", "log10", "log1p", "log2", "make_loss", "mean", "negative", "norm", "radians", "relu", "retain", "rint", "round", "rsqrt", "sgd_mom_update", "sgd_update", "sigmoid", "sign", "sin", "sinh", "slice", "sqrt", "square", "stop_gradient", "sum", "tan", "tanh", "trunc", "where", "zeros_like"]

def ElementWiseSum(*data: Symbol, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "The sum of any number of arrays."
def Embedding(data: Symbol | None = ..., weight: Symbol | None = ..., input_dim: Integer = ..., output_dim: Integer = ..., dtype: DTypeLike = ..., sparse_grad: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The rows of `weight` that `data` names. An index out of range takes the nearest row."
def FullyConnected(data: Symbol | None = ..., weight: Symbol | None = ..., bias: Symbol | None = ..., num_hidden: Integer = ..., no_bias: Flag = ..., flatten: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."
def LinearRegressionOutput(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself, with the gradient of half the squared error."
def LogisticRegressionOutput(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sigmoid of `data`, with the gradient of the binary cross-entropy."
def MAERegressionOutput(data: Symbol | None = ..., label: Symbol | None = ..., grad_scale: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`data` itself, with the gradient of the absolute error. An exact hit counts as too low."
def _contrib_round_ste(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`round`, with the gradient passed straight through."
def _contrib_sign_ste(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`sign`, with the gradient passed straight through."
def abs(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The absolute value."
def adagrad_update(weight: Symbol | None = ..., grad: Symbol | None = ..., history: Symbol | None = ..., lr: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "AdaGrad, with `epsilon` under the root. It takes no weight decay."
def adam_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mean: Symbol | None = ..., var: Symbol | None = ..., lr: Number = ..., beta1: Number = ..., beta2: Number = ..., epsilon: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Adam, with no bias correction of its own. The decay is added before clipping."
add_n = ElementWiseSum
def arccos(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse cosine, in radians."
def arccosh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse hyperbolic cosine."
def arcsin(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse sine, in radians."
def arcsinh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse hyperbolic sine."
def arctan(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse tangent, in radians."
def arctanh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The inverse hyperbolic tangent."
def broadcast_add(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum."
def broadcast_div(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The quotient. Between integers it is truncated."
def broadcast_minus(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The difference."
def broadcast_mul(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product."
broadcast_plus = broadcast_add
broadcast_sub = broadcast_minus
def cast_storage(data: Symbol | None = ..., stype: Literal["csr", "default", "row_sparse"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The same values with another storage type. Coming from dense, zeros are not stored."
def cbrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The cube root."
def ceil(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round up."
def clip(data: Symbol | None = ..., a_min: Number = ..., a_max: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Limit the elements to a range. The gradient passes at its ends too."
def concat(*data: Symbol, num_args: Integer = ..., dim: Integer = ..., name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Any) -> Symbol:
    "Join arrays along the axis `dim`."
def cos(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The cosine of an angle in radians."
def cosh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The hyperbolic cosine."
def degrees(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Radians as degrees."
def dot(lhs: Symbol | None = ..., rhs: Symbol | None = ..., transpose_a: Flag = ..., transpose_b: Flag = ..., forward_stype: Literal["csr", "default", "row_sparse"] | str | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Contract the last axis of `lhs` with the first of `rhs`; transposing takes the other end."
def elemwise_add(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum."
def elemwise_div(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The quotient. Between integers it is truncated."
def elemwise_mul(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The product."
def elemwise_sub(lhs: Symbol | None = ..., rhs: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The difference."
def exp(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "e to the power of the element."
def expm1(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "exp(x) - 1, accurate near zero."
def fix(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round toward zero."
def floor(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round down."
def ftrl_update(weight: Symbol | None = ..., grad: Symbol | None = ..., z: Symbol | None = ..., n: Symbol | None = ..., lr: Number = ..., lamda1: Number = ..., beta: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."
def gamma(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The gamma function."
def gammaln(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm of the absolute value of the gamma function."
def log(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The natural logarithm."
def log10(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm to base 10."
def log1p(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "log(1 + x), accurate near zero."
def log2(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The logarithm to base 2."
def make_loss(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A copy that acts as a loss: each element's gradient is 1."
def mean(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The mean over `axis`, or with `exclude` over the other axes."
def negative(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The negation."
def norm(data: Symbol | None = ..., ord: Integer = ..., axis: ShapeLike | None = ..., out_dtype: DTypeLike | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The L1 or L2 norm of the elements along `axis`."
def radians(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Degrees as radians."
def relu(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The element where it is positive, else 0."
def retain(data: Symbol | None = ..., indices: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The rows at `indices`, with zeros in all others."
def rint(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round to the nearest integer; halves go down."
def round(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round to the nearest integer; halves go away from zero."
def rsqrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "One divided by the square root."
def sgd_mom_update(weight: Symbol | None = ..., grad: Symbol | None = ..., mom: Symbol | None = ..., lr: Number = ..., momentum: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."
def sgd_update(weight: Symbol | None = ..., grad: Symbol | None = ..., lr: Number = ..., wd: Number = ..., rescale_grad: Number = ..., clip_gradient: Number = ..., lazy_update: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."
def sigmoid(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "1 / (1 + exp(-x))."
def sign(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "-1, 0 or 1, by the sign."
def sin(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sine of an angle in radians."
def sinh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The hyperbolic sine."
def slice(data: Symbol | None = ..., begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Slice the leading axes as Python does. None leaves a bound open."
def sqrt(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The square root."
def square(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The square."
def stop_gradient(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "A copy, through which no gradient flows."
def sum(data: Symbol | None = ..., axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The sum over `axis`, or with `exclude` over the other axes."
def tan(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The tangent of an angle in radians."
def tanh(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "The hyperbolic tangent."
def trunc(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Round toward zero."
def where(condition: Symbol | None = ..., x: Symbol | None = ..., y: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "`x` where `condition` is non-zero, else `y`. A vector chooses between whole rows."
def zeros_like(data: Symbol | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
    "Zeros with the shape and dtype of `data`."
