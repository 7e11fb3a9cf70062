"""Shape and dtype rules that many operators share.

A rule is `rule(inputs, outputs, p)`: lists of cells, and the parsed parameters. It unifies what
it can and raises ValueError for what is wrong. Rules also check every imperative call, once for
each combination of shapes, so operator functions need not check their arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from ..._core.state import state
from .cells import Dim, Dims, ShapeCell, Size, TypeCell

Params = Any
Shapes = Sequence[ShapeCell]
Types = Sequence[TypeCell]
ShapeRule = Callable[[Shapes, Shapes, Params], None]
TypeRule = Callable[[Types, Types, Params], None]


def all_alike(inputs: Sequence[Any], outputs: Sequence[Any], p: Params) -> None:
    """Every input and output has one shape, or one dtype."""
    cells = [*inputs, *outputs]
    for cell in cells[1:]:
        cell.unify(cells[0])


def like_input(*indices: int) -> Callable[[Sequence[Any], Sequence[Any], Params], None]:
    """The outputs and the inputs at `indices` are alike; other inputs are free."""

    def rule(inputs: Sequence[Any], outputs: Sequence[Any], p: Params) -> None:
        all_alike([inputs[i] for i in indices if i < len(inputs)], outputs, p)

    return rule


def forward(formula: Callable[..., Iterable[Size]]) -> ShapeRule:
    """A rule from `formula(p, *input_dims)`, which gives the dims of every output."""

    def rule(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        dims = tuple(formula(p, *(cell.dims for cell in inputs)))
        for output in outputs:
            output.unify(dims)

    return rule


def output_dtype(fixed: torch.dtype | None = None) -> TypeRule:
    """The outputs have dtype `fixed`, or else `p.dtype`, or else that of the first input."""

    def rule(inputs: Types, outputs: Types, p: Params) -> None:
        for output in outputs:
            output.unify(fixed or p.dtype or inputs[0])

    return rule


def declared(shape: Sequence[int] | None) -> Dims | None:
    """A shape as users write it: 0 and () are unknown, or -1 and None in NumPy shape mode."""
    if shape is None or not (len(shape) or state.np_shape):
        return None
    blanks = (-1,) if state.np_shape else (-1, 0)
    return tuple(Dim() if size in blanks else int(size) for size in shape)


def shape_parameter(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    """The output has shape `p.shape`, in which sizes may be left unknown."""
    if (dims := declared(p.shape)) is not None:
        outputs[0].unify(dims)


def fill_shape_and_dtype(p: Params, shape: tuple[int, ...], dtype: torch.dtype) -> dict[str, Any]:
    """For `fill=`: take `shape` and `dtype` from the output."""
    return {"shape": shape, "dtype": dtype}
