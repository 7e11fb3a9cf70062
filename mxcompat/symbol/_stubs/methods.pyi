# Generated from the operator registry by `make generate`.
from typing import Literal
from typing_extensions import Unpack
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, ShapeLike, SliceBounds
from mxcompat.symbol._stubs import NodeAttributes
from mxcompat.symbol.core import Symbol

class OperatorMethods:
    def abs(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The absolute value."
    def arccos(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The inverse cosine, in radians."
    def arccosh(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The inverse hyperbolic cosine."
    def arcsin(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The inverse sine, in radians."
    def arcsinh(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The inverse hyperbolic sine."
    def arctan(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The inverse tangent, in radians."
    def arctanh(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The inverse hyperbolic tangent."
    def argmax(self, axis: Integer | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The position of the first largest element, in the dtype of `data`."
    def argmax_channel(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "`argmax` along axis 1."
    def argmin(self, axis: Integer | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The position of the first smallest element, in the dtype of `data`."
    def argsort(self, axis: Integer | None = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The positions from which `sort` takes its elements."
    def broadcast_axes(self, axis: ShapeLike | None = ..., size: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Stretch each of `axis` from 1 to the matching `size`."
    def cbrt(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The cube root."
    def ceil(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Round up."
    def clip(self, a_min: Number = ..., a_max: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Limit the elements to a range. The gradient passes at its ends too."
    def cos(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The cosine of an angle in radians."
    def cosh(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The hyperbolic cosine."
    def degrees(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Radians as degrees."
    def depth_to_space(self, block_size: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Spread channels over square blocks. The position in the block varies slowest."
    def diag(self, k: Integer = ..., axis1: Integer = ..., axis2: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Diagonal `k` of two axes, as a new last axis; or the matrix with a vector as diagonal."
    def exp(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "e to the power of the element."
    def expm1(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "exp(x) - 1, accurate near zero."
    def fix(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Round toward zero."
    def flip(self, axis: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Reverse the order of the elements along each of `axis`."
    def floor(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Round down."
    def log(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The natural logarithm."
    def log10(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The logarithm to base 10."
    def log1p(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "log(1 + x), accurate near zero."
    def log2(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The logarithm to base 2."
    def log_softmax(self, axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The logarithm of `softmax`, without its underflow."
    def max(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The largest element over `axis`. Ties each get the whole gradient."
    def mean(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The mean over `axis`, or with `exclude` over the other axes."
    def min(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The smallest element over `axis`. Ties each get the whole gradient."
    def nanprod(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The product, with NaN taken as 1."
    def nansum(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The sum, with NaN taken as 0."
    def norm(self, ord: Integer = ..., axis: ShapeLike | None = ..., out_dtype: DTypeLike | None = ..., keepdims: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The L1 or L2 norm of the elements along `axis`."
    def one_hot(self, depth: Integer = ..., on_value: Number = ..., off_value: Number = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "A new last axis that holds `on_value` at each index. One out of range marks nothing."
    def ones_like(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Ones with the shape and dtype of `data`."
    def pad(self, mode: Literal["constant", "edge", "reflect"] | str = ..., pad_width: ShapeLike | None = ..., constant_value: Number = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Pad the spatial axes. `pad_width` holds the widths before and after each axis in turn."
    def pick(self, index: Symbol | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., mode: Literal["clip", "wrap"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "One element along `axis` for each position on the other axes."
    def prod(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The product over `axis`, or with `exclude` over the other axes."
    def radians(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Degrees as radians."
    def rcbrt(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "One divided by the cube root."
    def reciprocal(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "One divided by the element."
    def relu(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The element where it is positive, else 0."
    def repeat(self, repeats: Integer = ..., axis: Integer | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Repeat each element along `axis`, or in the flattened array."
    def reshape_like(self, rhs: Symbol | None = ..., lhs_begin: Integer | None = ..., lhs_end: Integer | None = ..., rhs_begin: Integer | None = ..., rhs_end: Integer | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."
    def rint(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Round to the nearest integer; halves go down."
    def round(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Round to the nearest integer; halves go away from zero."
    def rsqrt(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "One divided by the square root."
    def shape_array(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The shape of `data`, as a vector."
    def sigmoid(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "1 / (1 + exp(-x))."
    def sign(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "-1, 0 or 1, by the sign."
    def sin(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The sine of an angle in radians."
    def sinh(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The hyperbolic sine."
    def size_array(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The number of elements in `data`."
    def slice(self, begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Slice the leading axes as Python does. None leaves a bound open."
    def slice_axis(self, axis: Integer = ..., begin: Integer = ..., end: Integer | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The part of `axis` from `begin` up to `end`."
    def slice_like(self, shape_like: Symbol | None = ..., axes: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The leading part of `data` that has the sizes of `shape_like` along `axes`, or along all."
    def softmax(self, length: Symbol | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "`exp(data / temperature)`, scaled to add up to 1 along `axis`."
    def softmin(self, axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "`softmax` of `-data`."
    def sort(self, axis: Integer | None = ..., is_ascend: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The elements in order along `axis`, or in the flattened array."
    def space_to_depth(self, block_size: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Gather square blocks into channels: the inverse of `depth_to_space`."
    def split(self, num_outputs: Integer = ..., axis: Integer = ..., squeeze_axis: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Cut `axis` into equal pieces. `squeeze_axis` removes it from pieces of size 1."
    def sqrt(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The square root."
    def square(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The square."
    def sum(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The sum over `axis`, or with `exclude` over the other axes."
    def swapaxes(self, dim1: Integer = ..., dim2: Integer = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Exchange two axes."
    def take(self, indices: Symbol | None = ..., axis: Integer = ..., mode: Literal["clip", "raise", "wrap"] | str = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The slices of `a` at `indices` along `axis`. `mode` deals with those out of range."
    def tan(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The tangent of an angle in radians."
    def tanh(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The hyperbolic tangent."
    def tile(self, reps: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Repeat the whole array. `reps` is matched with the last axes."
    def topk(self, axis: Integer | None = ..., k: Integer = ..., ret_typ: Literal["both", "indices", "mask", "value"] | str = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "The `k` largest elements along `axis`, their positions, both, or a mask of them."
    def transpose(self, axes: ShapeLike | None = ..., *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Put the axes in the order `axes`, or reverse their order."
    def trunc(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Round toward zero."
    def zeros_like(self, *, name: str | None = ..., attr: dict[str, str] | None = ..., out: None = ..., **kwargs: Unpack[NodeAttributes]) -> Symbol:
        "Zeros with the shape and dtype of `data`."
