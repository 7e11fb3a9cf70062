"""Quantized convolutions by oneDNN's integer kernels."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core import torch_internals
from ..._core.packing import packed_weight
from ..nn.convolution import convolve, suits_channels_last
from .fast_weights import kept_with_weight


@kept_with_weight
def _filter_sums(weight: Tensor) -> Tensor:
    return weight.flatten(1).sum(1, dtype=torch.float32)


def by_integer_kernel(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    pad: Sequence[int],
    dilate: Sequence[int],
    groups: int,
    layout: str | None,
) -> Tensor:
    """`convolve_integers`. oneDNN has the kernels for images on a CPU, and without gradients."""
    images = data.is_cpu and data.ndim == 4 and data.numel() and layout in (None, "NCHW")
    tracked = weight.requires_grad or (bias is not None and bias.requires_grad)
    suits = images and suits_channels_last(data.shape, weight.shape, pad, stride, dilate)
    if tracked or not suits:
        return convolve(data.float(), weight.float(), bias, stride, pad, dilate, groups, layout)
    pad = pad or (0, 0)
    if data.dtype.is_signed:
        # oneDNN's own zero point gives wrong sums with one channel to a group (seen in 2.13).
        data = F.pad(data.view(torch.uint8) ^ 128, (pad[1], pad[1], pad[0], pad[0]), value=128)
        pad, bias = (0, 0), (0 if bias is None else bias) - 128 * _filter_sums(weight)
    geometry = pad, stride or (1, 1), dilate or (1, 1), groups
    packed = packed_weight(weight, geometry, data.shape, torch_internals.pack_integer_weight)
    data = data.contiguous(memory_format=torch.channels_last)
    return torch_internals.integer_convolution(data, packed, bias, geometry)
