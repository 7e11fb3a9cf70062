# Generated from the operator registry by `make generate`.
from collections.abc import Iterable
from typing import Any
from mxcompat._core.annotations import DTypeLike, ShapeLike
from mxcompat._core.context import Context
from mxcompat._array.numpy.array import ArrayLike, ndarray
from mxcompat._array.numpy.functions._common import Axes

__all__ = ["abs", "absolute", "add", "all", "amax", "amin", "any", "append", "arange", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctan2", "arctanh", "argmax", "argmin", "argsort", "around", "array_split", "atleast_1d", "atleast_2d", "atleast_3d", "average", "bincount", "bitwise_and", "bitwise_not", "bitwise_or", "bitwise_xor", "blackman", "broadcast_arrays", "broadcast_to", "cbrt", "ceil", "clip", "column_stack", "concatenate", "copy", "copysign", "cos", "cosh", "cumsum", "deg2rad", "degrees", "delete", "diag", "diag_indices_from", "diagflat", "diagonal", "diff", "divide", "dot", "dsplit", "dstack", "ediff1d", "einsum", "empty_like", "equal", "exp", "expand_dims", "expm1", "eye", "fabs", "fix", "flip", "fliplr", "flipud", "floor", "full", "full_like", "greater", "greater_equal", "hamming", "hanning", "histogram", "hsplit", "hstack", "hypot", "identity", "indices", "inner", "insert", "invert", "isfinite", "isinf", "isnan", "isneginf", "isposinf", "lcm", "ldexp", "less", "less_equal", "linspace", "log", "log10", "log1p", "log2", "logical_not", "logspace", "matmul", "max", "maximum", "may_share_memory", "mean", "meshgrid", "min", "minimum", "mod", "moveaxis", "multiply", "nan_to_num", "negative", "nonzero", "not_equal", "ones", "ones_like", "outer", "pad", "percentile", "polyval", "power", "prod", "product", "quantile", "rad2deg", "radians", "ravel", "reciprocal", "remainder", "repeat", "reshape", "resize", "rint", "roll", "rot90", "round", "round_", "row_stack", "shape", "shares_memory", "sign", "sin", "sinh", "sometrue", "sort", "split", "sqrt", "square", "squeeze", "stack", "std", "subtract", "sum", "swapaxes", "take", "tan", "tanh", "tensordot", "tile", "trace", "transpose", "tril", "true_divide", "trunc", "unique", "unravel_index", "var", "vdot", "vsplit", "vstack", "where", "zeros", "zeros_like"]

def abs(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The absolute value."
def absolute(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The absolute value."
def add(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The sum. Between booleans it is their logical or."
def all(a: ArrayLike, axis: Axes = ..., keepdims: bool = ..., out: ndarray | None = ...) -> ndarray:
    "Whether no element over `axis` is 0."
def amax(a: ArrayLike, axis: Axes = ..., keepdims: bool = ..., out: ndarray | None = ...) -> ndarray:
    "The largest element over `axis`."
def amin(a: ArrayLike, axis: Axes = ..., keepdims: bool = ..., out: ndarray | None = ...) -> ndarray:
    "The smallest element over `axis`."
def any(a: ArrayLike, axis: Axes = ..., keepdims: bool = ..., out: ndarray | None = ...) -> ndarray:
    "Whether any element over `axis` is not 0."
def append(arr: ArrayLike, values: ArrayLike, axis: int | None = ...) -> ndarray:
    "`arr` followed by `values`, along `axis` or flattened."
def arange(start: float, stop: float | None = ..., step: float | None = ..., dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "Values from `start` up to `stop`. A lone `start` is the stop."
def arccos(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The inverse cosine, in radians."
def arccosh(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The inverse hyperbolic cosine."
def arcsin(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The inverse sine, in radians."
def arcsinh(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The inverse hyperbolic sine."
def arctan(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The inverse tangent, in radians."
def arctan2(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The angle of the point (`x2`, `x1`), in radians."
def arctanh(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The inverse hyperbolic tangent."
def argmax(a: ArrayLike, axis: int | None = ..., out: ndarray | None = ...) -> ndarray:
    "The position of the first largest element along `axis`, or in the flattened array."
def argmin(a: ArrayLike, axis: int | None = ..., out: ndarray | None = ...) -> ndarray:
    "The position of the first smallest element along `axis`, or in the flattened array."
def argsort(a: ArrayLike, axis: int | None = ..., kind: str | None = ..., order: str | None = ...) -> ndarray:
    "The positions from which `sort` takes its elements."
def around(x: ArrayLike, decimals: int = ..., out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Round to `decimals` places; halves go to the even neighbour."
def array_split(ary: ArrayLike, indices_or_sections: ShapeLike, axis: int = ...) -> list[ndarray]:
    "Cut `axis` at some positions, or into a number of nearly equal pieces."
def atleast_1d(*arys: ArrayLike) -> ndarray:
    "Each array with at least one axis."
def atleast_2d(*arys: ArrayLike) -> ndarray:
    "Each array with at least two axes. A vector becomes a row."
def atleast_3d(*arys: ArrayLike) -> ndarray:
    "Each array with at least three axes. A matrix gets a last axis."
def average(a: ArrayLike, axis: Axes = ..., weights: ArrayLike | None = ..., returned: bool = ..., out: ndarray | None = ...) -> ndarray:
    "The weighted mean and, if `returned`, the sum of the weights too."
def bincount(x: ArrayLike, weights: ArrayLike | None = ..., minlength: int = ...) -> ndarray:
    "How often each number from 0 up occurs in `x`, or the sum of its `weights`."
def bitwise_and(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The bits that are set in both."
def bitwise_not(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Every bit flipped."
def bitwise_or(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The bits that are set in either."
def bitwise_xor(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The bits that are set in exactly one."
def blackman(M: int, dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "The Blackman window of `M` points."
def broadcast_arrays(*args: ArrayLike) -> list[ndarray]:
    "The arrays, stretched to one shape."
def broadcast_to(array: ArrayLike, shape: ShapeLike) -> ndarray:
    "Stretch an array or a number to `shape`, in which -2 keeps a size."
def cbrt(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The cube root."
def ceil(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Round up."
def clip(a: ArrayLike, a_min: float | None, a_max: float | None, out: ndarray | None = ...) -> ndarray:
    "Limit the elements to a range, one end of which may be None."
def column_stack(tup: Iterable[ArrayLike]) -> ndarray:
    "Join arrays along the second axis. Vectors are columns."
def concatenate(seq: Iterable[ArrayLike], axis: int | None = ..., out: ndarray | None = ...) -> ndarray:
    "Join arrays along `axis`, or flattened."
def copy(a: ArrayLike, out: ndarray | None = ...) -> ndarray:
    "A copy."
def copysign(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The size of `x1` with the sign of `x2`. Both zeros count as positive."
def cos(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The cosine of an angle in radians."
def cosh(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The hyperbolic cosine."
def cumsum(a: ArrayLike, axis: int | None = ..., dtype: DTypeLike = ..., out: ndarray | None = ...) -> ndarray:
    "The running sum along `axis`, or in the flattened array."
def deg2rad(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Degrees as radians."
def degrees(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Radians as degrees."
def delete(arr: ArrayLike, obj: Any, axis: int | None = ...) -> ndarray:
    "`arr` without the positions `obj`. Those in an array may be out of range."
def diag(array: ArrayLike, k: int = ...) -> ndarray:
    "Diagonal `k` of a matrix, or the matrix that has a vector there."
def diag_indices_from(arr: ArrayLike) -> tuple[ndarray, ...]:
    "For each axis, the coordinates of the main diagonal."
def diagflat(array: ArrayLike, k: int = ...) -> ndarray:
    "The matrix that has all the elements of `array` on diagonal `k`."
def diagonal(a: ArrayLike, offset: int = ..., axis1: int = ..., axis2: int = ...) -> ndarray:
    "A diagonal of two axes, as a new last axis."
def diff(a: ArrayLike, n: int = ..., axis: int = ..., prepend: ArrayLike | None = ..., append: ArrayLike | None = ...) -> ndarray:
    "The differences between neighbours along `axis`, taken `n` times."
def divide(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The quotient. Between integers it is float32."
def dot(a: ArrayLike, b: ArrayLike, out: ndarray | None = ...) -> ndarray:
    "The sums of products over the last axis of `a` and the last but one of `b`."
def dsplit(ary: ArrayLike, indices_or_sections: ShapeLike) -> list[ndarray]:
    "`split` along the third axis."
def dstack(arrays: Iterable[ArrayLike]) -> ndarray:
    "Join arrays along the third axis."
def ediff1d(ary: ArrayLike, to_end: ArrayLike | None = ..., to_begin: ArrayLike | None = ...) -> ndarray:
    "The differences between neighbours in the flattened array, between two optional ends."
def einsum(*operands: Any, out: ndarray | None = ..., optimize: Any = ...) -> ndarray:
    "The sums of products that the first operand describes, in Einstein's notation."
def empty_like(prototype: ArrayLike, dtype: DTypeLike = ..., order: str = ..., subok: bool = ..., shape: ShapeLike | None = ...) -> ndarray:
    "An array of the shape of `prototype`, whose values are not to be relied on."
def equal(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether `x1 == x2`."
def exp(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "e to the power of the element."
def expand_dims(a: ArrayLike, axis: int) -> ndarray:
    "Insert an axis of size 1."
def expm1(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "exp(x) - 1, accurate near zero."
def eye(N: int, M: int | None = ..., k: int = ..., dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ...) -> ndarray:
    "An N by M matrix (square by default) with ones on diagonal `k`."
def fabs(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The absolute value."
def fix(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Round toward zero."
def flip(m: ArrayLike, axis: Axes = ..., out: ndarray | None = ...) -> ndarray:
    "Reverse the elements along each of `axis`, or along every axis."
def fliplr(m: ArrayLike) -> ndarray:
    "Reverse the second axis."
def flipud(m: ArrayLike) -> ndarray:
    "Reverse the first axis."
def floor(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Round down."
def full(shape: ShapeLike, fill_value: ArrayLike, dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "An array filled with a number, or with an array that broadcasts to `shape`."
def full_like(a: ArrayLike, fill_value: float, dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "An array of the shape of `a`, and by default of its dtype, filled with a number."
def greater(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether `x1 > x2`."
def greater_equal(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether `x1 >= x2`."
def hamming(M: int, dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "The Hamming window of `M` points."
def hanning(M: int, dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "The Hann window of `M` points."
def histogram(a: ArrayLike, bins: Any = ..., range: tuple[float, float] | None = ..., normed: bool | None = ..., weights: ArrayLike | None = ..., density: bool | None = ...) -> list[ndarray]:
    "The number of elements in each bin, and the edges. `bins` is their number or the edges."
def hsplit(ary: ArrayLike, indices_or_sections: ShapeLike) -> list[ndarray]:
    "`split` along the second axis, or along a vector."
def hstack(arrays: Iterable[ArrayLike]) -> ndarray:
    "Join arrays along the second axis, or vectors end to end."
def hypot(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The square root of the sum of the squares."
def identity(n: int, dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "The identity matrix of side `n`."
def indices(dimensions: ShapeLike, dtype: DTypeLike = ..., ctx: Context | None = ...) -> ndarray:
    "For each axis of a grid, the position of every element along that axis."
def inner(a: ArrayLike, b: ArrayLike) -> ndarray:
    "The sums of products over the last axes."
def insert(arr: ArrayLike, obj: Any, values: ArrayLike, axis: int | None = ...) -> ndarray:
    "`arr` with `values` before the positions `obj`."
def invert(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Every bit flipped."
def isfinite(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether the element is neither infinite nor NaN."
def isinf(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether the element is an infinity."
def isnan(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether the element is NaN."
def isneginf(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether the element is negative infinity."
def isposinf(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether the element is positive infinity."
def lcm(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The least common multiple."
def ldexp(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "`x1 * 2 ** x2`."
def less(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether `x1 < x2`."
def less_equal(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether `x1 <= x2`."
def linspace(start: float, stop: float, num: int = ..., endpoint: bool = ..., retstep: bool = ..., dtype: DTypeLike = ..., axis: int = ..., ctx: Context | None = ...) -> ndarray:
    "`num` evenly spaced values from `start` to `stop`, with their spacing if `retstep`."
def log(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The natural logarithm."
def log10(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The logarithm to base 10."
def log1p(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "log(1 + x), accurate near zero."
def log2(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The logarithm to base 2."
def logical_not(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether the element is 0."
def logspace(start: float, stop: float, num: int = ..., endpoint: bool = ..., base: float = ..., dtype: DTypeLike = ..., axis: int = ..., ctx: Context | None = ...) -> ndarray:
    "`base` to `num` evenly spaced powers from `start` to `stop`."
def matmul(a: ArrayLike, b: ArrayLike, out: ndarray | None = ...) -> ndarray:
    "The matrix product. The axes before the last two broadcast."
max = amax
def maximum(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The larger element. At a tie the whole gradient goes to `x1`."
def may_share_memory(a: ArrayLike, b: ArrayLike, max_work: int | None = ...) -> Any:
    "Whether two arrays overlap in memory. The answer is always exact."
def mean(a: ArrayLike, axis: Axes = ..., dtype: DTypeLike = ..., out: ndarray | None = ..., keepdims: bool = ...) -> ndarray:
    "The mean over `axis`. That of integers is float32."
def meshgrid(*xi: ArrayLike, copy: bool = ..., sparse: bool = ..., indexing: str = ...) -> list[ndarray]:
    "The coordinates of every point in a grid. With `xy`, the first two axes change places."
min = amin
def minimum(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The smaller element. At a tie the whole gradient goes to `x1`."
def mod(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The remainder, with the sign of `x2`; 0 where `x2` is 0."
def moveaxis(a: ArrayLike, source: Axes, destination: Axes) -> ndarray:
    "Move the axes `source` to `destination`. The others keep their order."
def multiply(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The product."
def nan_to_num(x: ArrayLike, copy: bool = ..., nan: float = ..., posinf: float | None = ..., neginf: float | None = ..., **kwargs: Any) -> ndarray:
    "Replace NaN and the infinities, by default with 0 and the dtype's extremes."
def negative(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The negation."
def nonzero(a: ArrayLike) -> tuple[ndarray, ...]:
    "For each axis, the coordinates of the elements that are not 0."
def not_equal(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Whether `x1 != x2`."
def ones(shape: ShapeLike, dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ...) -> ndarray:
    "An array of ones."
def ones_like(a: ArrayLike, dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Ones in the shape of `a`."
def outer(a: ArrayLike, b: ArrayLike) -> ndarray:
    "The matrix of the products of each element of `a` with each of `b`."
def pad(x: ArrayLike, pad_width: Any = ..., mode: str = ..., **kwargs: Any) -> ndarray:
    "Pad each axis by the widths (before, after), or all by one pair or one width."
def percentile(a: ArrayLike, q: ArrayLike, axis: Axes = ..., out: ndarray | None = ..., overwrite_input: bool | None = ..., interpolation: str = ..., keepdims: bool = ...) -> ndarray:
    "The values below which `q` percent of the elements lie. `a` is never overwritten."
def polyval(p: ArrayLike, x: ArrayLike) -> ndarray:
    "The polynomial with the coefficients `p`, highest power first, at each of `x`."
def power(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "`x1` to the power of `x2`."
def prod(a: ArrayLike, axis: Axes = ..., dtype: DTypeLike = ..., out: ndarray | None = ..., keepdims: bool = ...) -> ndarray:
    "The product over `axis`."
product = prod
def quantile(a: ArrayLike, q: ArrayLike, axis: Axes = ..., out: ndarray | None = ..., overwrite_input: bool | None = ..., interpolation: str = ..., keepdims: bool = ...) -> ndarray:
    "`percentile`, with `q` between 0 and 1."
def rad2deg(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Radians as degrees."
def radians(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Degrees as radians."
def ravel(x: ArrayLike, order: str = ...) -> ndarray:
    "The elements as a vector."
def reciprocal(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "One divided by the element."
def remainder(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The remainder, with the sign of `x2`; 0 where `x2` is 0."
def repeat(a: ArrayLike, repeats: int, axis: int | None = ...) -> ndarray:
    "Repeat each element along `axis`, or in the flattened array."
def reshape(a: ArrayLike, newshape: ShapeLike, order: str = ..., out: ndarray | None = ...) -> ndarray:
    "A copy in another shape, in which a -1 is worked out."
def resize(a: ArrayLike, new_shape: ShapeLike) -> ndarray:
    "An array of `new_shape`, filled with the elements of `a` over and over."
def rint(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Round to the nearest integer; halves go down."
def roll(a: ArrayLike, shift: Axes, axis: Axes = ...) -> ndarray:
    "Shift the elements along `axis`, or in the flattened array; those pushed out come round."
def rot90(m: ArrayLike, k: int = ..., axes: Axes = ...) -> ndarray:
    "Turn `k` times by a right angle, from the first of `axes` toward the second."
round = around
round_ = around
def row_stack(arrays: Iterable[ArrayLike], out: ndarray | None = ...) -> ndarray:
    "Join arrays along the first axis. Vectors are rows."
def shape(a: ArrayLike) -> tuple[int, ...]:
    "The sizes of the axes."
shares_memory = may_share_memory
def sign(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "-1, 0 or 1, by the sign."
def sin(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The sine of an angle in radians."
def sinh(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The hyperbolic sine."
sometrue = any
def sort(a: ArrayLike, axis: int | None = ..., kind: str | None = ..., order: str | None = ...) -> ndarray:
    "The elements in order along `axis`, or flattened. Every `kind` is a stable sort."
def split(ary: ArrayLike, indices_or_sections: ShapeLike, axis: int = ...) -> list[ndarray]:
    "Cut `axis` at some positions, or into a number of equal pieces."
def sqrt(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The square root."
def square(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The square."
def squeeze(a: ArrayLike, axis: Axes = ..., out: ndarray | None = ...) -> ndarray:
    "Remove the given axes of size 1, or all of them."
def stack(arrays: Iterable[ArrayLike], axis: int = ..., out: ndarray | None = ...) -> ndarray:
    "Join arrays of one shape along a new axis."
def std(a: ArrayLike, axis: Axes = ..., dtype: DTypeLike = ..., out: ndarray | None = ..., ddof: int = ..., keepdims: bool = ...) -> ndarray:
    "The square root of `var`."
def subtract(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The difference."
def sum(a: ArrayLike, axis: Axes = ..., dtype: DTypeLike = ..., keepdims: bool = ..., initial: float | None = ..., out: ndarray | None = ...) -> ndarray:
    "The sum over `axis`. Booleans are counted."
def swapaxes(a: ArrayLike, axis1: int, axis2: int) -> ndarray:
    "Exchange two axes."
def take(a: ArrayLike, indices: ArrayLike, axis: int | None = ..., mode: str = ..., out: ndarray | None = ...) -> ndarray:
    "The slices of `a` at `indices` along `axis`, or the elements of the flattened array."
def tan(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The tangent of an angle in radians."
def tanh(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The hyperbolic tangent."
def tensordot(a: ArrayLike, b: ArrayLike, axes: Any = ...) -> ndarray:
    "The sums of products over pairs of axes: two lists of them, or how many lie side by side."
def tile(A: ArrayLike, reps: ShapeLike) -> ndarray:
    "Repeat the whole array. `reps` is matched with the last axes."
def trace(a: ArrayLike, offset: int = ..., axis1: int = ..., axis2: int = ..., out: ndarray | None = ...) -> ndarray:
    "The sum along a diagonal of two axes."
def transpose(a: ArrayLike, axes: Axes = ...) -> ndarray:
    "Put the axes in the order `axes`, or reverse their order."
def tril(m: ArrayLike, k: int = ...) -> ndarray:
    "Zero the elements above diagonal `k`."
def true_divide(x1: ArrayLike, x2: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "The quotient. Between integers it is float32."
def trunc(x: ArrayLike, out: ndarray | None = ..., **kwargs: Any) -> ndarray:
    "Round toward zero."
def unique(ar: ArrayLike, return_index: bool = ..., return_inverse: bool = ..., return_counts: bool = ..., axis: int | None = ...) -> ndarray:
    "The distinct elements, or slices along `axis`, in order."
def unravel_index(indices: ArrayLike, shape: ShapeLike, order: str = ...) -> tuple[ndarray, ...]:
    "For each axis of `shape`, the coordinates of positions in the flattened array."
def var(a: ArrayLike, axis: Axes = ..., dtype: DTypeLike = ..., out: ndarray | None = ..., ddof: int = ..., keepdims: bool = ...) -> ndarray:
    "The sum of the squared deviations from the mean, over their number less `ddof`."
def vdot(a: ArrayLike, b: ArrayLike) -> ndarray:
    "The dot product of the flattened arrays."
def vsplit(ary: ArrayLike, indices_or_sections: ShapeLike) -> list[ndarray]:
    "`split` along the first of two or more axes."
vstack = row_stack
def where(condition: ArrayLike, x: ArrayLike | None = ..., y: ArrayLike | None = ...) -> ndarray:
    "`x` where `condition` holds and `y` elsewhere. With neither, it is `nonzero`."
def zeros(shape: ShapeLike, dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ...) -> ndarray:
    "An array of zeros."
def zeros_like(a: ArrayLike, dtype: DTypeLike = ..., order: str = ..., ctx: Context | None = ..., out: ndarray | None = ...) -> ndarray:
    "Zeros in the shape of `a`."
