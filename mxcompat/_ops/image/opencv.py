"""The operators that hand images to OpenCV. They serve data loading, on the CPU, and no graph that
uses them can be converted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor

from ..._core import files
from ..._core.errors import MXNetError, require
from ..framework.cells import known, unknown
from ..framework.params import Declared, Double, Doubles
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from . import truncated
from .resize import AREA, CUBIC, LANCZOS, LINEAR, NEAREST, image_resize, resized_extent

Array = Annotated[Tensor, Declared("NDArray")]


def opencv() -> Any:
    """The module `cv2`."""
    return require("cv2", "image")


def decode_pixels(encoded: Any, flag: int, upright: bool = False) -> np.ndarray:
    """The BGR pixels of an image file's bytes. With `upright`, its EXIF orientation is applied."""
    cv2, data = opencv(), np.frombuffer(encoded, np.uint8)
    flag |= 0 if upright else cv2.IMREAD_IGNORE_ORIENTATION
    try:
        pixels = truncated.decode(data, flag) if data.size else None
    except cv2.error as error:
        raise MXNetError(f"OpenCV cannot decode the image: {error.err}") from error
    if pixels is None:
        raise MXNetError(f"not an image, or a damaged one: {files.identify(data[:512].tobytes())}")
    if pixels.dtype != np.uint8:
        raise MXNetError(f"the image has {pixels.dtype} samples, and only uint8 can be kept as is")
    return pixels


def resize_pixels(pixels: np.ndarray, size: Sequence[int], interp: int) -> np.ndarray:
    """`pixels` at (width, height) `size`, rounded as in MXNet."""
    cv2 = opencv()
    # Intel's cubic kernel rounds differently. The switch belongs to this thread alone.
    before = cv2.ipp.useIPP()
    cv2.ipp.setUseIPP(False)
    try:
        return cv2.resize(pixels, tuple(size), interpolation=interp)
    finally:
        cv2.ipp.setUseIPP(before)


def short_side_extent(shape: Sequence[int], size: int) -> tuple[int, int]:
    """The (width, height) of an image of `shape` once its shorter side is `size`."""
    return resized_extent(shape[0], shape[1], (size,), keep_ratio=True)[::-1]


def choose_interpolation(interp: int, sizes: Sequence[int], rng: Any) -> int:
    """OpenCV's code for `interp`. 9 suits `sizes` (old and new height and width); 10 draws one."""
    if interp == 10:
        return rng.randint(NEAREST, LANCZOS)
    if interp == 9:
        changes = [new - old for old, new in zip(sizes[:2], sizes[2:], strict=True)]
        return CUBIC if all(x > 0 for x in changes) else AREA if max(changes) < 0 else LINEAR
    if interp not in range(LANCZOS + 1):
        raise ValueError(f"the interpolation must be from 0 to 4, or 9 or 10, not {interp}")
    return interp


def _as_image(pixels: np.ndarray, device: torch.device | str = "cpu") -> Tensor:
    return torch.from_numpy(np.atleast_3d(pixels)).to(device)


def _decoded(encoded: Any, flag: int, to_rgb: bool) -> Tensor:
    cv2, pixels = opencv(), decode_pixels(encoded, flag)
    if to_rgb and pixels.ndim == 3:
        code = cv2.COLOR_BGR2RGB if pixels.shape[2] == 3 else cv2.COLOR_BGRA2RGBA
        cv2.cvtColor(pixels, code, pixels)
    return _as_image(pixels)


def _decoded_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(unknown(3))


def _all_bytes(inputs: Types, outputs: Types, p: Params) -> None:
    for cell in (*inputs, *outputs):
        cell.unify(torch.uint8)


@operator("_cvimdecode", shape=_decoded_shape, dtype=_all_bytes, numpy_names=["_npi_cvimdecode"])
def cv_decode(buf: Array, *, flag: int = 1, to_rgb: bool = True) -> Tensor:
    """The (height, width, channels) image in a file's bytes: grey for `flag` 0, colour for 1."""
    return _decoded(buf.cpu().numpy(), flag, to_rgb)


@operator("_cvimread", shape=_decoded_shape, dtype=_all_bytes, numpy_names=["_npi_cvimread"])
def cv_read(*, filename: str, flag: int = 1, to_rgb: bool = True) -> Tensor:
    """The (height, width, channels) image in a file: grey for `flag` 0, colour for 1."""
    with files.reading(filename) as stream, truncated.decoding(filename):
        return _decoded(stream.read(), flag, to_rgb)


def _three_axes(inputs: Shapes) -> Any:
    inputs[0].unify(unknown(3))
    return inputs[0].dims


def _resized_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if min(p.w, p.h) < 1:
        raise ValueError(f"w and h must be at least 1, not {p.w} and {p.h}")
    outputs[0].unify((p.h, p.w, _three_axes(inputs)[2]))


@operator("_cvimresize", shape=_resized_shape, numpy_names=["_npi_cvimresize"])
def cv_resize(src: Array, *, w: int, h: int, interp: int = 1) -> Tensor:
    """An image at a new size. `interp` is 0 for nearest, 1 linear, 2 cubic, 3 area, 4 Lanczos."""
    if src.is_floating_point() and interp in range(LANCZOS + 1):
        # Newer OpenCVs place the samples of float images a little differently from MXNet's.
        return image_resize(src, size=(w, h), interp=interp)
    resized = resize_pixels(src.numpy(force=True), (w, h), interp)
    return _as_image(resized, src.device)


def _bordered_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if min(p.top, p.bot, p.left, p.right) < 0:
        raise ValueError("a border cannot have a negative width")
    height, width, channels = _three_axes(inputs)
    if known(height, width):
        outputs[0].unify((height + p.top + p.bot, width + p.left + p.right, channels))


@operator("_cvcopyMakeBorder", shape=_bordered_shape)
def cv_border(
    src: Array,
    *,
    top: int,
    bot: int,
    left: int,
    right: int,
    type: int = 0,
    value: Double = 0.0,
    values: Doubles = (),
) -> Tensor:
    """An image inside a border of an OpenCV `type`. A constant one has `values`, or `value`."""
    pixels, colour = src.numpy(force=True), values or (value,) * 3
    framed = opencv().copyMakeBorder(pixels, top, bot, left, right, type, value=colour)
    return _as_image(framed, src.device)
