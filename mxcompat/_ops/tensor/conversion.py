"""Operators that change an array's dtype or its gradient, but not its arrangement."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import torch
from torch import Tensor

from ..framework.params import AnyType, Declared, NumberType
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike, output_dtype
from ..sparse import traits as sparse

#: An input that MXNet lists as `NDArray`, since it is not meant for graphs.
ArrayOnly = Annotated[Tensor, Declared("NDArray")]

#: The dtypes that automatic mixed precision converts between.
MIXED_DTYPES = (torch.float16, torch.bfloat16, torch.float32)


def convert(data: Tensor, dtype: torch.dtype) -> Tensor:
    """`data` as `dtype`. Floats too large for 8 bits wrap around, on every device."""
    if data.is_floating_point() and dtype in (torch.uint8, torch.int8):
        data = data.to(torch.int32)
    return data.to(dtype)


@operator(
    "Cast", "cast", shape=all_alike, dtype=output_dtype(), numpy_names=["_npi_cast", "_npx_cast"]
)
def cast(data: Tensor, *, dtype: AnyType) -> Tensor:
    """The same values with another dtype."""
    return convert(data, dtype)


@operator("_copy", "identity", shape=all_alike, sparse=sparse.COPY)
def identity(data: Tensor) -> Tensor:
    """A copy."""
    return data


@operator(
    "BlockGrad",
    "stop_gradient",
    "_sparse_stop_gradient",
    shape=all_alike,
    sparse=sparse.STOP_GRADIENT,
    differentiable=False,
)
def stop_gradient(data: Tensor) -> Tensor:
    """A copy, through which no gradient flows."""
    return data.detach()


@operator(
    "_copyto",
    shape=all_alike,
    numpy_names=["_npi_copyto"],
    sparse=sparse.COPY,
    casts_to_output=True,
)
def copy_to(data: ArrayOnly) -> Tensor:
    """A copy, usually into `out`."""
    return data


@operator("_CrossDeviceCopy", shape=all_alike)
def cross_device_copy(data: Annotated[Tensor, Declared(None)]) -> Tensor:
    """A copy, at the border between two groups of a graph's nodes."""
    return data


@operator("_identity_with_attr_like_rhs", shape=all_alike, sparse=sparse.COPY_LIKE_SECOND)
def identity_like(lhs: Tensor, rhs: Tensor) -> Tensor:
    """A copy of `lhs`, whose shape and dtype are tied to those of `rhs`."""
    return lhs


class UnitGradient(torch.autograd.Function):
    """The identity, whose gradient is 1 whatever arrives from above."""

    @staticmethod
    def forward(ctx: Any, data: Tensor) -> Tensor:
        """A copy of `data`."""
        return data.clone()

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Tensor:
        """Ones."""
        return torch.ones_like(grad)


@operator(
    "make_loss",
    "_sparse_make_loss",
    shape=all_alike,
    outputs=["loss"],
    amp="float32",
    sparse=sparse.KEEPS_ZERO,
    loss_head=True,
)
def as_loss(data: Tensor) -> Tensor:
    """A copy that acts as a loss: each element's gradient is 1."""
    return UnitGradient.apply(data) if data.requires_grad else data


def _amp_cast_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(p.dtype if inputs[0].dtype in MIXED_DTYPES else inputs[0])


@operator("amp_cast", shape=all_alike, dtype=_amp_cast_dtype, amp_bfloat16="any")
def amp_cast(data: Tensor, *, dtype: NumberType) -> Tensor:
    """Cast floats of 16 or 32 bits to `dtype`, and leave other arrays as they are."""
    return convert(data, dtype) if data.dtype in MIXED_DTYPES else data


def common_precision(found: Sequence[torch.dtype], narrow: bool) -> list[torch.dtype]:
    """`found`, with each float of 16 or 32 bits changed to the widest or narrowest of them."""
    mixed = [dtype for dtype in found if dtype in MIXED_DTYPES]
    if narrow:
        mixed = [dtype for dtype in reversed(mixed) if dtype != torch.float32] or mixed
    elif torch.float32 in mixed:
        mixed = [torch.float32]
    return [mixed[0] if dtype in MIXED_DTYPES else dtype for dtype in found]


def _multicast_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    for source, output in zip(inputs, outputs, strict=True):
        output.unify(source)


def _multicast_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    wanted = common_precision([cell.dtype for cell in inputs], p.cast_narrow)
    for output, dtype in zip(outputs, wanted, strict=True):
        output.unify(dtype)


@operator(
    "amp_multicast",
    shape=_multicast_shape,
    dtype=_multicast_dtype,
    inputs=lambda p: [f"data_{i}" for i in range(p.num_outputs)],
    outputs=lambda p: p.num_outputs,
    amp_bfloat16="any",
)
def amp_multicast(*data: Tensor, num_outputs: int, cast_narrow: bool = False) -> list[Tensor]:
    """Cast floats of 16 or 32 bits to the widest dtype among them, or to the narrowest."""
    wanted = common_precision([x.dtype for x in data], cast_narrow)
    return [x.to(dtype) for x, dtype in zip(data, wanted, strict=True)]
