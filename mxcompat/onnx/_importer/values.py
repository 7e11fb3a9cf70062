"""What the importer knows of each tensor of an ONNX graph, and of the node in hand."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ... import symbol as sym
from ..._core.errors import MXNetError
from ...symbol import Symbol

_DTYPES = "float16", "float32", "float64", "int8", "uint8", "int32", "int64"


class Unsupported(MXNetError, NotImplementedError):
    """The model is valid ONNX, but a Symbol cannot express it."""


def held_as(dtype: np.dtype) -> str:
    """The dtype of the array that holds such a tensor. MXNet's truth values are floats."""
    if dtype.name not in (*_DTYPES, "bool"):
        raise Unsupported(f"MXNet has no dtype for {dtype.name} tensors")
    return "float32" if dtype.name == "bool" else dtype.name


@dataclasses.dataclass(frozen=True)
class FreeSize:
    """A size that is known only at run time. Sizes of one name are equal.

    MXNet takes no shape from an array's values, only from its shape. So the size is kept as the
    length of `ruler`, which counts up from 0.
    """

    name: str
    ruler: Symbol = dataclasses.field(compare=False)

    def __mul__(self, other: Size) -> Size:
        if other == 1:
            return self
        grid = sym.broadcast_add(self.ruler.reshape((-1, 1)), ruler_of(other).reshape((1, -1)))
        return free_size(f"({self}*{other})", grid.reshape((-1,)), 0)

    def __add__(self, other: Size) -> Size:
        if isinstance(other, FreeSize) or other > 0:
            joined = sym.concat(self.ruler, ruler_of(other), dim=0)
        else:
            joined = self.ruler.slice_axis(axis=0, begin=-other, end=None)
        return free_size(f"({self}+{other})", joined, 0)

    def __floordiv__(self, divisor: int) -> Size:
        whole_groups = self.ruler.slice(begin=(divisor - 1,), end=(None,), step=(divisor,))
        return free_size(f"({self}/{divisor})", whole_groups, 0)

    __rmul__, __radd__ = __mul__, __add__

    def __str__(self) -> str:
        return self.name


Size = int | FreeSize


def free_size(name: str, array: Symbol, axis: int) -> FreeSize:
    """The size of `array` along `axis`."""
    return FreeSize(name, sym.contrib.arange_like(array.astype("float32"), axis=axis))


def ruler_of(size: Size) -> Symbol:
    """A float32 vector that counts from 0 to just below `size`."""
    return size.ruler if isinstance(size, FreeSize) else sym.arange(0, size)


def zeros_of(sizes: Sequence[Size], dtype: str) -> Symbol:
    """Zeros of a shape that may have free sizes."""
    zeros = sym.zeros([1 if isinstance(x, FreeSize) else x for x in sizes] or [1], dtype=dtype)
    for axis, size in enumerate(sizes):
        if isinstance(size, FreeSize):
            zeros = sym.broadcast_like(zeros, size.ruler, lhs_axes=(axis,), rhs_axes=(0,))
    return zeros


@dataclasses.dataclass
class Value:
    """A tensor. One without axes is held in an array of shape (1,)."""

    make: Callable[[], Symbol]
    dtype: np.dtype
    #: A free size is given by its name. None if even the number of axes is unknown.
    shape: Sequence[int | str] | None
    #: The elements, if they are known before the model runs. A `FreeSize` may be among them.
    constant: np.ndarray | None = None

    @functools.cached_property
    def symbol(self) -> Symbol:
        """Made on first use, so that a constant which only sets a shape becomes no weight."""
        return self.make()

    @property
    def dims(self) -> Sequence[int | str]:
        """`shape`, where it is needed."""
        if self.shape is None:
            raise Unsupported("the number of axes of its input is not known")
        return self.shape

    @property
    def rank(self) -> int:
        """The number of axes."""
        return len(self.dims)

    def axis(self, axis: int) -> int:
        """`axis`, counted from the front."""
        return axis + self.rank if axis < 0 else axis

    def size(self, axis: int) -> Size:
        """The size along `axis`."""
        size = self.dims[axis]
        return size if isinstance(size, int) else free_size(size, self.symbol, self.axis(axis))

    def fixed_size(self, axis: int) -> int:
        """The size along `axis`, where it is needed beforehand."""
        if isinstance(size := self.dims[axis], str):
            raise Unsupported(f"it needs a fixed size for axis {axis} of its input")
        return size


def shaped(symbol: Symbol, dtype: np.dtype, sizes: Sequence[Size | str]) -> Value:
    """A tensor whose sizes are known better than inference would find them."""
    return Value(lambda: symbol, dtype, [x if isinstance(x, int) else str(x) for x in sizes])


@dataclasses.dataclass
class OnnxNode:
    """A node to translate. An optional input that is left out is None."""

    op: str
    opset: int
    attrs: dict[str, Any]
    inputs: list[Value | None]
    #: The number of outputs that are read, or that come before one that is.
    wanted: int
    output_count: int
    #: Makes a weight of an array.
    store: Callable[[np.ndarray], Symbol]

    def has(self, index: int) -> bool:
        """Whether the input at `index` is given."""
        return index < len(self.inputs) and self.inputs[index] is not None

    def __getitem__(self, index: int) -> Value:
        if index >= len(self.inputs) or (value := self.inputs[index]) is None:
            raise MXNetError(f"its input {index} is missing")
        return value

    @property
    def data(self) -> Symbol:
        """The first input."""
        return self[0].symbol

    @property
    def symbols(self) -> list[Symbol]:
        """The inputs that are given."""
        return [value.symbol for value in self.inputs if value is not None]

    def sizes(self, name: str, index: int, default: Sequence[Size] | None = None) -> Any:
        """A list that older opsets give as the attribute `name`, and newer as an input."""
        if name in self.attrs:
            return np.ravel(self.attrs[name]).tolist()
        if not self.has(index):
            return default
        if (constant := self[index].constant) is None:
            raise Unsupported(f"its {name} must be a constant, or follow from shapes alone")
        return constant.ravel().tolist()

    def numbers(self, name: str, index: int, default: Sequence[float] | None = None) -> Any:
        """`sizes`, where none may be free."""
        found = self.sizes(name, index)
        if any(isinstance(x, FreeSize) for x in found or ()):
            raise Unsupported(f"its {name} must not depend on a free size")
        return default if found is None else found

    def refuse(self, **accepted: object) -> None:
        """Raise if one of these attributes is given with another value."""
        for name, value in accepted.items():
            if self.attrs.get(name, value) != value:
                raise Unsupported(f"{name}={self.attrs[name]!r} is not supported")


#: A translation gives a node's outputs. A `Value` says more of one than inference can.
Translation = Callable[[OnnxNode], "Symbol | Value | Sequence[Symbol] | Sequence[Value]"]
TRANSLATIONS: dict[str, Translation] = {}


def translates(*ops: str) -> Callable[[Translation], Translation]:
    """Register a function as the translation of these ONNX operators."""

    def register(function: Translation) -> Translation:
        TRANSLATIONS.update(dict.fromkeys(ops, function))
        return function

    return register
