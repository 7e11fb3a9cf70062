"""Box arithmetic and the greedy selections that the detection operators share.

Boxes lie along the last axis, as corners (left, top, right, bottom) unless a name says centres
(x, y, width, height).
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

#: Suppression settles this many boxes at a time, and compares them with this many others.
NMS_BLOCK, NMS_STRIPE = 128, 2048


def at_least_single(data: Tensor) -> Tensor:
    """`data` in float32 or float64. Areas and coordinates in pixels are too much for float16."""
    return data.to(torch.promote_types(data.dtype, torch.float32))


def to_centres(boxes: Tensor) -> Tensor:
    """Corners as centres."""
    low, high = boxes[..., :2], boxes[..., 2:]
    return torch.cat([(low + high) / 2, high - low], -1)


def to_corners(centres: Tensor) -> Tensor:
    """Centres as corners."""
    middle, half = centres[..., :2], centres[..., 2:] / 2
    return torch.cat([middle - half, middle + half], -1)


def box_offsets(boxes: Tensor, anchors: Tensor) -> Tensor:
    """How each box is shifted and, logarithmically, stretched from its anchor."""
    boxes, anchors = to_centres(boxes), to_centres(anchors)
    shift = (boxes[..., :2] - anchors[..., :2]) / anchors[..., 2:]
    return torch.cat([shift, (boxes[..., 2:] / anchors[..., 2:]).log()], -1)


def offset_boxes(offsets: Tensor, centres: Tensor) -> Tensor:
    """The inverse of `box_offsets`, for anchors given as centres."""
    middle = offsets[..., :2] * centres[..., 2:] + centres[..., :2]
    return to_corners(torch.cat([middle, offsets[..., 2:].exp() * centres[..., 2:]], -1))


def pairwise_iou(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union of (n, 4) and (m, 4) boxes, as (n, m). Two empty boxes give NaN."""
    left, top, right, bottom = first.T[:, :, None]
    left2, top2, right2, bottom2 = second.T.contiguous()
    shared = torch.minimum(right, right2).sub_(torch.maximum(left, left2)).relu_()
    shared *= torch.minimum(bottom, bottom2).sub_(torch.maximum(top, top2)).relu_()
    areas = (right - left) * (bottom - top) + (right2 - left2) * (bottom2 - top2)
    return shared.div_(areas.sub_(shared))


def best_first(scores: Tensor, count: int) -> Tensor:
    """The positions of the `count` highest scores (all, if it is negative), ties in order."""
    if not 0 < count < len(scores):
        return scores.argsort(descending=True, stable=True)
    # `topk` orders ties arbitrarily, so it only finds the cut.
    cut = scores.topk(count, sorted=False).values.nan_to_num(math.inf, math.inf, -math.inf).min()
    above = (~(scores < cut)).nonzero()[:, 0]
    return above[scores[above].argsort(descending=True, stable=True)[:count]]


def suppress(
    boxes: Tensor,
    threshold: float,
    classes: Tensor | None = None,
    *,
    inclusive: bool = False,
    enough: float = math.inf,
) -> Tensor:
    """Greedy non-maximum suppression of boxes that are sorted best first.

    A box goes if it overlaps a surviving earlier one of its class by more than `threshold`, or by
    as much if `inclusive`. Gives the survivors' positions, and may stop once it has `enough`.
    """

    def clashes(rows: Tensor, columns: Tensor) -> Tensor:
        iou = pairwise_iou(boxes[rows], boxes[columns])
        close = iou.ge_(threshold) if inclusive else iou.gt_(threshold)
        return close if classes is None else close * (classes[rows, None] == classes[columns])

    boxes = at_least_single(boxes)
    waiting = torch.arange(len(boxes), device=boxes.device)
    if classes is not None and len(boxes) > NMS_STRIPE:
        groups = [waiting[classes == name] for name in classes.unique()]
        found = [x[suppress(boxes[x], threshold, inclusive=inclusive)] for x in groups]
        return torch.cat(found).sort().values
    survivors = waiting[:0]
    while len(waiting) and len(survivors) < enough:
        block, waiting = waiting[:NMS_BLOCK], waiting[NMS_BLOCK:]
        within = clashes(block, block).triu_(1)
        # Each pass settles at least one more box, and in practice a few passes settle all.
        alive = within.new_ones(len(block))
        while not torch.equal(alive, update := (alive @ within).eq_(0)):
            alive = update
        block = block[alive.bool()]
        survivors = torch.cat([survivors, block])
        waiting = torch.cat([x[clashes(block, x).sum(0) == 0] for x in waiting.split(NMS_STRIPE)])
    return survivors


def match_greedily(scores: Tensor, threshold: float) -> Tensor:
    """The column matched to each row of (..., rows, columns) scores, or -1.

    The best free pair above `threshold` is taken again and again. A pair that is the best of both
    its row and its column is sure to be taken, so each round takes all of those.
    """
    scores = scores.masked_fill(~(scores > threshold), -math.inf)
    rows, columns = (torch.arange(size, device=scores.device) for size in scores.shape[-2:])
    matches = rows.new_full(scores.shape[:-1], -1)
    while True:
        (best, wanted), wanted_by = scores.max(-1), scores.argmax(-2)
        mutual = (best > -math.inf) & (wanted_by.gather(-1, wanted) == rows)
        if not mutual.any():
            return matches
        matches = torch.where(mutual, wanted, matches)
        taken = matches.gather(-1, wanted_by) == columns
        scores.masked_fill_(mutual[..., None] | taken[..., None, :], -math.inf)
