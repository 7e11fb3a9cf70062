"""The greedy selections of the detection operators, for a whole batch at once.

A greedy choice depends on all those before it. Here it is found in passes, each of which settles
at least one more choice, and in practice a few settle all.
"""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import fast_paths
from ..exporting import State, iterate, refuse_tracing, stable_sort
from ..framework.acceleration import accelerated
from .fast_selection import suppress_in_passes, top_positions
from .geometry import at_least_single, pairwise_iou


def most_in_a_row(mask: Tensor, limit: int = -1) -> int:
    """A bound on the true values along the last axis: at least 1, at most a positive `limit`."""
    refuse_tracing()
    most = mask.shape[-1]
    if mask.numel() and not torch.compiler.is_compiling():
        most = max(int(mask.sum(-1).max()), 1)
    return torch.sym_min(most, limit) if limit > 0 else most


def true_first(mask: Tensor) -> Tensor:
    """The positions along the last axis, those that are true first, each kind in order."""
    count = mask.long().cumsum(-1)
    positions = torch.arange(mask.shape[-1], device=mask.device).expand_as(count)
    places = torch.where(mask, count - 1, count[..., -1:] + positions - count)
    return torch.empty_like(places).scatter(-1, places, positions)


def take_rows(rows: Tensor, positions: Tensor) -> Tensor:
    """From (batch, rows, columns), the rows at (batch, count) positions."""
    return rows.gather(1, positions[..., None].expand(-1, -1, rows.shape[-1]))


@accelerated(fast_paths.PARTIAL_SORT, top_positions)
def highest(scores: Tensor, count: int) -> Tensor:
    """The positions of the `count` highest scores along the last axis, ties in order."""
    return stable_sort(scores, -1, True)[1][..., :count]


def best_first(scores: Tensor, count: int, valid: Tensor | None = None) -> Tensor:
    """`highest`, where NaN is the highest score and those that are not `valid` come last."""
    scores = at_least_single(scores).nan_to_num(math.inf, math.inf)
    return highest(scores if valid is None else scores.masked_fill(~valid, -math.inf), count)


@accelerated(fast_paths.SUPPRESSION, suppress_in_passes)
def suppress(
    boxes: Tensor,
    valid: Tensor,
    threshold: float,
    classes: Tensor | None = None,
    *,
    inclusive: bool = False,
    enough: float = math.inf,
) -> Tensor:
    """Which of (batch, count, 4) boxes, sorted best first, survive non-maximum suppression.

    A `valid` box goes if it overlaps a surviving earlier one of its class by more than `threshold`,
    or by as much if `inclusive`. Survivors after the first `enough` may be left out.
    """

    def settle(waiting: Tensor, kept: Tensor, boxes: Tensor, *classes: Tensor) -> State:
        # Of the first 128 boxes that wait, those that none of them beats are sure to survive.
        front = F.pad(true_first(waiting), (0, 128))[:, :128]
        iou = pairwise_iou(take_rows(boxes, front), boxes)
        beats = iou >= threshold if inclusive else iou > threshold
        beats = beats & (front[..., None] < torch.arange(boxes.shape[1], device=boxes.device))
        for group in classes:
            beats = beats & (group.gather(1, front)[..., None] == group[:, None])
        threatened = (beats & waiting.gather(1, front)[..., None]).any(1)
        won = waiting & ~threatened & (waiting.long().cumsum(1) <= 128)
        return waiting & ~won & ~(beats & won.gather(1, front)[..., None]).any(1), kept | won

    given = at_least_single(boxes), *([] if classes is None else [classes.long()])
    start = valid.contiguous(), valid.new_zeros(valid.shape)
    return iterate(lambda waiting, *_: waiting.any(), settle, start, given)[1]


def match_greedily(scores: Tensor, threshold: float) -> Tensor:
    """The column matched to each row of (..., rows, columns) scores, or -1.

    The best free pair above `threshold` is taken again and again. A pair that is the best of both
    its row and its column is sure to be taken, so each pass takes all of those. This is quickest
    with no more rows than columns.
    """
    refuse_tracing()
    rows = torch.arange(scores.shape[-2], device=scores.device)
    matches = rows.new_full(scores.shape[:-1], -1)
    if not scores.numel():
        return matches
    scores = scores.nan_to_num(-math.inf, math.inf, -math.inf)
    passes = 1 if scores.is_cpu else 4
    while True:
        for _ in range(passes):
            best, wanted = scores.max(-1)
            seeking = (best > threshold) & (matches < 0)
            wanted_by_all = wanted[..., None, :].expand(*wanted.shape, -1)
            columns = scores.gather(-1, wanted_by_all)
            favourites = columns.masked_fill(~seeking[..., None], -math.inf).argmax(-2)
            mutual = seeking & (favourites == rows)
            matches = torch.where(mutual, wanted, matches)
            taken = columns.masked_fill_(mutual[..., None, :], -math.inf)
            scores.scatter_reduce_(-1, wanted_by_all, taken, "amin")
        if not (seeking & ~mutual).any():
            return matches
        passes *= 1 if scores.is_cpu else 4


def partners_of_columns(matches: Tensor, columns: int) -> Tensor:
    """From the column matched to each row, the row matched to each column, or -1."""
    # Rows without a partner write to a spare last column.
    partners = matches.new_full((*matches.shape[:-1], columns + 1), -1)
    rows = torch.arange(matches.shape[-1], device=matches.device).expand_as(matches)
    return partners.scatter(-1, matches % (columns + 1), rows)[..., :-1]
