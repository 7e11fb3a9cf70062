"""Products of vectors, matrices and tensors."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.cells import Dims, Size
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, forward
from ..tensor.axes import distinct_axes
from .common import broadcast_dims, match_sizes


def _contracted_dims(a: Dims, b: Dims, a_axes: Shape, b_axes: Shape) -> Dims:
    if len(a_axes) != len(b_axes):
        raise ValueError(f"the axes {a_axes} and {b_axes} cannot be paired")
    left, right = distinct_axes(a_axes, len(a)), distinct_axes(b_axes, len(b))
    for i, j in zip(left, right, strict=True):
        match_sizes(a[i], b[j])
    return (
        *(size for i, size in enumerate(a) if i not in left),
        *(size for i, size in enumerate(b) if i not in right),
    )


def contract(a: Tensor, b: Tensor, a_axes: Shape, b_axes: Shape) -> Tensor:
    """The sums of products over paired axes. An array with no axes just scales the other."""
    if not a.ndim or not b.ndim:
        return a * b
    return torch.tensordot(a, b, (list(a_axes), list(b_axes)))


@forward
def _dot_shape(p: Params, a: Dims, b: Dims) -> Dims:
    return _contracted_dims(a, b, (-1,), (-min(len(b), 2),)) if a and b else a + b


@operator("_np_dot", shape=_dot_shape)
def np_dot(a: Tensor, b: Tensor) -> Tensor:
    """The sums of products over the last axis of `a` and the last but one of `b`."""
    return a @ b if a.ndim and b.ndim in (1, 2) else contract(a, b, (-1,), (-2,))


@forward
def _tensordot_shape(p: Params, a: Dims, b: Dims) -> Dims:
    return _contracted_dims(a, b, p.a_axes_summed, p.b_axes_summed) if a and b else a + b


@operator("_npi_tensordot", shape=_tensordot_shape)
def np_tensordot(a: Tensor, b: Tensor, *, a_axes_summed: Shape, b_axes_summed: Shape) -> Tensor:
    """The sums of products over the given pairs of axes."""
    return contract(a, b, a_axes_summed, b_axes_summed)


@forward
def _counted_tensordot_shape(p: Params, a: Dims, b: Dims) -> Dims:
    if p.axes < 0:
        raise ValueError(f"axes must not be negative, but is {p.axes}")
    pairs = tuple(range(-p.axes, 0)), tuple(range(p.axes))
    return _contracted_dims(a, b, *pairs) if a and b else a + b


@operator("_npi_tensordot_int_axes", shape=_counted_tensordot_shape)
def np_tensordot_int_axes(a: Tensor, b: Tensor, *, axes: int) -> Tensor:
    """The sums of products over the last `axes` axes of `a` and as many first ones of `b`."""
    return contract(a, b, tuple(range(-axes, 0)), tuple(range(axes)))


@forward
def _matmul_shape(p: Params, a: Dims, b: Dims) -> Dims:
    if not a or not b:
        raise ValueError("both arrays need at least one axis")
    match_sizes(a[-1], b[-min(len(b), 2)])
    return (*broadcast_dims(a[:-2], b[:-2]), *a[-2:-1], *b[1:][-1:])


@operator("_npi_matmul", shape=_matmul_shape, outputs=["out"])
def np_matmul(a: Tensor, b: Tensor) -> Tensor:
    """The matrix product. The axes before the last two broadcast."""
    return a @ b


def _label_sizes(term: str, dims: Dims) -> tuple[list[tuple[str, Size]], Dims]:
    """Each letter of an operand's subscripts with its size, and the sizes that `...` covers."""
    before, dots, after = term.partition("...")
    spare = len(dims) - len(before + after)
    if spare < 0 or (spare and not dots) or not all(map(str.isalpha, before + after)):
        raise ValueError(f"the subscripts {term!r} do not fit shape {dims}")
    start, stop = len(before), len(before) + spare
    return list(zip(before + after, dims[:start] + dims[stop:], strict=True)), dims[start:stop]


@forward
def _einsum_shape(p: Params, *shapes: Dims) -> Dims:
    terms, arrow, result = p.subscripts.replace(" ", "").partition("->")
    if terms.count(",") + 1 != len(shapes):
        raise ValueError(f"the subscripts {p.subscripts!r} are not for {len(shapes)} arrays")
    sizes: dict[str, Size] = {}
    batch: Dims = ()
    for term, dims in zip(terms.split(","), shapes, strict=True):
        labelled, covered = _label_sizes(term, dims)
        batch = broadcast_dims(batch, covered)
        for label, size in labelled:
            (sizes[label],) = broadcast_dims((sizes.get(label, 1),), (size,))
    if not arrow:
        result = "..." + "".join(sorted(label for label in sizes if terms.count(label) == 1))
    before, dots, after = result.partition("...")
    if not sizes.keys() >= set(before + after):
        raise ValueError(f"the output {result!r} has a subscript that no array has")
    return (*map(sizes.get, before), *(batch if dots else ()), *map(sizes.get, after))


@operator("_npi_einsum", shape=_einsum_shape)
def np_einsum(*data: Tensor, num_args: int, subscripts: str = "", optimize: int = 0) -> Tensor:
    """The sums of products that `subscripts` describes, in Einstein's notation."""
    return torch.einsum(subscripts, *data).to(data[0].dtype)


@forward
def _polyval_shape(p: Params, coefficients: Dims, x: Dims) -> Dims:
    if len(coefficients) > 1:
        raise ValueError("the coefficients must be a vector")
    return x


@operator("_npi_polyval", shape=_polyval_shape, exportable=False)
def np_polyval(p: Tensor, x: Tensor) -> Tensor:
    """The polynomial with the coefficients `p`, highest power first, at each of `x`."""
    total = torch.zeros_like(x)
    for coefficient in p.reshape(-1):
        total = total * x + coefficient
    return total
