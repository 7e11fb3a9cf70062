"""`mx.operator`: operators that you write in Python, for `nd.Custom` and `sym.Custom`."""

from __future__ import annotations

import ctypes as ctypes
import functools
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

# Scripts count on `from mxnet.operator import *` to give them the names that are re-exported here.
from . import context as context
from . import symbol as symbol
from ._array.custom import PropDefinition
from ._core.c_types import NDArrayHandle as NDArrayHandle
from ._core.c_types import py_str as py_str
from ._core.context import Context
from ._ops.custom import DEFINITIONS
from ._ops.framework.registry import OPERATORS, find
from .ndarray import NDArray as NDArray
from .symbol.functions import add_node

T = TypeVar("T", bound=type)
Arrays = list[Any]


class CustomOp:
    """The computation of an operator that is written in Python.

    Define `forward`, and `backward` if gradients are to pass. Both store their results with
    `assign` in arrays that already have the right shapes. An executor keeps one instance for each
    node, and other calls get a new one. `mx.operator.register` shows how to call it as `nd.Custom`.

    Example:
        >>> class Double(mx.operator.CustomOp):
        ...     def forward(self, is_train, req, in_data, out_data, aux):
        ...         self.assign(out_data[0], req[0], 2 * in_data[0])
        ...
        ...     def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
        ...         self.assign(in_grad[0], req[0], 2 * out_grad[0])
        >>> out = mx.nd.zeros(2)
        >>> Double().forward(False, ["write"], [mx.nd.ones(2)], [out], [])
        >>> out
        [2. 2.]
        <NDArray 2 @cpu(0)>
    """

    def forward(
        self, is_train: bool, req: list[str], in_data: Arrays, out_data: Arrays, aux: Arrays
    ) -> None:
        """Fill `out_data` from `in_data`, with `assign`. `aux` may be changed in place."""

    def backward(
        self,
        req: list[str],
        out_grad: Arrays,
        in_data: Arrays,
        out_data: Arrays,
        in_grad: Arrays,
        aux: Arrays,
    ) -> None:
        """Fill `in_grad`, with `assign`. What is left alone is zero."""

    def assign(self, dst: Any, req: str, src: Any) -> None:
        """Store `src` in `dst` as `req` asks: "write" or "inplace", "add", or "null" for not."""
        if req in ("write", "inplace", "add"):
            whole = slice(None) if dst.ndim else ()
            dst[whole] = dst + src if req == "add" else src


def _need_dense(method: str, stypes: Sequence[str]) -> None:
    if sparse := set(stypes) - {"default", "undefined"}:
        raise AssertionError(f"a CustomOpProp must define {method} to take {min(sparse)} arrays")


class CustomOpProp:
    """Describes a custom operator: its inputs, outputs, shapes and dtypes.

    Define `create_operator`. By default there is one input, and one output of the same shape and
    dtype. The keywords of `Custom` reach a subclass's `__init__` as strings.

    Args:
        need_top_grad: False marks a loss, whose backward pass reads no output gradient.

    Example:
        >>> class RowSumProp(mx.operator.CustomOpProp):
        ...     def infer_shape(self, in_shape):
        ...         return in_shape, [in_shape[0][:1]], []
        >>> RowSumProp().list_arguments(), RowSumProp().infer_shape([[8, 3]])[1]
        (['data'], [[8]])
    """

    def __init__(self, need_top_grad: bool = True) -> None:
        self.need_top_grad_ = need_top_grad

    def list_arguments(self) -> Sequence[str]:
        """The names of the inputs."""
        return ["data"]

    def list_outputs(self) -> Sequence[str]:
        """The names of the outputs."""
        return ["output"]

    def list_auxiliary_states(self) -> Sequence[str]:
        """The names of the inputs that the operator changes, and that get no gradient."""
        return []

    def infer_shape(self, in_shape: list[list[int]]) -> tuple[Any, ...]:
        """The shapes of the arguments, outputs and states. An unknown one is given as []."""
        return in_shape, [in_shape[0] for _ in self.list_outputs()], []

    def infer_type(self, in_type: list[Any]) -> tuple[Any, ...]:
        """The dtypes of the arguments, outputs and states. An unknown one is given as None."""
        others = self.list_outputs(), self.list_auxiliary_states()
        return in_type, *([in_type[0] for _ in names] for names in others)

    def infer_storage_type(self, in_stype: list[str]) -> tuple[Any, ...]:
        """The storage types of the arguments, outputs and states. By default all must be dense."""
        _need_dense("infer_storage_type", in_stype)
        others = self.list_outputs(), self.list_auxiliary_states()
        return in_stype, *(["default"] * len(names) for names in others)

    def infer_storage_type_backward(
        self,
        ograd_stype: list[str],
        in_stype: list[str],
        out_stype: list[str],
        igrad_stype: list[str],
        aux_stype: list[str],
    ) -> tuple[Any, ...]:
        """The same five lists, completed. By default the gradients must be dense."""
        _need_dense("infer_storage_type_backward", ograd_stype + igrad_stype)
        lists = ograd_stype, in_stype, out_stype, igrad_stype, aux_stype
        return tuple(["default"] * len(each) for each in lists)

    def declare_backward_dependency(
        self, out_grad: list[int], in_data: list[int], out_data: list[int]
    ) -> list[int]:
        """The ids of the arrays that backward reads. It is a hint: backward gets them all."""
        return [*(out_grad if self.need_top_grad_ else ()), *in_data, *out_data]

    def create_operator(
        self, ctx: Context, in_shapes: list[list[int]], in_dtypes: list[int]
    ) -> CustomOp:
        """The CustomOp for inputs of these shapes and dtypes, the latter as MXNet's flags."""
        return CustomOp()


def register(reg_name: str) -> Callable[[T], T]:
    """A decorator that makes a CustomOpProp subclass known to `nd.Custom` and `sym.Custom`.

    Args:
        reg_name: The name to pass as their `op_type`.

    Example:
        >>> class Negate(mx.operator.CustomOp):
        ...     def forward(self, is_train, req, in_data, out_data, aux):
        ...         self.assign(out_data[0], req[0], -in_data[0])
        >>> @mx.operator.register("my_negate")
        ... class NegateProp(mx.operator.CustomOpProp):
        ...     def create_operator(self, ctx, in_shapes, in_dtypes):
        ...         return Negate()
        >>> mx.nd.Custom(mx.nd.array([1, -2]), op_type="my_negate")
        [-1.  2.]
        <NDArray 2 @cpu(0)>
    """

    def enter(prop_class: T) -> T:
        DEFINITIONS[reg_name] = functools.partial(PropDefinition, reg_name, prop_class)
        return prop_class

    return enter


register("custom_op")(CustomOpProp)


class PythonOp:
    """The forerunner of CustomOp, which both describes an operator and computes it."""

    def __init__(self, need_top_grad: bool = True) -> None:
        self.need_top_grad_ = need_top_grad
        warnings.warn("PythonOp is deprecated; write a CustomOp instead", stacklevel=2)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.get_symbol(*args, **kwargs)

    def get_symbol(self, *args: Any, **kwargs: Any) -> Any:
        """This operator applied to symbols. NumpyOp and NDArrayOp define it."""
        raise NotImplementedError("derive the operator from NumpyOp or from NDArrayOp")

    def forward(self, in_data: Arrays, out_data: Arrays) -> None:
        """Fill `out_data`, by default with the first input."""
        out_data[0][:] = in_data[0]

    def backward(
        self, out_grad: Arrays, in_data: Arrays, out_data: Arrays, in_grad: Arrays
    ) -> None:
        """Fill `in_grad`, by default with ones."""
        in_grad[0][:] = 1.0

    def infer_shape(self, in_shape: list[list[int]]) -> tuple[Any, ...]:
        """The shapes of the arguments and of the outputs."""
        return in_shape, in_shape[:1]

    def list_arguments(self) -> Sequence[str]:
        """The names of the inputs."""
        return ["data"]

    def list_outputs(self) -> Sequence[str]:
        """The names of the outputs."""
        return ["output"]

    def need_top_grad(self) -> bool:
        """False for a loss, whose backward pass reads no output gradient."""
        return self.need_top_grad_


class NumpyOp(PythonOp):
    """A PythonOp that works on NumPy arrays."""

    def get_symbol(self, *args: Any, **kwargs: Any) -> Any:
        """This operator applied to symbols. The graph is good in this process alone."""
        return _apply(self, "_native", args, kwargs)


class NDArrayOp(PythonOp):
    """A PythonOp that works on NDArrays."""

    def get_symbol(self, *args: Any, **kwargs: Any) -> Any:
        """This operator applied to symbols. The graph is good in this process alone."""
        return _apply(self, "_ndarray", args, kwargs)

    declare_backward_dependency = CustomOpProp.declare_backward_dependency


class _Adapter(CustomOpProp, CustomOp):
    """A PythonOp as a custom operator."""

    def __init__(self, op: PythonOp) -> None:
        super().__init__(op.need_top_grad())
        self._op = op
        vars(self).update(
            list_arguments=op.list_arguments,
            list_outputs=op.list_outputs,
            infer_shape=op.infer_shape,
            create_operator=lambda ctx, shapes, dtypes: self,
        )

    def _call(self, method: Callable[..., None], fills: str, **arrays: Arrays) -> None:
        if not isinstance(self._op, NumpyOp):
            method(**arrays)
            return
        copies = {key: [x.asnumpy() for x in each] for key, each in arrays.items()}
        filled = list(copies[fills])
        method(**copies)
        for array, values in zip(arrays[fills], filled, strict=True):
            self.assign(array, "write", values)

    def forward(
        self, is_train: bool, req: list[str], in_data: Arrays, out_data: Arrays, aux: Arrays
    ) -> None:
        self._call(self._op.forward, "out_data", in_data=in_data, out_data=out_data)

    def backward(self, req: list[str], aux: Arrays, **arrays: Arrays) -> None:  # type: ignore[override]
        if isinstance(self._op, NumpyOp) and not self.need_top_grad_:
            arrays["out_grad"] = []
        self._call(self._op.backward, "in_grad", **arrays)


def _apply(op: PythonOp, hint: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    op_type = f"{type(op).__name__}_{id(op):x}"
    DEFINITIONS[op_type] = lambda options: PropDefinition(op_type, _Adapter, {**options, "op": op})
    name, attr = kwargs.pop("name", None), kwargs.pop("attr", None)
    return add_node(find("Custom"), hint, args, {}, kwargs | {"op_type": op_type}, name, attr)


class OperatorArguments(NamedTuple):
    """The number of an operator's arguments, their names and MXNet's type strings."""

    narg: int
    names: list[str]
    types: list[str | None]


def get_all_registered_operators() -> list[str]:
    """The name and the aliases of every operator."""
    return sorted(OPERATORS)


def get_operator_arguments(op_name: str) -> OperatorArguments:
    """The inputs and parameters of an operator."""
    listed = find(op_name).arguments
    return OperatorArguments(len(listed), [x.name for x in listed], [x.type_info for x in listed])
