"""The anchors, training targets and detections of SSD. None of them passes a gradient."""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..framework.params import Floats
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import floats_alike
from .checks import counted, positive, sized
from .geometry import at_least_single, box_offsets, offset_boxes, pairwise_iou, to_centres
from .selection import (
    best_first,
    match_greedily,
    most_in_a_row,
    partners_of_columns,
    suppress,
    take_rows,
    true_first,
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


@operator(
    "_contrib_MultiBoxPrior",
    shape=_prior_shape,
    dtype=floats_alike,
    amp="float32",
    amp_bfloat16="widest",
    numpy_names=["_npx_multibox_prior"],
)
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
    extents = centres.new_tensor([(size * ratio**0.5, size / ratio**0.5) for size, ratio in kinds])
    half = torch.stack([extents[:, 0] * height / width, extents[:, 1]], 1) / 2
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


def _assign(anchors: Tensor, objects: Tensor, present: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each anchor: the object that claims it or -1, the nearest object, and their overlap."""
    count = most_in_a_row(present)
    iou = pairwise_iou(objects[:, :count, 1:5], anchors).nan_to_num_(0)
    iou.masked_fill_(~present[:, :count, None], -1)
    overlap, nearest = iou.max(1)
    return partners_of_columns(match_greedily(iou, 1e-6), len(anchors)), nearest, overlap


def _hardest(background: Tensor, free: Tensor, wanted: Tensor) -> Tensor:
    """In each image, the `wanted` anchors among the `free` that look least like background."""
    places = torch.arange(free.shape[1], device=free.device) < wanted
    order = best_first(-background, most_in_a_row(places), free)
    return free & torch.zeros_like(free).scatter(1, order, places[:, : order.shape[1]])


@operator(
    "_contrib_MultiBoxTarget",
    shape=_target_shape,
    dtype=floats_alike,
    outputs=("loc_target", "loc_mask", "cls_target"),
    amp="float32",
    amp_bfloat16="widest",
    numpy_names=["_npx_multibox_target"],
    exportable=False,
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
    anchors, objects = at_least_single(anchor.detach()[0]), at_least_single(label.detach())
    present = (objects[..., 0] == -1).cumsum(1) == 0
    # On a CPU, one image's overlaps fit the cache, and need no room for another's many objects.
    step = 1 if anchors.is_cpu else len(objects)
    parts = zip(objects.split(step), present.split(step), strict=True)
    assigned = zip(*(_assign(anchors, *part) for part in parts), strict=True)
    claimed, nearest, overlap = (torch.cat(column) for column in assigned)
    matched = claimed >= 0
    found = take_rows(objects[..., :5], torch.where(matched, claimed, nearest))
    if overlap_threshold > 0:
        matched |= overlap > overlap_threshold
    negative = ~matched & present[:, :1]
    if negative_mining_ratio > 0:
        wanted = (matched.sum(1, keepdim=True) * negative_mining_ratio).long()
        background = cls_pred.detach().softmax(1, dtype=anchors.dtype)[:, 0]
        free = negative & (overlap < negative_mining_thresh)
        negative = _hardest(background, free, wanted.clamp(min=minimum_negative_samples))
    classes = torch.where(matched, found[..., 0] + 1, ignore_label).masked_fill(negative, 0)
    # Few anchors are matched, so offsets are worked out for those alone.
    chosen = true_first(matched)[:, : most_in_a_row(matched)]
    moves = box_offsets(take_rows(found[..., 1:], chosen), anchors[chosen])
    moves = torch.where(
        matched.gather(1, chosen)[..., None], moves / moves.new_tensor(variances), 0
    )
    mask = matched[..., None].expand(-1, -1, 4)
    offsets = moves.new_zeros(mask.shape).scatter(1, chosen[..., None].expand_as(moves), moves)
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


@operator(
    "_contrib_MultiBoxDetection",
    shape=_detection_shape,
    dtype=floats_alike,
    amp="float32",
    amp_bfloat16="widest",
    numpy_names=["_npx_multibox_detection"],
)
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
    valid = scores >= threshold
    chosen = true_first(valid)[:, : most_in_a_row(valid)]
    offsets = take_rows(loc_pred.detach().unflatten(1, (-1, 4)), chosen)
    centres = to_centres(anchor.detach()[0, chosen])
    boxes = offset_boxes(offsets * loc_pred.new_tensor(variances), centres)
    scores, classes, valid = (x.gather(1, chosen) for x in (scores, classes, valid))
    columns = (
        classes[..., None].to(scores.dtype),
        scores[..., None],
        boxes.clamp(0, 1) if clip else boxes,
    )
    rows = torch.cat(columns, 2).masked_fill(~valid[..., None], -1)
    if 0 < nms_threshold <= 1:
        count = most_in_a_row(valid, nms_topk)
        best = take_rows(rows, best_first(scores, count, valid))
        groups = None if force_suppress else best[..., 0]
        kept = suppress(best[..., 2:], valid[:, :count], nms_threshold, groups, inclusive=True)
        # As in MXNet, the rows after the best `nms_topk` keep their unsorted scores and boxes.
        rows[..., 0] = -1
        rows[:, :count] = best
        rows[:, :count, 0].masked_fill_(~kept, -1)
    return F.pad(rows, (0, 0, 0, cls_prob.shape[2] - rows.shape[1]), value=-1)
