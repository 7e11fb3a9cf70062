"""What the arrays and the symbols of `mx.np` share: Python's operators, and NumPy's methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from ..._ops.framework.namespaces import OperatorMethods
from .. import _functions as np

Method = Callable[[Any, Any], Any]


def _binary(function: Callable[..., Any]) -> tuple[Method, Method]:
    return lambda self, other: function(self, other), lambda self, other: function(other, self)


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` as a method, which has `out` and `keepdims` in NumPy's order."""

    def method(self: Any, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        return function(self, axis, keepdims=keepdims, out=out)

    method.__name__, method.__doc__ = function.__name__, function.__doc__
    return method


def _withdrawn(name: str) -> Callable[..., NoReturn]:
    """Hides a method that only the classic class has. As in MXNet, calling it is what raises."""

    def method(self: Any, *args: Any, **kwargs: Any) -> NoReturn:
        raise AttributeError(
            f"an mx.np {type(self).__name__} has no method {name}; look in mx.np and mx.npx, "
            "or convert it with as_nd_ndarray()"
        )

    method.__name__, method.__doc__ = name, "Raises: NumPy's arrays have no such method."
    return method


_CLASSIC = {name for name in vars(OperatorMethods) if name[0] != "_"}
_CLASSIC |= {"asscalar", "broadcast_like", "expand_dims", "split_v2", "tostype"}


def _only(what: str, value: Any, *supported: Any, error: type = ValueError) -> None:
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
            setattr(cls, name, _withdrawn(name))

    __add__, __radd__ = _binary(np.add)
    __sub__, __rsub__ = _binary(np.subtract)
    __mul__, __rmul__ = _binary(np.multiply)
    __truediv__, __rtruediv__ = __div__, __rdiv__ = _binary(np.true_divide)
    __mod__, __rmod__ = _binary(np.mod)
    __pow__, __rpow__ = _binary(np.power)
    __matmul__, __rmatmul__ = _binary(np.matmul)
    __and__, __rand__ = _binary(np.bitwise_and)
    __or__, __ror__ = _binary(np.bitwise_or)
    __xor__, __rxor__ = _binary(np.bitwise_xor)
    __eq__, __ne__ = _binary(np.equal)[0], _binary(np.not_equal)[0]
    __gt__, __lt__ = _binary(np.greater)[0], _binary(np.less)[0]
    __ge__, __le__ = _binary(np.greater_equal)[0], _binary(np.less_equal)[0]
    __hash__: Any = None

    __abs__, __invert__ = np.absolute, np.invert
    __ceil__, __floor__, __trunc__ = np.ceil, np.floor, np.trunc
    __round__ = round = np.around

    def __neg__(self) -> Any:
        return np.negative(self)

    all, any, max, min = map(_reduction, (np.all, np.any, np.max, np.min))
    argmax, argmin, argsort = np.argmax, np.argmin, np.argsort
    mean, std, var, prod, cumsum = np.mean, np.std, np.var, np.prod, np.cumsum
    broadcast_to, repeat, squeeze, swapaxes = np.broadcast_to, np.repeat, np.squeeze, np.swapaxes
    dot, nonzero, take = np.dot, np.nonzero, np.take

    def sum(
        self, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False
    ) -> Any:
        """The sum along `axis`, or of all the elements."""
        return np.sum(self, axis, dtype, keepdims=keepdims, out=out)

    def clip(self, min: Any = None, max: Any = None, out: Any = None) -> Any:
        """The elements, limited to the range from `min` to `max`."""
        return np.clip(self, min, max, out=out)

    def reshape(self, *args: Any, order: str = "C") -> Any:
        """A copy in another shape, in which one size may be -1."""
        _only("order", order, "C", error=NotImplementedError)
        if not args:
            raise TypeError("reshape needs a shape")
        return np.reshape(self, _unpacked(args))

    def flatten(self, order: str = "C") -> Any:
        """A copy with one axis."""
        return self.reshape(-1, order=order)

    def transpose(self, *axes: Any) -> Any:
        """A copy with the axes in this order, by default reversed."""
        return np.transpose(self, _unpacked(axes) if axes else None)

    @property
    def T(self) -> Any:
        """A copy with the axes reversed."""
        return self.transpose()

    def astype(
        self,
        dtype: Any,
        order: str | None = "K",
        casting: str = "unsafe",
        subok: bool = True,
        copy: bool = True,
    ) -> Any:
        """A copy with another dtype. Without `copy`, an array of that dtype stays as it is."""
        _only("order", order, "K", "C", None)
        _only("casting", casting, "unsafe")
        _only("subok", subok, True)
        return self._cast(dtype, copy)

    def _cast(self, dtype: Any, copy: bool) -> Any:
        raise NotImplementedError
