"""The region proposals of Faster R-CNN. Boxes here include their last row and column of pixels."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..exporting import refuse_tracing
from ..framework.params import Floats
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import floats_alike
from .checks import positive, sized
from .geometry import at_least_single
from .selection import best_first, suppress, take_rows, true_first


def _rules(images: int | None) -> dict[str, Any]:
    def shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        positive(p, "rpn_post_nms_top_n", "feature_stride", "scales", "ratios")
        kinds = len(p.scales) * len(p.ratios)
        batch, _, height, width = sized(inputs[0], images, 2 * kinds, None, None)
        inputs[1].unify((batch, 4 * kinds, height, width))
        inputs[2].unify((batch, 3))
        for output, columns in zip(outputs, (5, 1), strict=False):
            output.unify((batch * p.rpn_post_nms_top_n, columns))

    return {
        "shape": shape,
        "dtype": floats_alike,
        "outputs": lambda p: ("output", "score")[: 1 + p.output_score],
        "all_outputs": 2,
    }


def anchor_extents(
    stride: int, scales: tuple[float, ...], ratios: tuple[float, ...]
) -> list[tuple[float, float]]:
    """The width and height of each kind of anchor, rounded to whole pixels before scaling."""
    extents = []
    for ratio in ratios:
        width = math.floor(math.sqrt(math.floor(stride * stride / ratio)) + 0.5)
        height = math.floor(width * ratio + 0.5)
        extents += [(width * scale, height * scale) for scale in scales]
    return extents


@operator("_contrib_MultiProposal", amp="widest", **_rules(images=None))
def multi_proposal(
    cls_prob: Tensor,
    bbox_pred: Tensor,
    im_info: Tensor,
    *,
    rpn_pre_nms_top_n: int = 6000,
    rpn_post_nms_top_n: int = 300,
    threshold: float = 0.7,
    rpn_min_size: int = 16,
    scales: Floats = (4, 8, 16, 32),
    ratios: Floats = (0.5, 1, 2),
    feature_stride: int = 16,
    output_score: bool = False,
    iou_loss: bool = False,
) -> Tensor | tuple[Tensor, Tensor]:
    """The best regions of each image, as (image, left, top, right, bottom). Too few are repeated.

    Each row of `im_info` is an image's height, width and scale. There is no gradient.
    """
    # The axes are (image, kind of anchor, x and y, row, column), so that the long ones come last.
    first, second = at_least_single(bbox_pred.detach()).unflatten(1, (-1, 4)).chunk(2, 2)
    y, x = (torch.arange(n, dtype=first.dtype, device=first.device) for n in first.shape[3:])
    cells = torch.stack(torch.meshgrid(x, y, indexing="xy"))
    middles = cells * feature_stride + (feature_stride - 1) / 2
    extents = cells.new_tensor(anchor_extents(feature_stride, scales, ratios))[..., None, None]
    if iou_loss:
        low, high = middles - extents / 2 + 0.5 + first, middles + extents / 2 - 0.5 + second
    else:
        middles, half = first * extents + middles, second.exp() * extents / 2
        low, high = middles - half + 0.5, middles + half - 0.5
    info = at_least_single(im_info.detach())[:, None, :, None, None]
    size, smallest = info[:, :, :2].flip(2), rpn_min_size * info[:, :, 2:]
    low, high = (torch.minimum(corner, size - 1).clamp_(min=0) for corner in (low, high))
    small = torch.logical_or(*(high - low + 1 < smallest).chunk(2, 2))
    padding = torch.logical_or(*(cells >= (size / feature_stride).floor()).chunk(2, 2))
    margin = small * (smallest / 2)
    scores = cls_prob.detach().chunk(2, 1)[1].masked_fill((small | padding)[:, :, 0], -1)
    scores = scores.permute(0, 2, 3, 1).flatten(1)
    boxes = torch.cat([low - margin, high + margin], 2).permute(0, 3, 4, 1, 2).flatten(1, 3)

    refuse_tracing()
    count = scores.shape[1]
    count = torch.sym_min(rpn_pre_nms_top_n, count) if rpn_pre_nms_top_n > 0 else count
    order = best_first(scores, count)
    outer = take_rows(boxes, order) + cells.new_tensor([-0.5, -0.5, 0.5, 0.5])
    valid = torch.ones_like(order, dtype=torch.bool)
    kept = suppress(outer, valid, threshold, enough=rpn_post_nms_top_n)
    nth = torch.arange(rpn_post_nms_top_n, device=kept.device) % kept.sum(1, keepdim=True)
    order = order.gather(1, true_first(kept).gather(1, nth))
    number = torch.arange(order.shape[0], device=kept.device)[:, None, None]
    number = number.to(boxes.dtype).expand(*order.shape, 1)
    regions = torch.cat([number, take_rows(boxes, order), scores.gather(1, order)[..., None]], 2)
    rois, best_scores = regions.flatten(0, 1).to(cls_prob.dtype).split(5, 1)
    return (rois, best_scores) if output_score else rois


# With one image, the two operators are the same.
operator("_contrib_Proposal", amp="widest", **_rules(images=1))(multi_proposal)
