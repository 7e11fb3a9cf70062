"""Moving pixels about: crops, flips, and the step from an image to a network's input."""

from __future__ import annotations

import torch
from torch import Generator, Tensor

from ..contrib.checks import positive
from ..framework.cells import Dims, ShapeCell, known
from ..framework.params import Floats
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike, output_dtype


def image_dims(cell: ShapeCell) -> Dims:
    """The dims of an image, or of a batch of them."""
    if len(cell.dims) not in (3, 4):
        raise ValueError("data must be an image (3 axes) or a batch of images (4 axes)")
    return cell.dims


def check_channels(channels: int) -> None:
    """Require an image to be grey or RGB."""
    if known(channels) and channels not in (1, 3):
        raise ValueError(f"an image must have 1 or 3 channels, not {channels}")


def one_image(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    """The rule of an operator that takes one grey or RGB image, and keeps its shape."""
    all_alike(inputs, outputs, p)
    if len(inputs[0].dims) != 3:
        raise ValueError("data must be (height, width, channels)")
    check_channels(inputs[0].dims[2])


def _tensor_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    *batch, height, width, channels = image_dims(inputs[0])
    outputs[0].unify((*batch, channels, height, width))


@operator(
    "_image_to_tensor",
    shape=_tensor_shape,
    dtype=output_dtype(torch.float32),
    numpy_names=["_npx__image_to_tensor"],
)
def image_to_tensor(data: Tensor) -> Tensor:
    """Images with values up to 255, as float32 (channels, height, width) with values up to 1."""
    return data.movedim(-1, -3).contiguous().float() / 255


def _normalize_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs, outputs, p)
    check_channels(channels := image_dims(inputs[0])[-3])
    for name, default in ("mean", (0,) * 4), ("std", (1,) * 4):
        values = getattr(p, name)
        if known(channels) and values != default and len(values) not in (1, channels):
            raise ValueError(f"{name} must hold one number, or one for each channel, not {values}")


@operator("_image_normalize", shape=_normalize_shape, numpy_names=["_npx__image_normalize"])
def image_normalize(
    data: Tensor, *, mean: Floats = (0, 0, 0, 0), std: Floats = (1, 1, 1, 1)
) -> Tensor:
    """`(data - mean) / std` for each channel of (channels, height, width) images."""
    dtype = torch.promote_types(data.dtype, torch.float32)
    shift, scale = (data.new_tensor(x[: data.shape[-3]], dtype=dtype) for x in (mean, std))
    return ((data - shift[:, None, None]) / scale[:, None, None]).to(data.dtype)


def _crop_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "width", "height")
    *batch, height, width, channels = image_dims(inputs[0])
    check_channels(channels)
    outputs[0].unify((*batch, p.height, p.width, channels))
    if min(p.x, p.y) < 0 or p.x + p.width > width or p.y + p.height > height:
        raise ValueError(f"a {p.width} by {p.height} crop at ({p.x}, {p.y}) leaves the image")


@operator("_image_crop", shape=_crop_shape, numpy_names=["_npx__image_crop"])
def image_crop(data: Tensor, *, x: int, y: int, width: int, height: int) -> Tensor:
    """The rectangle of each image whose top left corner is at (x, y)."""
    return data[..., y : y + height, x : x + width, :]


@operator("_image_flip_left_right", shape=one_image, numpy_names=["_npx__image_flip_left_right"])
def flip_left_right(data: Tensor) -> Tensor:
    """The image mirrored from left to right."""
    return data.flip(1)


@operator("_image_flip_top_bottom", shape=one_image, numpy_names=["_npx__image_flip_top_bottom"])
def flip_top_bottom(data: Tensor) -> Tensor:
    """The image upside down."""
    return data.flip(0)


def flip_by_chance(data: Tensor, axis: int, generator: Generator | None) -> Tensor:
    """`data`, reversed along `axis` half of the time."""
    heads = torch.rand((), generator=generator, device=data.device) < 0.5
    return data.flip(axis) if heads else data


@operator(
    "_image_random_flip_left_right",
    shape=one_image,
    numpy_names=["_npx__image_random_flip_left_right"],
)
def random_flip_left_right(data: Tensor, *, generator: Generator | None) -> Tensor:
    """The image, mirrored from left to right half of the time."""
    return flip_by_chance(data, 1, generator)


@operator(
    "_image_random_flip_top_bottom",
    shape=one_image,
    numpy_names=["_npx__image_random_flip_top_bottom"],
)
def random_flip_top_bottom(data: Tensor, *, generator: Generator | None) -> Tensor:
    """The image, upside down half of the time."""
    return flip_by_chance(data, 0, generator)
