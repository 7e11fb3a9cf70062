"""Convolutions whose taps are moved by learnt offsets."""

from __future__ import annotations

import math
from typing import Any, Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..exporting import capturing
from ..framework.params import Shape, UInt, ULong
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..nn.checks import floats_alike
from .checks import counted, positive, share, sized
from .geometry import at_least_single
from .sampling import pixel_table, sample_bilinear

DeformableLayout = Literal["NCDHW", "NCHW", "NCW"] | None


def _rules(*fields: str) -> dict[str, Any]:
    """The rules of a convolution that takes `fields` between its data and its weight."""

    def shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        counted(p, 2, "kernel", *(name for name in ("stride", "dilate", "pad") if getattr(p, name)))
        positive(p, "kernel", "stride", "dilate", "num_filter", "num_group", "num_deformable_group")
        if p.layout not in (None, "NCHW"):
            raise ValueError(f"the layout must be NCHW, not {p.layout}")
        batch, channels, *sizes = sized(inputs[0], None, None, None, None)
        share(channels, p.num_deformable_group, "the number of channels")
        share(p.num_filter, p.num_group, "num_filter")
        weight = p.num_filter, share(channels, p.num_group, "the number of channels"), *p.kernel
        for cell, dims in zip(inputs[1 + len(fields) :], (weight, weight[:1]), strict=False):
            cell.unify(dims)
        settings = p.kernel, p.stride or (1, 1), p.dilate or (1, 1), p.pad or (0, 0)
        sizes = [
            (size + 2 * pad - dilate * (kernel - 1) - 1) // stride + 1
            for size, kernel, stride, dilate, pad in zip(sizes, *settings, strict=True)
        ]
        taps = p.num_deformable_group * math.prod(p.kernel)
        for cell, count in zip(inputs[1 : 1 + len(fields)], (2 * taps, taps), strict=False):
            cell.unify((batch, count, *sizes))
        outputs[0].unify((batch, p.num_filter, *sizes))

    return {
        "shape": shape,
        "dtype": floats_alike,
        "inputs": lambda p: ("data", *fields, "weight", *["bias"] * (not p.no_bias)),
    }


def tap_positions(
    offset: Tensor, kernel: Shape, stride: Shape, dilate: Shape, pad: Shape, groups: int
) -> tuple[Tensor, Tensor]:
    """The y and x that each tap reads, as (batch, rows, columns, taps, groups)."""

    def regular(axis: int) -> Tensor:
        outputs = torch.arange(offset.shape[2 + axis], device=offset.device)[:, None]
        taps = torch.arange(kernel[axis], device=offset.device) * (dilate[axis] if dilate else 1)
        return outputs * (stride[axis] if stride else 1) + taps - (pad[axis] if pad else 0)

    y, x = at_least_single(offset).unflatten(1, (groups, -1, 2)).permute(3, 0, 4, 5, 2, 1)
    y = y + regular(0).repeat_interleave(kernel[1], 1)[:, None, :, None]
    return y, x + regular(1).repeat(1, kernel[0])[:, :, None]


def convolve_samples(
    data: Tensor,
    y: Tensor,
    x: Tensor,
    strength: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    num_group: int,
) -> Tensor:
    """Apply filters to bilinear samples of `data`, each scaled by its `strength`."""
    _, rows, columns, taps, groups = y.shape
    size = data.shape[2], data.shape[3]
    filters = weight.permute(0, 2, 3, 1).reshape(num_group, weight.shape[0] // num_group, -1)

    def convolve(images: Tensor, *where: Tensor) -> Tensor:
        table, count = pixel_table(images.unflatten(1, (groups, -1))), images.shape[0]
        plane = torch.arange(count * groups, device=data.device).reshape(count, 1, 1, 1, groups, 1)
        samples = sample_bilinear(table, size, plane, *where).to(data.dtype)
        samples = samples.reshape(count, rows * columns, taps, num_group, -1).permute(0, 3, 1, 2, 4)
        return (filters @ samples.flatten(3).mT).reshape(count, -1, rows, columns)

    inputs = data, y[..., None], x[..., None], strength[..., None]
    # The samples are `taps` times the size of the data, so one image is done at a time.
    parts = [inputs] if capturing() else zip(*(x.split(1) for x in inputs), strict=True)
    output = torch.cat([convolve(*part) for part in parts])
    return output if bias is None else output + bias[:, None, None]


@operator("_contrib_DeformableConvolution", amp="float32", **_rules("offset"))
def deformable_convolution(
    data: Tensor,
    offset: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    num_filter: int,
    num_group: int = 1,
    num_deformable_group: int = 1,
    workspace: ULong = 1024,
    no_bias: bool = False,
    layout: DeformableLayout = None,
) -> Tensor:
    """A 2-d convolution with a (y, x) offset for each tap. Taps outside the data read zero."""
    y, x = tap_positions(offset, kernel, stride, dilate, pad, num_deformable_group)
    inside = (y >= 0) & (y < data.shape[2]) & (x >= 0) & (x < data.shape[3])
    return convolve_samples(data, y, x, inside.to(y.dtype), weight, bias, num_group)


@operator("_contrib_ModulatedDeformableConvolution", **_rules("offset", "mask"))
def modulated_deformable_convolution(
    data: Tensor,
    offset: Tensor,
    mask: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    num_filter: UInt,
    num_group: UInt = 1,
    num_deformable_group: UInt = 1,
    workspace: ULong = 1024,
    no_bias: bool = False,
    im2col_step: UInt = 64,
    layout: DeformableLayout = None,
) -> Tensor:
    """A deformable convolution with each tap scaled by `mask`. The data fades to zero outside."""
    y, x = tap_positions(offset, kernel, stride, dilate, pad, num_deformable_group)
    inside = (y > -1) & (y < data.shape[2]) & (x > -1) & (x < data.shape[3])
    strength = at_least_single(mask).unflatten(1, (num_deformable_group, -1)).permute(0, 3, 4, 2, 1)
    framed = F.pad(data, (1, 1, 1, 1))
    return convolve_samples(framed, y + 1, x + 1, strength * inside, weight, bias, num_group)
