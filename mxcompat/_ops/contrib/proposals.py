"""The region proposals of Faster R-CNN. Boxes here include their last row and column of pixels."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..framework.params import Floats
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import floats_alike
from .checks import positive, sized
from .geometry import at_least_single, best_first, offset_boxes, suppress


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


@operator("_contrib_MultiProposal", **_rules(images=None))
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
    all_deltas = at_least_single(bbox_pred.detach()).unflatten(1, (-1, 4)).permute(0, 3, 4, 1, 2)
    all_scores = cls_prob.detach().chunk(2, 1)[1].permute(0, 2, 3, 1)
    y, x = (torch.arange(size, device=cls_prob.device) for size in cls_prob.shape[2:])
    cells = torch.stack(torch.meshgrid(x, y, indexing="xy"), -1)[:, :, None].to(all_deltas.dtype)
    extents = cells.new_tensor(anchor_extents(feature_stride, scales, ratios))
    middles = cells * feature_stride + (feature_stride - 1) / 2
    anchors = torch.cat(torch.broadcast_tensors(middles, extents), -1)
    outward = cells.new_tensor([-0.5, -0.5, 0.5, 0.5])
    regions = []
    for image, info in enumerate(at_least_single(im_info.detach())):
        deltas, size, smallest = all_deltas[image], info[:2].flip(0), rpn_min_size * info[2]
        if iou_loss:
            boxes = offset_boxes(torch.zeros_like(deltas), anchors) - outward + deltas
        else:
            boxes = offset_boxes(deltas, anchors) - outward
        boxes = torch.minimum(boxes, size.repeat(2) - 1).clamp(min=0)
        small = (boxes[..., 2:] - boxes[..., :2] + 1 < smallest).any(-1)
        padding = (cells >= (size / feature_stride).floor()).any(-1)
        boxes = (boxes + small[..., None] * outward * smallest).reshape(-1, 4)
        scores = all_scores[image].masked_fill(small | padding, -1).flatten()
        order = best_first(scores, rpn_pre_nms_top_n)
        order = order[suppress(boxes[order] + outward, threshold, enough=rpn_post_nms_top_n)]
        order = order[torch.arange(rpn_post_nms_top_n, device=order.device) % len(order)]
        number = boxes.new_full((len(order), 1), image)
        regions.append(torch.cat([number, boxes[order], scores[order, None]], 1))
    rois, best_scores = torch.cat(regions).to(cls_prob.dtype).split(5, 1)
    return (rois, best_scores) if output_score else rois


# With one image, the two operators are the same.
operator("_contrib_Proposal", **_rules(images=1))(multi_proposal)
