"""The anchors, training targets and detections of SSD. None of them passes a gradient."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..framework.params import Floats
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import floats_alike
from .checks import counted, positive, sized
from .geometry import (
    at_least_single,
    best_first,
    box_offsets,
    match_greedily,
    offset_boxes,
    pairwise_iou,
    suppress,
    to_centres,
)


def _prior_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    counted(p, 2, "steps", "offsets")
    positive(p, "ratios")
    if not (p.sizes and p.ratios):
        raise ValueError("sizes and ratios cannot be empty")
    if not all(0 <= offset <= 1 for offset in p.offsets) or math.prod(p.steps) < 0:
        raise ValueError("offsets must lie in [0, 1], and steps must have one sign")
    if len(dims := inputs[0].dims) < 4:
        raise ValueError("data must be (batch, channels, height, width)")
    outputs[0].unify((1, dims[2] * dims[3] * (len(p.sizes) + len(p.ratios) - 1), 4))


@operator("_contrib_MultiBoxPrior", shape=_prior_shape, dtype=floats_alike)
def multibox_prior(
    data: Tensor,
    *,
    sizes: Floats = (1,),
    ratios: Floats = (1,),
    clip: bool = False,
    steps: Floats = (-1, -1),
    offsets: Floats = (0.5, 0.5),
) -> Tensor:
    """Anchors for each pixel: every size at the first ratio, then the first size at the others."""
    height, width = data.shape[2:4]
    steps = steps if min(steps) > 0 else (1 / height, 1 / width)
    y, x = (
        (torch.arange(size, dtype=torch.float32, device=data.device) + offset) * step
        for size, offset, step in zip((height, width), offsets, steps, strict=True)
    )
    centres = torch.stack(torch.meshgrid(x, y, indexing="xy"), -1).reshape(-1, 1, 2)
    kinds = [(size, ratios[0]) for size in sizes] + [(sizes[0], ratio) for ratio in ratios[1:]]
    extents = [(size * height / width * ratio**0.5, size / ratio**0.5) for size, ratio in kinds]
    half = centres.new_tensor(extents) / 2
    anchors = torch.cat([centres - half, centres + half], -1).reshape(1, -1, 4).to(data.dtype)
    return anchors.clamp(0, 1) if clip else anchors


def _target_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    counted(p, 4, "variances")
    if p.negative_mining_ratio > 0:
        positive(p, "negative_mining_thresh")
    _, count, _ = sized(inputs[0], 1, None, 4)
    batch, _, columns = sized(inputs[1], None, None, None)
    sized(inputs[2], batch, None, count)
    for output, size in zip(outputs, (4 * count, 4 * count, count), strict=True):
        output.unify((batch, size))
    if columns < 5:
        raise ValueError("each label must be (class, left, top, right, bottom, ...)")


@operator(
    "_contrib_MultiBoxTarget",
    shape=_target_shape,
    dtype=floats_alike,
    outputs=("loc_target", "loc_mask", "cls_target"),
)
def multibox_target(
    anchor: Tensor,
    label: Tensor,
    cls_pred: Tensor,
    *,
    overlap_threshold: float = 0.5,
    ignore_label: float = -1,
    negative_mining_ratio: float = -1,
    negative_mining_thresh: float = 0.5,
    minimum_negative_samples: int = 0,
    variances: Floats = (0.1, 0.1, 0.2, 0.2),
) -> tuple[Tensor, Tensor, Tensor]:
    """The offsets, their mask and the class (0 is background) that each anchor should predict.

    Each object takes its best anchor, and other anchors join an object that they overlap enough.
    With mining, only the negatives that look least like background count; the rest are ignored.
    """
    anchors = at_least_single(anchor.detach()[0])
    offsets = anchors.new_zeros(len(label), len(anchors), 4)
    mask, classes = torch.zeros_like(offsets), anchors.new_full(offsets.shape[:2], ignore_label)
    for image, objects in enumerate(at_least_single(label.detach())):
        objects = objects[(objects[:, 0] == -1).cumsum(0) == 0]
        if not len(objects):
            continue
        iou = pairwise_iou(anchors, objects[:, 1:5]).nan_to_num_(0)
        claimed, (overlap, nearest) = match_greedily(iou, 1e-6), iou.max(1)
        matched = claimed >= 0
        if overlap_threshold > 0:
            matched |= overlap > overlap_threshold
        if negative_mining_ratio > 0:
            wanted = max(int(matched.sum() * negative_mining_ratio), minimum_negative_samples)
            free = (~matched & (overlap < negative_mining_thresh)).nonzero()[:, 0]
            background = cls_pred.detach()[image].softmax(0, dtype=anchors.dtype)[0, free]
            classes[image, free[best_first(-background, wanted)[:wanted]]] = 0
        else:
            classes[image] = 0
        found = objects[torch.where(claimed >= 0, claimed, nearest)[matched]]
        offsets[image, matched] = box_offsets(found[:, 1:5], anchors[matched])
        mask[image, matched], classes[image, matched] = 1, found[:, 0] + 1
    offsets /= offsets.new_tensor(variances)
    dtype = anchor.dtype
    return offsets.flatten(1).to(dtype), mask.flatten(1).to(dtype), classes.to(dtype)


def _detection_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    counted(p, 4, "variances")
    if p.background_id != 0:
        raise ValueError("background_id must be 0: MXNet took class 0 whatever was given here")
    batch, _, count = sized(inputs[0], None, None, None)
    inputs[2].unify((1, count, 4))
    inputs[1].unify((batch, 4 * inputs[2].dims[1]))
    outputs[0].unify((batch, count, 6))


@operator("_contrib_MultiBoxDetection", shape=_detection_shape, dtype=floats_alike)
def multibox_detection(
    cls_prob: Tensor,
    loc_pred: Tensor,
    anchor: Tensor,
    *,
    clip: bool = True,
    threshold: float = 0.01,
    background_id: int = 0,
    nms_threshold: float = 0.5,
    force_suppress: bool = False,
    variances: Floats = (0.1, 0.1, 0.2, 0.2),
    nms_topk: int = -1,
) -> Tensor:
    """Rows of (class, score, left, top, right, bottom). A suppressed row's class is -1."""
    scores, classes = cls_prob.detach()[:, background_id + 1 :].max(1)
    offsets = loc_pred.detach().unflatten(1, (-1, 4)) * loc_pred.new_tensor(variances)
    boxes = offset_boxes(offsets, to_centres(anchor.detach()))
    boxes = boxes.clamp(0, 1) if clip else boxes
    candidates = torch.cat([classes[..., None].to(boxes.dtype), scores[..., None], boxes], -1)
    detections = torch.full_like(candidates, -1)
    for rows, result in zip(candidates, detections, strict=True):
        rows = rows[rows[:, 1] >= threshold]
        result[: len(rows)] = rows
        if 0 < nms_threshold <= 1:
            best = rows[best_first(rows[:, 1], nms_topk)]
            groups = None if force_suppress else best[:, 0]
            kept = suppress(best[:, 2:], nms_threshold, groups, inclusive=True)
            result[: len(best)] = best
            result[:, 0] = -1
            result[kept, 0] = best[kept, 0]
    return detections
