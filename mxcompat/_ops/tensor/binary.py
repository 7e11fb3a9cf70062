"""Arithmetic, comparison and logic between two arrays, with and without broadcasting."""

from __future__ import annotations

import functools

import torch
from torch import Tensor

from ..exporting import exporting_to_onnx
from ..framework.cells import Dim, Size, known
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike
from ..sparse import traits as sparse


def _broadcast_size(first: Size, second: Size) -> Size:
    if first == second or second == 1:
        return first
    if first == 1:
        return second
    if known(first, second):
        raise ValueError("the shapes cannot be broadcast together")
    return first if known(first) else second if known(second) else Dim()


def broadcast_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    """NumPy's broadcasting, between two inputs."""
    rank = max(len(cell.dims) for cell in inputs)
    lhs, rhs = ((1,) * (rank - len(cell.dims)) + cell.dims for cell in inputs)
    outputs[0].unify(map(_broadcast_size, lhs, rhs))


@operator(
    "broadcast_add",
    "broadcast_plus",
    "_sparse_broadcast_add",
    "_sparse_broadcast_plus",
    shape=broadcast_shape,
    allocates=True,
    amp="widest",
)
@operator(
    "elemwise_add",
    "_Plus",
    "_add",
    "_plus",
    "_sparse_elemwise_add",
    shape=all_alike,
    amp="widest",
    sparse=sparse.ADDITION,
)
@operator("_grad_add", shape=all_alike, sparse=sparse.ELEMENTWISE)
def add(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The sum."""
    return lhs + rhs


@operator(
    "broadcast_sub",
    "broadcast_minus",
    "_sparse_broadcast_sub",
    "_sparse_broadcast_minus",
    shape=broadcast_shape,
    allocates=True,
    amp="widest",
)
@operator(
    "elemwise_sub",
    "_Minus",
    "_minus",
    "_sub",
    "_sparse_elemwise_sub",
    shape=all_alike,
    amp="widest",
    sparse=sparse.ADDITION,
)
def subtract(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The difference."""
    return lhs - rhs


@operator(
    "broadcast_mul",
    "_sparse_broadcast_mul",
    shape=broadcast_shape,
    allocates=True,
    amp="widest",
    amp_bfloat16="float32",
    sparse=sparse.SCALES_CSR,
)
@operator(
    "elemwise_mul",
    "_Mul",
    "_mul",
    "_sparse_elemwise_mul",
    shape=all_alike,
    amp="widest",
    sparse=sparse.PRODUCT,
)
def multiply(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The product."""
    return lhs * rhs


@operator(
    "broadcast_div",
    "_sparse_broadcast_div",
    shape=broadcast_shape,
    allocates=True,
    amp="widest",
    sparse=sparse.SCALES_CSR,
)
@operator("elemwise_div", "_Div", "_div", "_sparse_elemwise_div", shape=all_alike, amp="widest")
def divide(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The quotient. Between integers it is truncated."""
    return lhs / rhs if lhs.is_floating_point() else torch.div(lhs, rhs, rounding_mode="trunc")


@operator("broadcast_mod", shape=broadcast_shape, amp="widest", differentiable="floats")
@operator("_mod", "_Mod", shape=all_alike, amp="widest", differentiable="floats")
def modulo(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The remainder, with the sign of `rhs`; 0 where `rhs` is 0."""
    zero = rhs == 0
    return torch.remainder(lhs, rhs.masked_fill(zero, 1)).masked_fill(zero, 0)


@operator("broadcast_power", shape=broadcast_shape, amp="float32")
@operator("_power", "_Power", shape=all_alike, amp="float32")
def power(lhs: Tensor, rhs: Tensor) -> Tensor:
    """`lhs` to the power of `rhs`."""
    return lhs**rhs if lhs.is_floating_point() else (lhs.double() ** rhs).to(lhs.dtype)


@operator("broadcast_maximum", shape=broadcast_shape, amp="widest", numpy_names=["_npi_maximum"])
@operator("_maximum", "_Maximum", shape=all_alike, amp="widest", sparse=sparse.ELEMENTWISE)
def maximum(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The larger element. At a tie the whole gradient goes to `lhs`."""
    if lhs.requires_grad or rhs.requires_grad:
        return torch.where((lhs >= rhs) | lhs.isnan(), lhs, rhs)
    return torch.maximum(lhs, rhs)


@operator("broadcast_minimum", shape=broadcast_shape, amp="widest", numpy_names=["_npi_minimum"])
@operator("_minimum", "_Minimum", shape=all_alike, amp="widest", sparse=sparse.ELEMENTWISE)
def minimum(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The smaller element. At a tie the whole gradient goes to `lhs`."""
    if lhs.requires_grad or rhs.requires_grad:
        return torch.where((lhs <= rhs) | lhs.isnan(), lhs, rhs)
    return torch.minimum(lhs, rhs)


@operator("broadcast_hypot", shape=broadcast_shape, amp="float32")
@operator("_hypot", "_Hypot", shape=all_alike, amp="float32", sparse=sparse.ELEMENTWISE)
def hypot(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The square root of the sum of the squares."""
    if exporting_to_onnx():  # It has no such operator.
        return (lhs.double().square() + rhs.double().square()).sqrt().to(lhs.dtype)
    if lhs.is_floating_point():
        return torch.hypot(lhs, rhs)
    return torch.hypot(lhs.double(), rhs.double()).to(lhs.dtype)


@operator("broadcast_equal", shape=broadcast_shape, amp="widest")
@operator("_equal", "_Equal", shape=all_alike, amp="widest")
def equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where `lhs == rhs`, else 0."""
    return (lhs == rhs).to(lhs.dtype)


@operator("broadcast_not_equal", shape=broadcast_shape, amp="widest")
@operator("_not_equal", "_Not_Equal", shape=all_alike, amp="widest")
def not_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where `lhs != rhs`, else 0."""
    return (lhs != rhs).to(lhs.dtype)


@operator("broadcast_greater", shape=broadcast_shape, amp="widest")
@operator("_greater", "_Greater", shape=all_alike, amp="widest")
def greater(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where `lhs > rhs`, else 0."""
    return (lhs > rhs).to(lhs.dtype)


@operator("broadcast_greater_equal", shape=broadcast_shape, amp="widest")
@operator("_greater_equal", "_Greater_Equal", shape=all_alike, amp="widest")
def greater_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where `lhs >= rhs`, else 0."""
    return (lhs >= rhs).to(lhs.dtype)


@operator("broadcast_lesser", shape=broadcast_shape, amp="widest")
@operator("_lesser", "_Lesser", shape=all_alike, amp="widest")
def lesser(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where `lhs < rhs`, else 0."""
    return (lhs < rhs).to(lhs.dtype)


@operator("broadcast_lesser_equal", shape=broadcast_shape, amp="widest")
@operator("_lesser_equal", "_Lesser_Equal", shape=all_alike, amp="widest")
def lesser_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where `lhs <= rhs`, else 0."""
    return (lhs <= rhs).to(lhs.dtype)


@operator("broadcast_logical_and", shape=broadcast_shape, amp="widest")
@operator("_logical_and", "_Logical_And", shape=all_alike, amp="widest")
def logical_and(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where both are non-zero, else 0."""
    return torch.logical_and(lhs, rhs).to(lhs.dtype)


@operator("broadcast_logical_or", shape=broadcast_shape, amp="widest")
@operator("_logical_or", "_Logical_Or", shape=all_alike, amp="widest")
def logical_or(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where either is non-zero, else 0."""
    return torch.logical_or(lhs, rhs).to(lhs.dtype)


@operator("broadcast_logical_xor", shape=broadcast_shape, amp="widest")
@operator("_logical_xor", "_Logical_Xor", shape=all_alike, amp="widest")
def logical_xor(lhs: Tensor, rhs: Tensor) -> Tensor:
    """1 where exactly one is non-zero, else 0."""
    return torch.logical_xor(lhs, rhs).to(lhs.dtype)


@operator(
    "add_n",
    "ElementWiseSum",
    "_sparse_ElementWiseSum",
    "_sparse_add_n",
    shape=all_alike,
    counted_by="num_args",
    amp="widest",
    sparse=sparse.ADDITION_OF_ROWS,
)
def add_n(*args: Tensor) -> Tensor:
    """The sum of any number of arrays."""
    return functools.reduce(torch.add, args)
