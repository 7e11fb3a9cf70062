"""Changing the size of feature maps: UpSampling and Crop."""

from __future__ import annotations

from typing import Annotated, Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.cells import Dims, known
from ..framework.params import Declared, Shape, ULong
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from .checks import check_range, dims_of, floats_alike, per_axis


def _upsampling_inputs(p: Params) -> list[str]:
    if p.sample_type == "bilinear":
        return ["data", "weight"]
    check_range(p, "num_args", 1, 1_000_000)
    return [f"arg{i}" for i in range(p.num_args)]


def _upsampling_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "scale", 1, 1000)
    batch, channels, height, width = dims_of(inputs[0], 4, 4)
    height, width = height * p.scale, width * p.scale
    if p.sample_type == "bilinear":
        if known(channels) and p.num_filter not in (0, channels):
            raise ValueError(f"num_filter is {p.num_filter}, but there are {channels} channels")
        side = 2 * p.scale - p.scale % 2
        inputs[1].unify((channels, 1, side, side))
    for other in inputs[1:] if p.sample_type == "nearest" else ():
        _, depth, rows, columns = dims_of(other, 4, 4, "every input")
        other.unify((batch, channels if p.multi_input_mode == "sum" else depth, rows, columns))
        if known(height, width, rows, columns) and (
            height % rows or columns * (height // rows) != width
        ):
            raise ValueError(f"no whole scale takes {rows}x{columns} to {height}x{width}")
        if p.multi_input_mode == "concat":
            channels = channels + depth
    outputs[0].unify((batch, channels, height, width))


@operator(
    "UpSampling",
    shape=_upsampling_shape,
    dtype=floats_alike,
    inputs=_upsampling_inputs,
    initializers={"weight": '["bilinear", {}]'},
)
def upsampling(
    *data: Tensor,
    scale: int,
    num_filter: int = 0,
    sample_type: Literal["bilinear", "nearest"],
    multi_input_mode: Literal["concat", "sum"] = "concat",
    num_args: int,
    workspace: ULong = 512,
) -> Tensor:
    """Enlarge images by `scale`.

    `nearest` brings all inputs to the first one's new size, and joins or adds them. `bilinear`
    is a transposed convolution of each channel, whose weight is the second input.
    """
    if sample_type == "bilinear":
        images, weight = data[0], data[1].contiguous()  # As in `deconvolution`.
        return F.conv_transpose2d(images, weight, None, scale, scale // 2, groups=images.shape[1])
    size = data[0].shape[2] * scale, data[0].shape[3] * scale
    # Plain "nearest" samples at pixel edges, where rounding picks the wrong side for some scales.
    first, *others = (F.interpolate(x, size, mode="nearest-exact") for x in data)
    if others and multi_input_mode == "concat":
        return torch.cat([first, *others], 1)
    return sum(others, first)


def _cropped_size(inputs: Shapes, p: Params) -> Dims:
    if len(inputs) == 1:
        if len(p.h_w) != 2 or min(p.h_w) < 1:
            raise ValueError(f"without a second input, h_w must hold two sizes, not {p.h_w}")
        return p.h_w
    return dims_of(inputs[1], 4, 4, "the second input")[2:]


def _crop_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "num_args", 1, 2)
    dims, wanted = dims_of(inputs[0], 4, 4), _cropped_size(inputs, p)
    offset = (0, 0) if p.center_crop else per_axis(p, "offset", 2, 0)
    for size, start, length in zip(dims[2:], offset, wanted, strict=True):
        if known(size, length) and start + length > size:
            raise ValueError(f"a crop of {wanted} at offset {offset} does not fit in {dims[2:]}")
    outputs[0].unify((*dims[:2], *wanted))


@operator("Crop", shape=_crop_shape)
def crop_images(
    *data: Annotated[Tensor, Declared("Symbol or Symbol[]")],
    num_args: int,
    offset: Shape = (0, 0),
    h_w: Shape = (0, 0),
    center_crop: bool = False,
) -> Tensor:
    """A window of the first input at `offset` or the centre, sized by the second input or `h_w`."""
    images = data[0]
    height, width = data[1].shape[2:] if len(data) > 1 else h_w
    if center_crop:
        offset = (images.shape[2] - height) // 2, (images.shape[3] - width) // 2
    top, left = offset or (0, 0)
    return images[:, :, top : top + height, left : left + width]
