"""Choosing the range over which to quantize, by the loss of information."""

from __future__ import annotations

from functools import partial

import torch
from torch import Tensor

from ..._core import fast_paths
from ..framework.acceleration import accelerated
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import check_range, dims_of, floats_alike
from .fast_calibration import EMPTY_BIN, screened_divergences


def smoothed_shares(counts: Tensor, inside: Tensor) -> Tensor:
    """Each row's bins `inside` as shares of 1, none of them 0. Bins outside get 1."""
    empty = inside & (counts == 0)
    moved = EMPTY_BIN * empty.sum(1, keepdim=True) / (counts != 0).sum(1, keepdim=True)
    counts = torch.where(empty, EMPTY_BIN, counts - moved) * inside
    return torch.where(inside, counts / counts.sum(1, keepdim=True), 1)


def clipping_divergences(hist: Tensor, radii: Tensor, levels: int) -> Tensor:
    """For each radius, what is lost by clipping `hist` there and merging it into `levels` bins."""
    middle, radii = hist.shape[0] // 2, radii.unsqueeze(1)
    places = torch.arange(hist.shape[0], device=hist.device) - (middle - radii)
    inside = (places >= 0) & (places <= 2 * radii)
    clipped = hist.new_zeros(places.shape).scatter_add(
        1, places.clamp(min=0).minimum(2 * radii) + (middle - radii), hist.expand(places.shape)
    )
    kept = hist * (inside & (places > 0))  # MXNet counts the first bin among the outliers.
    level = (places.clamp(min=0) // ((2 * radii + 1) // levels)).clamp(max=levels - 1)
    totals, filled = (
        hist.new_zeros(radii.shape[0], levels).scatter_add(1, level, x.to(hist.dtype))
        for x in (kept, kept != 0)
    )
    merged = (totals / filled.clamp(min=1)).gather(1, level) * (clipped != 0)
    p, q = smoothed_shares(clipped, inside), smoothed_shares(merged, inside)
    return (p * (p / q).log()).sum(1).nan_to_num(torch.inf)


@accelerated(fast_paths.SCREENED_CALIBRATION, partial(screened_divergences, clipping_divergences))
def all_divergences(hist: Tensor, radii: Tensor, levels: int) -> Tensor:
    """`clipping_divergences`, a few at a time. All but the least may be given as infinity."""
    return torch.cat([clipping_divergences(hist, part, levels) for part in radii.split(32)])


def _entropy_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    for output in outputs:
        output.unify((1,))
    (bins,) = dims_of(inputs[0], 1, 1, "hist")
    inputs[1].unify((bins + 1,))
    if not (bins % 2 and p.num_quantized_bins % 2):
        raise ValueError("hist and num_quantized_bins must have odd numbers of bins")
    check_range(p, "num_quantized_bins", 1, bins)


@operator(
    "_contrib_calibrate_entropy",
    shape=_entropy_shape,
    dtype=floats_alike,
    outputs=("threshold", "divergence"),
)
def calibrate_entropy(
    hist: Tensor, hist_edges: Tensor, *, num_quantized_bins: int = 255
) -> tuple[Tensor, Tensor]:
    """The bound with the least Kullback-Leibler divergence, for a histogram centred on zero."""
    middle = hist.shape[0] // 2
    radii = torch.arange(num_quantized_bins // 2, middle + 1, device=hist.device)
    divergence, best = all_divergences(hist.double(), radii, num_quantized_bins).min(
        0, keepdim=True
    )
    return hist_edges[middle + 1 + radii[best]], divergence.to(hist.dtype)
