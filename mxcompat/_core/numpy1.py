"""NumPy values that behave as NumPy 1's did, for what `asscalar`, `asnumpy` and metrics hand out.

MXNet has no arrays without axes, so scripts turn one-element arrays into numbers, which NumPy 2.4
refuses. They also add scalars to Python numbers, which NumPy 1 did in 64 bits and NumPy 2 does in
the scalar's own precision. These subclasses cover both, and pickle as NumPy's own types.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeVar

import numpy as np

_T = TypeVar("_T")
_RELEASE = np.lib.NumpyVersion(np.__version__)


class _PassesForItsBase(type):
    """Scripts test `type(x) == np.ndarray`, and libraries look types up in tables."""

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is cls.__base__

    def __ne__(cls, other: object) -> bool:
        return not cls == other

    def __hash__(cls) -> int:
        return hash(cls.__base__)


# Scalars

#: What NumPy 1 took a Python number for, beside a scalar.
_WIDE: dict[type, type] = {float: np.float64, int: np.int64}
_ARITHMETIC = "add", "sub", "mul", "truediv", "floordiv", "mod", "pow"
_COMPARISONS = "eq", "ne", "lt", "le", "gt", "ge"


def _widening(method: str, plain: type, function: Callable[..., Any]) -> Callable[..., Any]:
    inherited = getattr(plain, method)

    def call(self: np.generic, other: Any) -> Any:
        kind = type(other)
        if kind is float or (kind is int and -(2**63) <= other < 2**63):
            return scalar(function(plain(self), _WIDE[kind](other)))
        if isinstance(other, np.generic):
            return scalar(function(plain(self), other.dtype.type(other)))
        return inherited(self, other)

    return call


def _reflected(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: function(right, left)


def _keeping_class(inherited: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: scalar(inherited(self, *args, **kwargs))


def _digits(self: np.floating) -> str:
    """The fewest digits that identify it, with an exponent only where Python would write one."""
    return repr(float(np.format_float_scientific(self)))


def _scalar_class(plain: type[np.generic]) -> Any:
    methods: dict[str, Any] = {"__slots__": (), "__hash__": plain.__hash__}
    for name in (*_ARITHMETIC, *_COMPARISONS):
        function = getattr(operator, name)
        methods[f"__{name}__"] = _widening(f"__{name}__", plain, function)
        if name in _ARITHMETIC:
            methods[f"__r{name}__"] = _widening(f"__r{name}__", plain, _reflected(function))
    for name in ("__neg__", "__pos__", "__abs__", "__round__", "round", "astype"):
        methods[name] = _keeping_class(getattr(plain, name))
    methods["__repr__"] = _digits if issubclass(plain, np.floating) else plain.__str__
    methods["__str__"] = methods["__repr__"]
    return _PassesForItsBase(plain.__name__, (plain,), {**methods, "__module__": __name__})


_NUMBERS = np.float16, np.float32, np.float64, np.int8, np.int16, np.int32, np.int64, np.uint8
_SCALARS: dict[type, Any] = {
    plain: _scalar_class(plain) for plain in _NUMBERS if _RELEASE.major > 1
}

Float64: type[np.float64] = _SCALARS.get(np.float64, np.float64)


def scalar(value: _T) -> _T:
    """A NumPy number as one with NumPy 1's arithmetic and repr. Anything else stays as it is."""
    kind = _SCALARS.get(type(value))
    return value if kind is None else kind(value)


# Arrays


class _Convertible(np.ndarray, metaclass=_PassesForItsBase):
    """An array that can be turned into a number if it has one element, as can its rows."""

    def _single_value(self) -> Any:
        if self.size != 1:
            raise TypeError(f"an array of shape {self.shape} cannot be turned into one number")
        return self.item()

    def __float__(self) -> float:
        return float(self._single_value())

    def __int__(self) -> int:
        return int(self._single_value())

    def __complex__(self) -> complex:
        return complex(self._single_value())

    def __getitem__(self, key: Any) -> Any:
        return scalar(super().__getitem__(key))

    def mean(self, *args: Any, **kwargs: Any) -> Any:
        return scalar(super().mean(*args, **kwargs))

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if result is self:  # An operation in place.
            return self
        plain = result.view(np.ndarray)
        return scalar(plain[()]) if return_scalar else array(plain)

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self.view(np.ndarray).__reduce_ex__(protocol)


def array(values: np.ndarray) -> np.ndarray:
    """`values`, as an array that turns into numbers if it is one element or one column."""
    shape = values.shape
    if shape and shape[-1] == 1 and (len(shape) < 3 or values.size == 1) and _SCALARS:
        return values.view(_Convertible)
    return values
