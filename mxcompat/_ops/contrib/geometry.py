"""The box arithmetic that the detection operators share.

Boxes lie along the last axis, as corners (left, top, right, bottom) unless a name says centres
(x, y, width, height).
"""

from __future__ import annotations

import torch
from torch import Tensor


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
    """Intersection over union of (..., n, 4) and (..., m, 4) boxes, as (..., n, m).

    Two empty boxes give NaN.
    """
    left, top, right, bottom = first.movedim(-1, 0)[..., None]
    left2, top2, right2, bottom2 = second.movedim(-1, 0).contiguous()[..., None, :]
    shared = torch.minimum(right, right2).sub_(torch.maximum(left, left2)).relu_()
    shared *= torch.minimum(bottom, bottom2).sub_(torch.maximum(top, top2)).relu_()
    areas = (right - left) * (bottom - top) + (right2 - left2) * (bottom2 - top2)
    return shared.div_(areas.sub_(shared))
