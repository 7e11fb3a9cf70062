"""The operators that only `mx.npx` has."""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from .framework.cells import Dim, Dims, Size, known, unify
from .framework.params import Shape
from .framework.registry import operator
from .framework.rules import Params, Shapes, TypeRule, Types, all_alike, forward


@operator("_npx_relu", shape=all_alike)
def npx_relu(data: Tensor) -> Tensor:
    """`max(data, 0)`."""
    return torch.relu(data)


@operator("_npx_sigmoid", shape=all_alike)
def npx_sigmoid(data: Tensor) -> Tensor:
    """`1 / (1 + exp(-data))`."""
    return torch.sigmoid(data).to(data.dtype)


def npx_sizes(codes: Sequence[int], sizes: Sequence[Size], reverse: bool) -> Dims:
    """The shape that the codes of `npx.reshape` ask for."""
    wanted, source = (list(x[::-1] if reverse else x) for x in (codes, sizes))
    result: list[Size] = []
    while wanted:
        code = wanted.pop(0)
        needed = {-2: 1, -3: 1, -5: 2, -6: 1}.get(code, 0)
        if code < -6 or len(source) < needed or (code == -6 and len(wanted) < 2):
            raise ValueError(f"code {code} in {tuple(codes)} does not apply to this shape")
        if code == -2:
            result.append(source.pop(0))
        elif code == -3:
            if isinstance(dropped := source.pop(0), int) and dropped != 1:
                raise ValueError(f"code -3 drops only an axis of size 1, not {dropped}")
        elif code == -4:
            result, source = result + source, []
        elif code == -5:
            result.append(source.pop(0) * source.pop(0))
        elif code == -6:
            whole, pair = source.pop(0), (wanted.pop(0), wanted.pop(0))
            result += npx_filled(pair, [whole])
        else:
            result.append(code)
            source = source[1:]
    return npx_filled(result[::-1] if reverse else result, sizes)


def npx_filled(target: Sequence[Size], sizes: Sequence[Size]) -> Dims:
    """`target`, with its -1 worked out so that it holds as many elements as `sizes`."""
    total, rest = math.prod(sizes), math.prod(size for size in target if size != -1)
    if target.count(-1) > 1:
        raise ValueError(f"shape {tuple(target)} has more than one -1")
    settled = isinstance(total, int) and isinstance(rest, int)
    if settled and ((not rest or total % rest) if -1 in target else rest != total):
        raise ValueError(f"cannot reshape {total} elements into shape {tuple(target)}")
    return tuple(total // rest if size == -1 else size for size in target)


def _reshape_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.order != "C":
        raise ValueError(f"only order C is supported, not {p.order}")
    outputs[0].unify(npx_sizes(p.newshape, inputs[0].dims, p.reverse))
    source, target = inputs[0].dims, outputs[0].dims
    blanks, rest = [size for size in source if not known(size)], math.prod(filter(known, source))
    if len(blanks) == 1 and rest and known(*target):
        unify(blanks[0], math.prod(target) // rest)


@operator("_npx_reshape", "_npi_reshape", shape=_reshape_shape)
def npx_reshape(a: Tensor, *, newshape: Shape, reverse: bool = False, order: str = "C") -> Tensor:
    """Reshape by codes, which with `reverse` apply from the last axis.

    -1 is worked out, -2 keeps an axis, -3 drops one of size 1, -4 keeps all the rest, -5 merges
    two, and -6 splits one into the next two sizes.
    """
    return a.reshape(npx_sizes(newshape, a.shape, reverse))


def _gives(dtype: torch.dtype, takes: torch.dtype | None = None) -> TypeRule:
    def rule(inputs: Types, outputs: Types, p: Params) -> None:
        outputs[0].unify(dtype)
        if takes is not None:
            inputs[0].unify(takes)

    return rule


@operator(
    "_npx_nonzero",
    "_npi_nonzero",
    shape=forward(lambda p, x: (Dim(), max(len(x), 1))),
    dtype=_gives(torch.int64),
)
def npx_nonzero(x: Tensor) -> Tensor:
    """A row with the position of each element that is not zero."""
    return torch.nonzero(torch.atleast_1d(x))


@operator(
    "_npx_constraint_check",
    shape=forward(lambda p, x: ()),
    dtype=_gives(torch.bool, torch.bool),
    exportable=False,
)
def npx_constraint_check(input: Tensor, *, msg: str = "Constraint violated.") -> Tensor:
    """True if every element is; otherwise this raises a ValueError that says `msg`."""
    holds = input.all()
    if not holds:
        raise ValueError(msg)
    return holds
