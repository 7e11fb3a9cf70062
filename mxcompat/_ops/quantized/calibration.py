"""Choosing the range over which to quantize, by the loss of information."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import check_range, dims_of, floats_alike


def smoothed_shares(counts: Tensor, inside: Tensor) -> Tensor:
    """Each row's bins `inside` as shares of 1, none of them 0. Bins outside get 1."""
    empty = inside & (counts == 0)
    moved = 1e-4 * empty.sum(1, keepdim=True) / (counts != 0).sum(1, keepdim=True)
    counts = torch.where(empty, 1e-4, counts - moved) * inside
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
    parts = [clipping_divergences(hist.double(), x, num_quantized_bins) for x in radii.split(32)]
    divergence, best = torch.cat(parts).min(0, keepdim=True)
    return hist_edges[middle + 1 + radii[best]], divergence.to(hist.dtype)
