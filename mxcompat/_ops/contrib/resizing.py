"""Bringing (batch, channels, height, width) feature maps to another size."""

from __future__ import annotations

import ctypes
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..exporting import exporting_to_onnx, refuse_tracing
from ..framework.cells import Dim, known
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import floats_alike
from .checks import positive, sized

ResizeMode = Literal[
    "like", "odd_scale", "size", "to_even_down", "to_even_up", "to_odd_down", "to_odd_up"
]


def resized_length(length: int, mode: str, given: int, scale: float | None) -> int:
    """The new length of one axis, in any mode but "like"."""
    if mode.startswith("to_"):
        wrong_parity = (length + int("odd" in mode)) % 2
        return length + wrong_parity * (1 if mode.endswith("up") else -1)
    if scale is None:
        return given
    odd = length % 2 if mode == "odd_scale" else 0
    numerator, denominator = scale.as_integer_ratio()
    if denominator <= 64:  # The product is exact then, and an export can leave the length free.
        return (length - odd) * numerator // denominator + odd
    refuse_tracing()
    # The product is rounded to float32 before it is truncated, as in MXNet.
    return int(ctypes.c_float(ctypes.c_float(scale).value * (length - odd)).value) + odd


def _resize_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "height", "width")
    if p.mode == "odd_scale" and None in (p.scale_height, p.scale_width):
        raise ValueError("the mode odd_scale needs scale_height and scale_width")
    batch, channels, *sizes = sized(inputs[0], None, None, None, None)
    if p.mode == "like":
        sizes = list(sized(inputs[1], None, None, None, None)[2:])
    else:
        asked = zip(sizes, (p.height, p.width), (p.scale_height, p.scale_width), strict=True)
        sizes = [
            resized_length(size, p.mode, given, scale)
            if known(size) or (p.mode == "size" and scale is None)
            else Dim()
            for size, given, scale in asked
        ]
    outputs[0].unify((batch, channels, *sizes))


@operator(
    "_contrib_BilinearResize2D",
    shape=_resize_shape,
    dtype=floats_alike,
    inputs=lambda p: ("data", "like")[: 1 + (p.mode == "like")],
)
def bilinear_resize_2d(
    data: Tensor,
    like: Tensor | None = None,
    *,
    height: int = 1,
    width: int = 1,
    scale_height: float | None = None,
    scale_width: float | None = None,
    mode: ResizeMode = "size",
    align_corners: bool = True,
) -> Tensor:
    """Bilinear interpolation to a given size, by a scale, to a parity, or to the size of `like`."""
    if like is not None:
        height, width = like.shape[2:]
    else:
        height = resized_length(data.shape[2], mode, height, scale_height)
        width = resized_length(data.shape[3], mode, width, scale_width)
    if not align_corners:
        # An axis that shrinks to one pixel keeps its first. PyTorch would take its middle.
        data = data[:, :, : 1 if height == 1 else None, : 1 if width == 1 else None]
    return F.interpolate(data, (height, width), mode="bilinear", align_corners=align_corners)


def _adaptive_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "output_size")
    if len(p.output_size) > 2:
        raise ValueError(f"output_size must hold at most 2 numbers, not {p.output_size}")
    batch, channels, _, _ = sized(inputs[0], None, None, None, None)
    outputs[0].unify((batch, channels, *((p.output_size or (1,)) * 2)[:2]))


@operator("_contrib_AdaptiveAvgPooling2D", shape=_adaptive_shape, dtype=floats_alike)
def adaptive_avg_pooling_2d(data: Tensor, *, output_size: Shape = ()) -> Tensor:
    """Average pooling to `output_size`: (height, width), one number for both, or 1 by default."""
    size = output_size or (1,)
    if not exporting_to_onnx() or max(size) == 1:
        return F.adaptive_avg_pool2d(data, (size[0], size[-1]))

    def shares(length: int, bins: int) -> Tensor:
        """ONNX has no such pooling: each pixel's share of each bin, as (bins, length)."""
        edges = torch.arange(bins + 1, device=data.device)[:, None] * length
        places = torch.arange(length, device=data.device) * bins
        inside = ((places + bins > edges[:-1]) & (places < edges[1:])).to(data.dtype)
        return inside / inside.sum(1, keepdim=True)

    return shares(data.shape[2], size[0]) @ data @ shares(data.shape[3], size[-1]).T
