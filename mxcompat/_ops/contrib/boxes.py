"""Operators on bounding boxes."""

from __future__ import annotations

import math
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..framework.cells import known
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike
from ..nn.checks import floats_alike
from .checks import sized
from .geometry import (
    at_least_single,
    box_offsets,
    offset_boxes,
    pairwise_iou,
    to_centres,
    to_corners,
)
from .selection import (
    best_first,
    match_greedily,
    most_in_a_row,
    partners_of_columns,
    suppress,
    take_rows,
    true_first,
)

BoxFormat = Literal["center", "corner"]


def _matrices(inputs: Shapes) -> None:
    if any(len(cell.dims) < 2 for cell in inputs):
        raise ValueError("each input needs at least 2 axes")


def _nms_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs, outputs, p)
    _matrices(inputs)
    used = [*range(p.coord_start, p.coord_start + 4), p.score_index]
    used += [p.id_index] * (p.id_index >= 0)
    if len(set(used)) < len(used) or min(used) < 0 or max(used) >= inputs[0].dims[-1]:
        raise ValueError(
            f"coord_start, score_index and id_index must name distinct columns of data, not {used}"
        )


@operator(
    "_contrib_box_nms",
    "_contrib_box_non_maximum_suppression",
    shape=_nms_shape,
    dtype=floats_alike,
    outputs=("output0",),
    all_outputs=2,
    amp="widest",
)
def box_nms(
    data: Tensor,
    *,
    overlap_thresh: float = 0.5,
    valid_thresh: float = 0,
    topk: int = -1,
    coord_start: int = 2,
    score_index: int = 1,
    id_index: int = -1,
    background_id: int = -1,
    force_suppress: bool = False,
    in_format: BoxFormat = "corner",
    out_format: BoxFormat = "corner",
) -> Tensor:
    """The rows that survive non-maximum suppression, best first, and then rows of -1."""
    if topk == 0 or not data.numel():
        return data
    coords = slice(coord_start, coord_start + 4)
    rows = data.reshape(-1, *data.shape[-2:])
    scores = rows.detach()[..., score_index]
    valid = scores > valid_thresh
    if id_index >= 0:
        valid &= rows[..., id_index] != background_id
    order = best_first(scores, most_in_a_row(valid, topk), valid)
    rows = take_rows(rows, order)
    boxes = rows[..., coords] if in_format == "corner" else to_corners(rows[..., coords])
    classes = None if force_suppress or id_index < 0 else rows.detach()[..., id_index]
    kept = suppress(boxes.detach(), valid.gather(1, order), overlap_thresh, classes)
    if in_format != out_format:
        converted = boxes if out_format == "corner" else to_centres(boxes)
        rows = rows.slice_scatter(converted, 2, coords.start, coords.stop)
    rows = take_rows(rows.masked_fill(~kept[..., None], -1), true_first(kept))
    return F.pad(rows, (0, 0, 0, data.shape[-2] - rows.shape[1]), value=-1).reshape(data.shape)


def _iou_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    _matrices(inputs)
    for cell in inputs:
        cell.unify((*cell.dims[:-1], 4))
    outputs[0].unify(inputs[0].dims[:-1] + inputs[1].dims[:-1])


@operator("_contrib_box_iou", shape=_iou_shape, dtype=floats_alike, amp="widest")
def box_iou(lhs: Tensor, rhs: Tensor, *, format: BoxFormat = "corner") -> Tensor:
    """The intersection over union of every box in `lhs` with every box in `rhs`. No gradient."""
    first, second = (at_least_single(x.detach().reshape(-1, 4)) for x in (lhs, rhs))
    if format == "center":
        first, second = to_corners(first), to_corners(second)
    iou = pairwise_iou(first, second).nan_to_num_(0).abs_()
    return iou.to(lhs.dtype).reshape(lhs.shape[:-1] + rhs.shape[:-1])


def _matching_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    _matrices(inputs)
    *batch, rows, columns = inputs[0].dims
    outputs[0].unify((*batch, rows))
    outputs[1].unify((*batch, columns))


@operator(
    "_contrib_bipartite_matching",
    shape=_matching_shape,
    dtype=floats_alike,
    outputs=2,
    exportable=False,
)
def bipartite_matching(
    data: Tensor, *, is_ascend: bool = False, threshold: float, topk: int = -1
) -> tuple[Tensor, Tensor]:
    """Pair rows with columns, best score first. Gives each row's and column's partner, or -1."""
    scores, threshold = (-data.detach(), -threshold) if is_ascend else (data.detach(), threshold)
    rows, columns = data.shape[-2:]
    if rows <= columns:
        of_row = match_greedily(scores, threshold)
    else:
        of_row = partners_of_columns(match_greedily(scores.mT.contiguous(), threshold), rows)
    if topk > 0:
        won = scores.gather(-1, of_row.clamp(min=0)[..., None])[..., 0]
        order = won.masked_fill(of_row < 0, -math.inf).argsort(dim=-1, descending=True, stable=True)
        of_row = of_row.scatter(-1, order[..., topk:], -1)
    return of_row.to(data.dtype), partners_of_columns(of_row, columns).to(data.dtype)


def _encode_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    samples, matches, anchors, refs, means, stds = inputs
    batch, count = sized(samples, None, None)
    if not matches.ranked or len(matches.dims) != 3:
        matches.unify(samples)
    for cell in (anchors, *outputs):
        cell.unify((batch, count, 4))
    sized(refs, batch, None, 4)
    means.unify((4,))
    stds.unify((4,))


@operator("_contrib_box_encode", shape=_encode_shape, dtype=floats_alike, outputs=2)
def box_encode(
    samples: Tensor, matches: Tensor, anchors: Tensor, refs: Tensor, means: Tensor, stds: Tensor
) -> tuple[Tensor, Tensor]:
    """The normalised offsets from each positive anchor to its match in `refs`, and their mask."""
    mask = (samples > 0.5)[..., None].expand_as(anchors)
    chosen = matches.long().reshape(*samples.shape, 1).clamp(min=0) * mask
    targets = (box_offsets(refs.gather(1, chosen), anchors) - means) / stds
    return torch.where(mask, targets.detach(), 0), mask.to(anchors.dtype)


def _decode_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    _, count, _ = sized(inputs[0], None, None, 4)
    *leading, _ = inputs[1].dims
    if len(leading) == 2:
        inputs[1].unify((1, count, 4))
    elif known(count, *leading) and math.prod(inputs[1].dims) != 4 * count:
        raise ValueError(f"anchors must hold {count} boxes")


@operator("_contrib_box_decode", shape=_decode_shape, dtype=floats_alike)
def box_decode(
    data: Tensor,
    anchors: Tensor,
    *,
    std0: float = 1,
    std1: float = 1,
    std2: float = 1,
    std3: float = 1,
    clip: float = -1,
    format: BoxFormat = "center",
) -> Tensor:
    """Boxes from normalised offsets and anchors. A positive `clip` caps the stretch."""
    offsets = data.detach() * data.new_tensor([std0, std1, std2, std3])
    if clip > 0:
        offsets[..., 2:].clamp_(max=clip)
    anchors = anchors.detach().reshape(-1, 4)
    return offset_boxes(offsets, anchors if format == "center" else to_centres(anchors))
