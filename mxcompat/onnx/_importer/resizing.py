"""`Resize`, its forerunner `Upsample`, and other operators that sample images."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import helper

from ... import symbol as sym
from ...symbol import Symbol
from .folding import evaluate
from .values import (
    FreeSize,
    OnnxNode,
    Size,
    Unsupported,
    Value,
    held_as,
    shaped,
    translates,
    zeros_of,
)

_TRANSFORM = "coordinate_transformation_mode"
#: What opsets before 11 did, which had no attributes for it.
_OLD = {_TRANSFORM: "asymmetric", "nearest_mode": "floor"}
_DEFAULTS = {_TRANSFORM: "half_pixel", "nearest_mode": "round_prefer_floor", "mode": "nearest"}
_CENTRED = "half_pixel", "pytorch_half_pixel"

Settings = dict[str, Any]


def _weights(size: int, target: float, by_size: bool, settings: Settings) -> np.ndarray:
    """The matrix that resizes one axis, found by resizing the identity."""
    inputs: dict[str, np.ndarray] = {"x": np.eye(size, dtype=np.float32)}
    inputs["target"] = (
        np.array([size, target], "int64") if by_size else np.array([1, target], "float32")
    )
    names = ["x", "", *[""] * by_size, "target"]
    return evaluate(helper.make_node("Resize", names, ["y"], **settings), 19, inputs)[0]


def _along(node: OnnxNode, data: Symbol, axis: int, weights: np.ndarray) -> Symbol:
    if np.isin(weights, (0, 1)).all():
        return sym.take(data, node.store(weights.argmax(0)), axis)
    last, matrix = node[0].rank - 1, node.store(weights.astype(held_as(node[0].dtype)))
    return sym.dot(data.swapaxes(axis, last), matrix).swapaxes(axis, last)


@translates("Resize", "Upsample")
def _resize(node: OnnxNode) -> Value:
    node.refuse(keep_aspect_ratio_policy="stretch")
    data, old = node[0], node.opset < 11
    settings: Settings = _DEFAULTS | (_OLD if old else {}) | node.attrs
    if settings[_TRANSFORM] == "tf_crop_and_resize":
        raise Unsupported("tf_crop_and_resize is not supported")
    axes = [data.axis(x) for x in node.attrs.get("axes", range(data.rank))]
    settings = {key: x for key, x in settings.items() if key not in ("axes", "scales")}
    sizes = node.sizes("sizes", 3)
    changed = {
        axis: target
        for axis, target in zip(axes, sizes or node.numbers("scales", 1 if old else 2), strict=True)
        if (str(target) != str(data.dims[axis]) if sizes else target != 1)
    }
    whole = not sizes and all(scale == int(scale) for scale in changed.values())
    shape: list[Size] = [data.size(axis) for axis in range(data.rank)]
    result, transform = data.symbol, settings[_TRANSFORM]
    rounding = str(settings["nearest_mode"])
    repeats = transform in _CENTRED if "round" in rounding else settings.items() >= _OLD.items()
    for axis, target in changed.items() if sizes or whole else ():
        shape[axis] = target if sizes else shape[axis] * int(target)
    bilinear = settings["mode"] == "linear" and data.rank == 4 and changed.keys() <= {2, 3}
    if whole and settings["mode"] == "nearest" and repeats:
        for axis, scale in changed.items():
            result = result.repeat(int(scale), axis)
    elif (
        bilinear
        and (sizes or whole)
        and transform in (*_CENTRED, "align_corners")
        and 1 not in shape[2:]
        and not settings.get("antialias")
    ):
        like = zeros_of([1, 1, *shape[2:]], held_as(data.dtype))
        corners = transform == "align_corners"
        result = sym.contrib.BilinearResize2D(result, like, mode="like", align_corners=corners)
    else:
        for axis, target in changed.items():
            if isinstance(target, FreeSize):
                raise Unsupported("only bilinear resizing can take free sizes")
            weights = _weights(data.fixed_size(axis), target, bool(sizes), settings)
            result, shape[axis] = _along(node, result, axis, weights), weights.shape[1]
    return shaped(result, data.dtype, shape)


@translates("GridSample")
def _grid_sample(node: OnnxNode) -> Symbol:
    node.refuse(mode="bilinear" if node.opset < 20 else "linear")
    padding = node.attrs.get("padding_mode", "zeros")
    if node[0].rank != 4 or padding == "reflection":
        raise Unsupported("only images can be sampled, with zeros or their border around them")
    grid = node[1].symbol
    if not node.attrs.get("align_corners"):  # MXNet has -1 and 1 at the centres of the corners.
        sizes = np.array([node[0].fixed_size(3), node[0].fixed_size(2)], held_as(node[1].dtype))
        if sizes.min() == 1:
            raise Unsupported("an image that is one pixel across needs align_corners")
        grid = sym.broadcast_mul(grid, node.store(sizes / (sizes - 1)))
    grid = grid.clip(-1, 1) if padding == "border" else grid
    return sym.BilinearSampler(node.data, grid.transpose((0, 3, 1, 2)))


@translates("RoiAlign")
def _roi_align(node: OnnxNode) -> Symbol:
    node.refuse(mode="avg")
    get, images = node.attrs.get, node[2].symbol.astype(held_as(node[1].dtype)).expand_dims(1)
    return sym.contrib.ROIAlign(
        node.data,
        sym.concat(images, node[1].symbol),
        (get("output_height", 1), get("output_width", 1)),
        get("spatial_scale", 1.0),
        get("sampling_ratio") or -1,
        aligned=node.opset >= 16 and get(_TRANSFORM, "half_pixel") == "half_pixel",
    )
