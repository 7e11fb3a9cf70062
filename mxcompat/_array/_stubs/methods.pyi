# Generated from the operator registry by `make generate`.
from collections.abc import Sequence
from typing import Any, Literal
from mxcompat._array.ndarray import NDArray
from mxcompat._core.annotations import DTypeLike, Flag, Integer, Number, ShapeLike, SliceBounds

class OperatorMethods:
    def abs(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The absolute value."
    def arccos(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The inverse cosine, in radians."
    def arccosh(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The inverse hyperbolic cosine."
    def arcsin(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The inverse sine, in radians."
    def arcsinh(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The inverse hyperbolic sine."
    def arctan(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The inverse tangent, in radians."
    def arctanh(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The inverse hyperbolic tangent."
    def argmax(self, axis: Integer | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The position of the first largest element, in the dtype of `data`."
    def argmax_channel(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "`argmax` along axis 1."
    def argmin(self, axis: Integer | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The position of the first smallest element, in the dtype of `data`."
    def argsort(self, axis: Integer | None = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The positions from which `sort` takes its elements."
    def broadcast_axes(self, axis: ShapeLike | None = ..., size: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Stretch each of `axis` from 1 to the matching `size`."
    def cbrt(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The cube root."
    def ceil(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Round up."
    def clip(self, a_min: Number = ..., a_max: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Limit the elements to a range. The gradient passes at its ends too."
    def cos(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The cosine of an angle in radians."
    def cosh(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The hyperbolic cosine."
    def degrees(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Radians as degrees."
    def depth_to_space(self, block_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Spread channels over square blocks. The position in the block varies slowest."
    def diag(self, k: Integer = ..., axis1: Integer = ..., axis2: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Diagonal `k` of two axes, as a new last axis; or the matrix with a vector as diagonal."
    def exp(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "e to the power of the element."
    def expm1(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "exp(x) - 1, accurate near zero."
    def fix(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Round toward zero."
    def flip(self, axis: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Reverse the order of the elements along each of `axis`."
    def floor(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Round down."
    def log(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The natural logarithm."
    def log10(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The logarithm to base 10."
    def log1p(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "log(1 + x), accurate near zero."
    def log2(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The logarithm to base 2."
    def log_softmax(self, axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The logarithm of `softmax`, without its underflow."
    def max(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The largest element over `axis`. Ties each get the whole gradient."
    def mean(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The mean over `axis`, or with `exclude` over the other axes."
    def min(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The smallest element over `axis`. Ties each get the whole gradient."
    def nanprod(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The product, with NaN taken as 1."
    def nansum(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The sum, with NaN taken as 0."
    def norm(self, ord: Integer = ..., axis: ShapeLike | None = ..., out_dtype: DTypeLike | None = ..., keepdims: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The L1 or L2 norm of the elements along `axis`."
    def one_hot(self, depth: Integer = ..., on_value: Number = ..., off_value: Number = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "A new last axis that holds `on_value` at each index. One out of range marks nothing."
    def ones_like(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Ones with the shape and dtype of `data`."
    def pad(self, mode: Literal["constant", "edge", "reflect"] | str = ..., pad_width: ShapeLike | None = ..., constant_value: Number = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Pad the spatial axes. `pad_width` holds the widths before and after each axis in turn."
    def pick(self, index: NDArray | None = ..., axis: Integer | None = ..., keepdims: Flag = ..., mode: Literal["clip", "wrap"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "One element along `axis` for each position on the other axes."
    def prod(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The product over `axis`, or with `exclude` over the other axes."
    def radians(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Degrees as radians."
    def rcbrt(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "One divided by the cube root."
    def reciprocal(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "One divided by the element."
    def relu(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The element where it is positive, else 0."
    def repeat(self, repeats: Integer = ..., axis: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Repeat each element along `axis`, or in the flattened array."
    def reshape_like(self, rhs: NDArray | None = ..., lhs_begin: Integer | None = ..., lhs_end: Integer | None = ..., rhs_begin: Integer | None = ..., rhs_end: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Reshape a range of the axes of `lhs` to a range of those of `rhs`; by default, all."
    def rint(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Round to the nearest integer; halves go down."
    def round(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Round to the nearest integer; halves go away from zero."
    def rsqrt(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "One divided by the square root."
    def shape_array(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The shape of `data`, as a vector."
    def sigmoid(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "1 / (1 + exp(-x))."
    def sign(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "-1, 0 or 1, by the sign."
    def sin(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The sine of an angle in radians."
    def sinh(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The hyperbolic sine."
    def size_array(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The number of elements in `data`."
    def slice(self, begin: SliceBounds = ..., end: SliceBounds = ..., step: SliceBounds = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Slice the leading axes as Python does. None leaves a bound open."
    def slice_axis(self, axis: Integer = ..., begin: Integer = ..., end: Integer | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The part of `axis` from `begin` up to `end`."
    def slice_like(self, shape_like: NDArray | None = ..., axes: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The leading part of `data` that has the sizes of `shape_like` along `axes`, or along all."
    def softmax(self, length: NDArray | None = ..., axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "`exp(data / temperature)`, scaled to add up to 1 along `axis`."
    def softmin(self, axis: Integer = ..., temperature: Number | None = ..., dtype: DTypeLike | None = ..., use_length: Flag | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "`softmax` of `-data`."
    def sort(self, axis: Integer | None = ..., is_ascend: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The elements in order along `axis`, or in the flattened array."
    def space_to_depth(self, block_size: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Gather square blocks into channels: the inverse of `depth_to_space`."
    def split(self, num_outputs: Integer = ..., axis: Integer = ..., squeeze_axis: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> list[NDArray] | Any:
        "Cut `axis` into equal pieces. `squeeze_axis` removes it from pieces of size 1."
    def sqrt(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The square root."
    def square(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The square."
    def sum(self, axis: ShapeLike | None = ..., keepdims: Flag = ..., exclude: Flag = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The sum over `axis`, or with `exclude` over the other axes."
    def swapaxes(self, dim1: Integer = ..., dim2: Integer = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Exchange two axes."
    def take(self, indices: NDArray | None = ..., axis: Integer = ..., mode: Literal["clip", "raise", "wrap"] | str = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The slices of `a` at `indices` along `axis`. `mode` deals with those out of range."
    def tan(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The tangent of an angle in radians."
    def tanh(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "The hyperbolic tangent."
    def tile(self, reps: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Repeat the whole array. `reps` is matched with the last axes."
    def topk(self, axis: Integer | None = ..., k: Integer = ..., ret_typ: Literal["both", "indices", "mask", "value"] | str = ..., is_ascend: Flag = ..., dtype: DTypeLike = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray | Any:
        "The `k` largest elements along `axis`, their positions, both, or a mask of them."
    def transpose(self, axes: ShapeLike | None = ..., *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Put the axes in the order `axes`, or reverse their order."
    def trunc(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Round toward zero."
    def zeros_like(self, *, out: NDArray | Sequence[NDArray] | None = ..., name: str | None = ...) -> NDArray:
        "Zeros with the shape and dtype of `data`."
