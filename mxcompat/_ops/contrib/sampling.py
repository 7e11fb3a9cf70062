"""Reading feature maps at many places at once, for the region and deformable operators.

A map becomes a table with a row for each pixel, and each result is a bag of its rows.
`embedding_bag` then pools whole rows, and never holds the gathered pixels in memory.
"""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..exporting import State, capturing, exporting_to_onnx, iterate
from ..tensor.scalars import bounded
from .geometry import at_least_single

#: The most pixel indices that are built at a time.
INDEX_BUDGET = 2**22


def pixel_table(maps: Tensor) -> Tensor:
    """(..., channels, height, width) maps as (pixels, channels), one plane after another."""
    return at_least_single(maps).movedim(-3, -1).reshape(-1, maps.shape[-3]).contiguous()


def sample_bilinear(
    table: Tensor, size: tuple[int, int], plane: Tensor, y: Tensor, x: Tensor, weight: Tensor
) -> Tensor:
    """The weighted sums of samples of a pixel table, as (..., channels).

    The other tensors broadcast to (..., samples). Beyond a plane's edge, the edge is repeated.
    """

    def neighbours(position: Tensor, count: int) -> tuple[Tensor, Tensor]:
        position = bounded(position, 0, count - 1)
        low = position.detach().long().clamp(0, count - 1)
        pair = torch.stack([low, (low + 1).clamp(max=count - 1)], -1)
        return pair, torch.stack([1 - (position - low), position - low], -1)

    (rows, row_shares), (columns, column_shares) = neighbours(y, size[0]), neighbours(x, size[1])
    rows = (plane[..., None] * size[0] + rows) * size[1]
    index, shares = torch.broadcast_tensors(
        rows[..., :, None] + columns[..., None, :],
        (weight[..., None] * row_shares)[..., :, None] * column_shares[..., None, :],
    )
    bags, bag_shares = (part.reshape(-1, 4 * index.shape[-3]) for part in (index, shares))
    if exporting_to_onnx():  # It would take the bags one by one.
        return (F.embedding(index.flatten(-3), table) * shares.flatten(-3)[..., None]).sum(-2)
    if bag_shares.requires_grad and not table.requires_grad:
        # PyTorch 2.4 fails unless the table asks for a gradient too.
        table = table.detach().requires_grad_()
    sums = F.embedding_bag(bags, table, mode="sum", per_sample_weights=bag_shares)
    return sums.reshape(*index.shape[:-3], table.shape[1])


def pool_by_steps(
    table: Tensor, firsts: Tensor, widths: Tensor, areas: Tensor, row: int, mode: str
) -> Tensor:
    """`pool_bins` with shapes that no value decides: each step takes one pixel of every bin."""

    def step(nth: Tensor, pooled: Tensor, table: Tensor, *bins: Tensor) -> State:
        firsts, widths, areas, row = bins
        more = nth < areas
        pixels = F.embedding((firsts + nth // widths * row + nth % widths) * more.long(), table)
        joined = torch.maximum(pooled, pixels) if mode == "max" else pooled + pixels
        return nth + 1, torch.where(more[..., None], joined, pooled)

    start = table.new_full((*firsts.shape, table.shape[1]), -math.inf if mode == "max" else 0)
    given = table, firsts, widths.clamp(min=1), areas, areas.new_full((), row)
    state = areas.new_zeros(()), start
    _, pooled = iterate(lambda nth, *rest: (nth < rest[-2]).any(), step, state, given)
    counts = areas[..., None]
    return torch.where(counts > 0, pooled if mode == "max" else pooled / counts, 0)


def pool_bins(
    table: Tensor,
    size: tuple[int, int],
    plane: Tensor,
    rows: tuple[Tensor, Tensor],
    columns: tuple[Tensor, Tensor],
    mode: str,
) -> Tensor:
    """The "max" or "mean" of each bin of each region, as (regions, channels, bins, bins).

    `rows` and `columns` are the (regions, bins) starts and stops of the bins, and `plane`
    broadcasts to (regions, bins, bins). Bins are cut to the map, and an empty one gives 0.
    """
    top, bottom = (edge.long().clamp(0, size[0])[:, :, None] for edge in rows)
    left, right = (edge.long().clamp(0, size[1])[:, None, :] for edge in columns)
    firsts = (plane * size[0] + top) * size[1] + left
    widths = (right - left).clamp(min=0).expand_as(firsts)
    areas = (bottom - top).clamp(min=0) * widths
    if capturing():
        return pool_by_steps(table, firsts, widths, areas, size[1], mode).permute(0, 3, 1, 2)
    step = max(1, INDEX_BUDGET // (size[0] * size[1]))
    chunks = [part.split(step) for part in (firsts, widths, areas)]
    # All the sizes are read at once, since each reading makes the host wait for a GPU.
    totals = torch.stack([area.sum() for area in chunks[2]]).tolist()
    pooled = []
    for total, *parts in zip(totals, *chunks, strict=True):
        first, width, area = (part.flatten() for part in parts)
        starts, bag = area.cumsum(0) - area, torch.repeat_interleave(area, output_size=total)
        nth = torch.arange(len(bag), device=bag.device) - starts[bag]
        index = first[bag] + nth // width[bag] * size[1] + nth % width[bag]
        pooled.append(F.embedding_bag(index, table, starts, mode=mode))
    return torch.cat(pooled).reshape(*firsts.shape, table.shape[1]).permute(0, 3, 1, 2)
