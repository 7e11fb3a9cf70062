"""The fast paths of `selection`, for each kind of device.

A greedy choice depends on all those before it. Here it is found in passes, each of which settles
at least one more choice, and in practice a few settle all. The host waits for a GPU whenever it
asks whether they have, so there it asks after ever longer runs of passes. On a CPU asking is free,
and the work is cut to the boxes that are left instead.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import torch
from torch import Tensor

from .geometry import at_least_single, pairwise_iou

#: Suppression settles at most this many boxes of an image at a time.
CPU_BLOCK, GPU_BLOCK = 128, 512
#: About this many pairs of boxes are compared at a time. On a CPU they fit the cache.
CPU_PAIRS, GPU_PAIRS = 2**17, 2**24
#: The passes that a GPU is given before the first question. Each further run is four times longer.
GPU_PASSES = 12

#: From two batches of boxes, a table that holds 1 for each pair that cannot both survive.
Clashes = Callable[[Tensor, Tensor], Tensor]


def top_positions(scores: Tensor, count: int) -> Tensor:
    """The fast path of `selection.highest`, which sorts no more than it keeps."""
    if scores.dtype == torch.float64:
        return scores.argsort(dim=-1, descending=True, stable=True)[..., :count]
    # `topk` orders ties arbitrarily, so it gets integers that hold a score and then its position.
    bits = (scores + 0.0).view(torch.int32)  # Adding zero turns -0 into 0.
    keys = (bits ^ (bits >> 31).bitwise_and_(2**31 - 1)).long().mul_(2**32)
    keys -= torch.arange(scores.shape[-1], device=scores.device)
    return keys.topk(count).indices


def _unbeaten(free: Tensor, alive: Tensor, clashes: Tensor) -> Tensor:
    """Which of the `free` boxes clash with none that is `alive`. All three hold zeros and ones."""
    return torch.bmm(alive, clashes).eq_(0).mul_(free)


def _sweep_on_gpu(
    boxes: Tensor, valid: Tensor, clashes: Clashes, passes: int
) -> tuple[Tensor, Tensor]:
    """The survivors after `passes` for each block, and whether those were enough."""
    kept, settled = valid[:, None].to(boxes.dtype), valid.new_ones(())
    size = min(max(GPU_PAIRS // valid.numel(), 1), GPU_BLOCK)
    for start in range(0, boxes.shape[1], size):
        table = clashes(boxes[:, start : start + size], boxes[:, start:]).triu_(1)
        free = alive = kept[..., start : start + size]
        for _ in range(min(passes, table.shape[1])):
            before, alive = alive, _unbeaten(free, alive, table[..., :size])
        settled &= (before == alive).all()
        kept[..., start:] = _unbeaten(kept[..., start:], alive, table)
    return kept[:, 0].bool(), settled


def _settle(boxes: Tensor, valid: Tensor, clashes: Clashes) -> Tensor:
    """The survivors, with all the boxes of an image as one block."""
    table = clashes(boxes, boxes).triu_(1)
    free = alive = valid[:, None].to(boxes.dtype)
    while not torch.equal(alive, update := _unbeaten(free, alive, table)):
        alive = update
    return alive[:, 0].bool()


def _sweep_on_cpu(boxes: Tensor, clashes: Clashes, enough: float) -> Tensor:
    """The positions of the survivors of (count, 4) boxes. The beaten ones drop out at once."""

    def unbeaten(winners: Tensor, others: Tensor) -> Tensor:
        if not len(winners) or not len(others):
            return others
        stripes = others.split(max(CPU_PAIRS // len(winners), 1))
        rivals = boxes[None, winners]
        return others[torch.cat([clashes(rivals, boxes[None, x])[0].sum(0) for x in stripes]) == 0]

    waiting, later = torch.arange(0), torch.arange(len(boxes))
    survivors, reach = waiting, int(min(2 * enough, len(boxes)))
    while len(survivors) < enough and len(waiting) + len(later):
        if not len(waiting):  # Boxes that may never be needed are not looked at until they are.
            waiting, later = unbeaten(survivors, later[:reach]), later[reach:]
            continue
        block, waiting = waiting[:CPU_BLOCK], waiting[CPU_BLOCK:]
        block = block[_settle(boxes[None, block], block[None] >= 0, clashes)[0]]
        survivors, waiting = torch.cat([survivors, block]), unbeaten(block, waiting)
    return survivors


def _suppress_in_groups(
    boxes: Tensor, valid: Tensor, classes: Tensor | None, clashes: Clashes, enough: float
) -> Tensor:
    """Take each class of each image by itself: the large ones singly, and the small in batches."""
    members = valid.flatten().nonzero()[:, 0]
    group = members // valid.shape[1]
    if classes is not None:
        group, order = (group + len(valid) * classes.flatten()[members].long()).sort(stable=True)
        members = members[order]
    sizes = group.unique_consecutive(return_counts=True)[1]
    largest_first = sizes.argsort(descending=True)
    starts, sizes = (sizes.cumsum(0) - sizes)[largest_first, None], sizes[largest_first, None]
    kept, boxes = valid.new_zeros(valid.numel()), boxes.flatten(0, 1)
    while len(sizes):
        longest = int(sizes[0])
        count = 1 if longest > CPU_BLOCK else max(CPU_PAIRS // longest**2, 1)
        present = torch.arange(longest) < sizes[:count]
        index = members[(starts[:count] + torch.arange(longest)) * present]
        if longest > CPU_BLOCK:
            kept[index[0, _sweep_on_cpu(boxes[index[0]], clashes, enough)]] = True
        else:
            kept[index[_settle(boxes[index], present, clashes)]] = True
        starts, sizes = starts[count:], sizes[count:]
    return kept.view_as(valid)


def suppress_in_passes(
    boxes: Tensor,
    valid: Tensor,
    threshold: float,
    classes: Tensor | None = None,
    *,
    inclusive: bool = False,
    enough: float = math.inf,
) -> Tensor:
    """The fast path of `selection.suppress`."""

    def clashes(first: Tensor, second: Tensor) -> Tensor:
        iou = pairwise_iou(first[..., :4], second[..., :4])
        close = iou.ge_(threshold) if inclusive else iou.gt_(threshold)
        return close.mul_(first[..., 4:] == second[:, None, :, 4]) if first.shape[2] > 4 else close

    boxes = at_least_single(boxes)
    if not valid.numel():
        return valid
    if boxes.is_cpu and valid.numel() * valid.shape[1] > CPU_BLOCK**2:
        return _suppress_in_groups(boxes, valid, classes, clashes, enough)
    if classes is not None:
        boxes = torch.cat([boxes, classes.trunc()[..., None]], 2)
    if boxes.is_cpu:
        return _settle(boxes, valid, clashes)
    passes = GPU_PASSES
    while True:
        kept, settled = _sweep_on_gpu(boxes, valid, clashes, passes)
        if settled:
            return kept
        passes *= 4
