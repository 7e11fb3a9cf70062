"""Random choices among given things: categories, rows and ranks."""

from __future__ import annotations

import math
from typing import Annotated

import torch
from torch import Generator, Tensor

from ..framework.cells import known
from ..framework.params import Declared, Device, OpenShape, Shape, dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike, output_dtype

#: The largest index that each narrow dtype holds exactly.
_LARGEST_INDEX = {torch.uint8: 2**8 - 1, torch.float16: 2**11, torch.float32: 2**24}


def _multinomial_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    *batch, classes = inputs[0].dims
    if known(classes) and classes - 1 > _LARGEST_INDEX.get(p.dtype, classes):
        raise ValueError(f"dtype cannot hold the indices of {classes} categories")
    for output in outputs:
        output.unify((*batch, *p.shape) or (1,))


def _multinomial_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(p.dtype)
    all_alike(inputs, outputs[1:], p)


@operator(
    "_sample_multinomial",
    "sample_multinomial",
    shape=_multinomial_shape,
    dtype=_multinomial_dtype,
    outputs=lambda p: 1 + p.get_prob,
)
def sample_multinomial(
    data: Tensor,
    *,
    shape: Shape = (),
    get_prob: bool = False,
    dtype: Annotated[torch.dtype, dtypes("float16 float32 float64 int32 uint8")] = torch.int32,
    generator: Generator | None,
) -> Tensor | tuple[Tensor, Tensor]:
    """Categories drawn by the probabilities on the last axis, and optionally their logarithms."""
    rows = data.reshape(-1, data.shape[-1])
    bounds = rows.detach().cumsum(1, dtype=torch.promote_types(data.dtype, torch.float32))
    points = bounds.new_empty(len(rows), math.prod(shape)).uniform_(generator=generator)
    # A row that sums to less than 1 must not yield a category past its end.
    points *= bounds[:, -1:].clamp(max=1)
    chosen = torch.searchsorted(bounds, points, right=True).clamp(max=data.shape[-1] - 1)
    shape = (*data.shape[:-1], *shape) or (1,)
    categories = chosen.reshape(shape).to(dtype)
    return (categories, rows.gather(1, chosen).log().reshape(shape)) if get_prob else categories


@operator("_shuffle", "shuffle", shape=all_alike, amp_bfloat16="any", numpy_names=["_npi_shuffle"])
def shuffle(data: Tensor, *, generator: Generator | None) -> Tensor:
    """`data` in a random order along its first axis."""
    return data[torch.randperm(len(data), generator=generator, device=data.device)]


def _zipfian_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if len(p.shape or ()) != 2 or min(p.shape) <= 0:
        raise ValueError(f"shape must be (rows, samples), not {p.shape}")
    outputs[0].unify(p.shape)
    outputs[1].unify(p.shape[:1])


def distinct_zipfian(
    count: int, range_max: int, device: torch.device | None, generator: Generator | None
) -> tuple[Tensor, Tensor]:
    """The first `count` distinct values of a log-uniform stream, and the draws that they took."""
    if count > range_max:
        raise ValueError(f"there are not {count} distinct values below {range_max}")
    stream = torch.empty(0, dtype=torch.int64, device=device)
    while True:
        size = max(2 * count, len(stream))
        unit = torch.rand(size, dtype=torch.float64, device=device, generator=generator)
        stream = torch.cat([stream, (range_max**unit).round().long() - 1])
        values, positions = stream.sort(stable=True)
        firsts = positions[values.diff(prepend=values[:1] - 1) > 0].sort().values
        if len(firsts) >= count:
            return stream[firsts[:count]], firsts[count - 1] + 1


@operator(
    "_sample_unique_zipfian",
    shape=_zipfian_shape,
    dtype=output_dtype(torch.int64),
    outputs=2,
    fill=lambda p, shape, dtype: {"shape": shape},
)
def sample_unique_zipfian(
    *,
    range_max: int,
    shape: OpenShape = None,
    ctx: Annotated[Device, Declared(None)] = None,
    generator: Generator | None,
) -> tuple[Tensor, Tensor]:
    """Rows of distinct log-uniform integers below `range_max`, and the draws that each took."""
    rows, count = shape or ()
    found = [distinct_zipfian(count, range_max, ctx, generator) for _ in range(rows)]
    return torch.stack([x for x, _ in found]), torch.stack([tries for _, tries in found])
