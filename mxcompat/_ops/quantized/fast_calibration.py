"""Entropy calibration that computes the divergence only at radii where it can be the least."""

from __future__ import annotations

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F

#: What an empty bin counts as, so that it has a logarithm. The others give up as much in all.
EMPTY_BIN = 1e-4
#: Far more than rounding can add to a bound.
_MARGIN = 1e-9


def _terms(counts: Tensor) -> Tensor:
    """For each count `c`: itself, whether it is filled, `c log c`, and the slope of that."""
    filled = counts != 0
    logs = torch.where(filled, counts.log(), 0)
    return torch.stack([counts, filled.to(counts.dtype), counts * logs, (logs + 1) * filled])


def _lower_bounds(before: Tensor, radii: Tensor, levels: int) -> Tensor:
    """Bounds on the divergences, from the sums of `_terms` before each bin.

    All is exact but `c log c` of a count that gave up a little, which its tangent stands in for.
    """
    middle, total, sizes = (before.shape[1] - 1) // 2, before[0, -1], 2 * radii + 1
    low, high = middle - radii, middle + radii
    first, last = _terms(before[0, low + 1]), _terms(total - before[0, high])
    _, filled, entropy, slope = first + last + before[:, high] - before[:, low + 1]

    starts = low[:, None] + torch.arange(levels, device=low.device) * (sizes // levels)[:, None]
    edges = torch.cat([starts.maximum(low[:, None] + 1), high[:, None] + 1], 1)
    masses, counts = (row[edges].diff() for row in before[:2])
    means = masses / counts.clamp(min=1)
    # The outermost levels also hold what was clipped.
    beyond = last[:2] - (before[:2, high + 1] - before[:2, high])
    for column, (mass, count) in ((0, first[:2]), (-1, beyond)):
        masses[:, column] += mass
        counts[:, column] += count

    merged = (counts * (means != 0)).sum(1)
    lost, merged_lost = (EMPTY_BIN * (sizes - x) / x for x in (filled, merged))
    logs = torch.where(means != 0, means - merged_lost[:, None], EMPTY_BIN).log()
    cross = ((masses - lost[:, None] * counts) * logs).sum(1)
    bounds = (entropy - lost * slope - cross) / total + ((counts * means).sum(1) / total).log()
    bounds = bounds.nan_to_num(-math.inf).masked_fill(merged == 0, math.inf)
    # The sums above take it that two distinct bins hold what was clipped.
    return bounds.masked_fill((radii == 0) | (radii == middle), -math.inf)


def screened_divergences(
    divergences: Callable[[Tensor, Tensor, int], Tensor], hist: Tensor, radii: Tensor, levels: int
) -> Tensor:
    """`divergences` of the radii that can have the least, and infinity for the others."""
    before = F.pad(_terms(hist).cumsum(1), (1, 0))
    bounds = torch.cat([_lower_bounds(before, part, levels) for part in radii.split(512)])
    found, least = torch.full_like(bounds, math.inf), math.inf
    for chosen in bounds.argsort().split(8):
        if bounds[chosen[0]] > least + _MARGIN:
            break
        found[chosen] = divergences(hist, radii[chosen], levels)
        least = min(least, float(found[chosen].min()))
    return found
