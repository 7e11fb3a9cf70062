"""Changes of colour, for augmentation. They work in float32, and uint8 results saturate."""

from __future__ import annotations

import torch
from torch import Generator, Tensor

from ..contrib.checks import counted
from ..framework.params import Floats
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from .layout import one_image

LUMA = (0.299, 0.587, 0.114)

#: The principal components of ImageNet's colours, as columns, and their eigenvalues.
COLOUR_AXES = ((-0.5675, 0.7192, 0.4009), (-0.5808, -0.0045, -0.8140), (-0.5836, -0.6948, 0.4203))
COLOUR_SPREADS = (55.46, 4.794, 1.148)


def as_pixels(values: Tensor, dtype: torch.dtype) -> Tensor:
    """`values` in the dtype of an image."""
    return (values.clamp(0, 255) if dtype is torch.uint8 else values).to(dtype)


def luminance(pixels: Tensor) -> Tensor:
    """The grey level of each pixel, as one channel."""
    return pixels if pixels.shape[2] == 1 else pixels @ pixels.new_tensor(LUMA)[:, None]


def random_factor(like: Tensor, low: float, high: float, generator: Generator | None) -> Tensor:
    """One uniform number between `low` and `high`."""
    unit = torch.rand((), dtype=torch.float32, generator=generator, device=like.device)
    return low + (high - low) * unit


def scale_brightness(data: Tensor, factor: Tensor) -> Tensor:
    """Move away from black by `factor`."""
    return as_pixels(data.float() * factor, data.dtype)


def scale_contrast(data: Tensor, factor: Tensor) -> Tensor:
    """Move away from the image's mean grey by `factor`."""
    pixels = data.float()
    return as_pixels(pixels * factor + (1 - factor) * luminance(pixels).mean(), data.dtype)


def scale_saturation(data: Tensor, factor: Tensor) -> Tensor:
    """Move away from each pixel's grey by `factor`."""
    if data.shape[2] == 1:
        return data
    pixels = data.float()
    return as_pixels(pixels * factor + (1 - factor) * luminance(pixels), data.dtype)


def rotate_hue(data: Tensor, turns: Tensor) -> Tensor:
    """Go round the colour wheel. Each pixel keeps its lowest and its highest level."""
    if data.shape[2] == 1:
        return data
    red, green, blue = planes = data.permute(2, 0, 1).contiguous().float()
    low, high = planes.amin(0), planes.amax(0)
    chroma = high - low
    unit = torch.where(chroma > 0, chroma, 1)
    sixths = torch.where(high == green, (blue - red) / unit + 2, (red - green) / unit + 4)
    sixths = torch.where(high == red, (green - blue) / unit, sixths) + 6 * turns
    phases = (sixths + planes.new_tensor([0, 4, 2])[:, None, None]) % 6
    levels = low + chroma * ((phases - 3).abs() - 1).clamp(0, 1)
    return as_pixels(levels, data.dtype).permute(1, 2, 0)


def shift_lighting(data: Tensor, alpha: Tensor) -> Tensor:
    """Add `alpha` of each principal component of natural colours."""
    if data.shape[2] == 1:
        return data
    shift = alpha.new_tensor(COLOUR_AXES) @ (alpha * alpha.new_tensor(COLOUR_SPREADS))
    return as_pixels(data.float() + shift, data.dtype)


def _factor_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if min(p.min_factor, p.max_factor) < 0:
        raise ValueError("min_factor and max_factor cannot be negative")
    one_image(inputs, outputs, p)


@operator(
    "_image_random_brightness", shape=_factor_shape, numpy_names=["_npx__image_random_brightness"]
)
def random_brightness(
    data: Tensor, *, min_factor: float, max_factor: float, generator: Generator | None
) -> Tensor:
    """The image with its brightness scaled by a random factor."""
    return scale_brightness(data, random_factor(data, min_factor, max_factor, generator))


@operator(
    "_image_random_contrast", shape=_factor_shape, numpy_names=["_npx__image_random_contrast"]
)
def random_contrast(
    data: Tensor, *, min_factor: float, max_factor: float, generator: Generator | None
) -> Tensor:
    """The image with its contrast scaled by a random factor."""
    return scale_contrast(data, random_factor(data, min_factor, max_factor, generator))


@operator(
    "_image_random_saturation", shape=_factor_shape, numpy_names=["_npx__image_random_saturation"]
)
def random_saturation(
    data: Tensor, *, min_factor: float, max_factor: float, generator: Generator | None
) -> Tensor:
    """The image with its saturation scaled by a random factor."""
    return scale_saturation(data, random_factor(data, min_factor, max_factor, generator))


@operator("_image_random_hue", shape=_factor_shape, numpy_names=["_npx__image_random_hue"])
def random_hue(
    data: Tensor, *, min_factor: float, max_factor: float, generator: Generator | None
) -> Tensor:
    """The image with its hue rotated by a random number of whole turns."""
    return rotate_hue(data, random_factor(data, min_factor, max_factor, generator))


@operator(
    "_image_random_color_jitter", shape=one_image, numpy_names=["_npx__image_random_color_jitter"]
)
def random_color_jitter(
    data: Tensor,
    *,
    brightness: float,
    contrast: float,
    saturation: float,
    hue: float,
    generator: Generator | None,
) -> Tensor:
    """The four random changes in a random order. Each parameter is the most that it may stray."""
    changes = [
        (scale_brightness, 1, brightness),
        (scale_contrast, 1, contrast),
        (scale_saturation, 1, saturation),
        (rotate_hue, 0, hue),
    ]
    for index in torch.randperm(4, generator=generator, device=data.device).tolist():
        change, neutral, reach = changes[index]
        if reach > 0:
            data = change(data, random_factor(data, neutral - reach, neutral + reach, generator))
    return data


def _lighting_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    counted(p, 3, "alpha")
    one_image(inputs, outputs, p)


@operator(
    "_image_adjust_lighting", shape=_lighting_shape, numpy_names=["_npx__image_adjust_lighting"]
)
def adjust_lighting(data: Tensor, *, alpha: Floats) -> Tensor:
    """The image with AlexNet's lighting noise, of the given strengths."""
    return shift_lighting(data, data.new_tensor(alpha, dtype=torch.float32))


@operator("_image_random_lighting", shape=one_image, numpy_names=["_npx__image_random_lighting"])
def random_lighting(
    data: Tensor, *, alpha_std: float = 0.05, generator: Generator | None
) -> Tensor:
    """The image with AlexNet's lighting noise, of normally distributed strengths."""
    alpha = torch.randn(3, dtype=torch.float32, generator=generator, device=data.device)
    return shift_lighting(data, alpha * alpha_std)
