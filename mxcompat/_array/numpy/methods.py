"""What the arrays and the symbols of `mx.np` share: Python's operators, and NumPy's methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from typing_extensions import Self

from ..._core.annotations import DTypeLike, Number, ShapeLike
from ..._ops.framework.namespaces import OperatorMethods
from . import functions as np
from .functions._common import Axes

#: The class of arrays or of symbols.
Value = TypeVar("Value")
Parameters = ParamSpec("Parameters")


def _method(
    function: Callable[Concatenate[Any, Parameters], Any],
) -> Callable[Concatenate[Value, Parameters], Value]:
    """`function` itself, typed as a method that returns its own class."""
    return function


def _binary(function: Callable[..., Any]) -> Callable[[Value, Value | Number], Value]:
    return lambda self, other: function(self, other)


def _reflected(function: Callable[..., Any]) -> Callable[[Value, Number], Value]:
    return lambda self, other: function(other, self)


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` as a method, which has `out` and `keepdims` in NumPy's order."""

    def method(
        self: Value, axis: Axes = None, out: Value | None = None, keepdims: bool = False
    ) -> Value:
        return function(self, axis, keepdims=keepdims, out=out)

    method.__name__, method.__doc__ = function.__name__, function.__doc__
    return method


def _classic_only(name: str) -> Callable[..., NoReturn]:
    """Hides a method that only the classic class has. As in MXNet, calling it is what raises."""

    def method(self: object, *args: object, **kwargs: object) -> NoReturn:
        raise AttributeError(
            f"an mx.np {type(self).__name__} has no method {name}; look in mx.np and mx.npx, "
            "or convert it with as_nd_ndarray()"
        )

    method.__name__, method.__doc__ = name, "Raises: NumPy's arrays have no such method."
    return method


_CLASSIC = {name for name in vars(OperatorMethods) if name[0] != "_"}
_CLASSIC |= {"asscalar", "broadcast_like", "expand_dims", "split_v2", "tostype"}


def _require_supported(
    what: str, value: object, *supported: object, error: type = ValueError
) -> None:
    if value not in supported:
        raise error(f"only {what}={supported[0]!r} is supported, not {value!r}")


def _unpacked(values: tuple[Any, ...]) -> Any:
    """Sizes or axes that were given one by one, or else as one argument."""
    alone = len(values) == 1 and (values[0] is None or isinstance(values[0], (tuple, list)))
    return values[0] if alone else values


class NumpyMethods:
    """Each method is the `mx.np` function of its name, with this as the first argument."""

    __slots__ = ()
    _numpy: Any = True

    def __init_subclass__(cls) -> None:
        for name in _CLASSIC - vars(NumpyMethods).keys() - vars(cls).keys():
            setattr(cls, name, _classic_only(name))

    __add__, __radd__ = _binary(np.add), _reflected(np.add)
    __sub__, __rsub__ = _binary(np.subtract), _reflected(np.subtract)
    __mul__, __rmul__ = _binary(np.multiply), _reflected(np.multiply)
    __truediv__, __rtruediv__ = _binary(np.true_divide), _reflected(np.true_divide)
    __div__, __rdiv__ = __truediv__, __rtruediv__
    __mod__, __rmod__ = _binary(np.mod), _reflected(np.mod)
    __pow__, __rpow__ = _binary(np.power), _reflected(np.power)
    __matmul__, __rmatmul__ = _binary(np.matmul), _reflected(np.matmul)
    __and__, __rand__ = _binary(np.bitwise_and), _reflected(np.bitwise_and)
    __or__, __ror__ = _binary(np.bitwise_or), _reflected(np.bitwise_or)
    __xor__, __rxor__ = _binary(np.bitwise_xor), _reflected(np.bitwise_xor)
    __eq__, __ne__ = _binary(np.equal), _binary(np.not_equal)  # type: ignore[assignment]
    __gt__, __lt__ = _binary(np.greater), _binary(np.less)
    __ge__, __le__ = _binary(np.greater_equal), _binary(np.less_equal)
    __hash__: Any = None

    __abs__, __invert__ = _method(np.absolute), _method(np.invert)
    __ceil__, __floor__, __trunc__ = np.ceil, np.floor, np.trunc
    __round__ = round = _method(np.around)

    def __neg__(self) -> Self:
        return np.negative(self)

    all, any = _method(_reduction(np.all)), _method(_reduction(np.any))
    max, min = _method(_reduction(np.max)), _method(_reduction(np.min))
    argmax, argmin, argsort = _method(np.argmax), _method(np.argmin), _method(np.argsort)
    mean, std, var = _method(np.mean), _method(np.std), _method(np.var)
    prod, cumsum = _method(np.prod), _method(np.cumsum)
    broadcast_to, repeat = _method(np.broadcast_to), _method(np.repeat)
    squeeze, swapaxes = _method(np.squeeze), _method(np.swapaxes)
    dot, take, nonzero = _method(np.dot), _method(np.take), np.nonzero

    def sum(
        self,
        axis: Axes = None,
        dtype: DTypeLike = None,
        out: Self | None = None,
        keepdims: bool = False,
    ) -> Self:
        """The sum along `axis`, or of all the elements."""
        return np.sum(self, axis, dtype, keepdims=keepdims, out=out)

    def clip(
        self, min: float | None = None, max: float | None = None, out: Self | None = None
    ) -> Self:
        """The elements, limited to the range from `min` to `max`."""
        return np.clip(self, min, max, out=out)

    def reshape(self, *args: ShapeLike, order: str = "C") -> Self:
        """A copy in another shape, in which one size may be -1."""
        _require_supported("order", order, "C", error=NotImplementedError)
        if not args:
            raise TypeError("reshape needs a shape")
        return np.reshape(self, _unpacked(args))

    def flatten(self, order: str = "C") -> Self:
        """A copy with one axis."""
        return self.reshape(-1, order=order)

    def transpose(self, *axes: ShapeLike | None) -> Self:
        """A copy with the axes in this order, by default reversed."""
        return np.transpose(self, _unpacked(axes) if axes else None)

    @property
    def T(self) -> Self:
        """A copy with the axes reversed."""
        return self.transpose()

    def astype(
        self,
        dtype: DTypeLike,
        order: str | None = "K",
        casting: str = "unsafe",
        subok: bool = True,
        copy: bool = True,
    ) -> Self:
        """A copy with another dtype. Without `copy`, an array of that dtype stays as it is."""
        _require_supported("order", order, "K", "C", None)
        _require_supported("casting", casting, "unsafe")
        _require_supported("subok", subok, True)
        return self._cast(dtype, copy)

    def _cast(self, dtype: DTypeLike, copy: bool) -> Any:
        raise NotImplementedError
