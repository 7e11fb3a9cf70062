"""`mx.operator`: operators that you write in Python, for `nd.Custom` and `sym.Custom`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ._array.custom import PropDefinition
from ._core.context import Context
from ._core.errors import MXNetError
from ._ops.custom import DEFINITIONS
from ._ops.framework.registry import OPERATORS, find
from .ndarray import NDArray as NDArray

T = TypeVar("T", bound=type)
Arrays = list[Any]


class CustomOp:
    """The computation. An executor keeps one instance for each node; other calls get a new one."""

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
    """Describes a custom operator. The keywords of `Custom` reach `__init__` as strings.

    `need_top_grad=False` marks a loss, whose backward pass reads no output gradient.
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
    """A decorator that makes a CustomOpProp subclass the meaning of `op_type=reg_name`."""

    def enter(prop_class: T) -> T:
        DEFINITIONS[reg_name] = functools.partial(PropDefinition, reg_name, prop_class)
        return prop_class

    return enter


register("custom_op")(CustomOpProp)


class PythonOp:
    """The forerunner of CustomOp. Subclasses can be defined, so that old files import."""

    def __init__(self, need_top_grad: bool = True) -> None:
        raise MXNetError(
            f"{type(self).__name__}: PythonOp, NumpyOp and NDArrayOp are not supported. "
            "Rewrite it as a CustomOp and a CustomOpProp"
        )


NumpyOp = NDArrayOp = PythonOp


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
