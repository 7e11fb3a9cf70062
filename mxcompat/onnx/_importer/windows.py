"""Convolutions and pooling. MXNet pads both ends of an axis alike, and ONNX need not."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Sequence
from typing import TypedDict

from ... import symbol as sym
from ...symbol import Symbol
from .shapes import padded, strided
from .values import OnnxNode, held_as, translates

_LEADING = (0, 0), (0, 0)


@dataclasses.dataclass
class _Window:
    """A kernel along one axis."""

    kernel: int
    stride: int
    dilation: int
    before: int
    after: int

    @property
    def extent(self) -> int:
        return (self.kernel - 1) * self.dilation + 1

    def share(self, total: int, more_after: bool) -> None:
        """Pad by `total` in all."""
        self.before = total // 2 if more_after else total - total // 2
        self.after = total - self.before


def _windows(node: OnnxNode, kernel: Sequence[int], transposed: bool = False) -> list[_Window]:
    rank, attrs = len(kernel), node.attrs
    automatic = attrs.get("auto_pad", "NOTSET")
    pads = attrs.get("pads", [0] * 2 * rank)
    steps = (attrs.get(name, [1] * rank) for name in ("strides", "dilations"))
    windows = list(map(_Window, kernel, *steps, pads[:rank], pads[rank:]))
    for axis, window in enumerate(windows, 2):
        if automatic.startswith("SAME") and not transposed:
            rest = node[0].fixed_size(axis) % window.stride if window.stride > 1 else 0
            window.share(max(window.extent - (rest or window.stride), 0), automatic == "SAME_UPPER")
    return windows


class _WindowParams(TypedDict):
    kernel: tuple[int, ...]
    stride: tuple[int, ...]
    pad: tuple[int, ...]


def _settings(windows: Sequence[_Window], padding: bool) -> _WindowParams:
    return {
        "kernel": tuple(x.kernel for x in windows),
        "stride": tuple(x.stride for x in windows),
        "pad": tuple(x.before * padding for x in windows),
    }


@translates("Conv", "ConvTranspose")
def _convolution(node: OnnxNode) -> Symbol:
    weight, groups, transposed = node[1], node.attrs.get("group", 1), node.op == "ConvTranspose"
    windows = _windows(node, [weight.fixed_size(i) for i in range(2, weight.rank)], transposed)
    extra = tuple(node.attrs.get("output_padding", [0] * len(windows)))
    automatic, target = node.attrs.get("auto_pad", ""), node.attrs.get("output_shape")
    for axis, x in enumerate(windows, -len(windows)) if transposed else ():
        surplus = x.extent + extra[axis] - x.stride
        if target:
            surplus += node[0].fixed_size(axis) * x.stride - target[axis]
        if surplus < 0 and (target or automatic.startswith("SAME")):
            x.before, x.after = 0, surplus
        elif target or automatic.startswith("SAME"):
            x.share(surplus, automatic == "SAME_UPPER")
    even = all(x.before == x.after for x in windows)
    layer = functools.partial(
        sym.Deconvolution if transposed else sym.Convolution,
        dilate=tuple(x.dilation for x in windows),
        num_filter=weight.fixed_size(1) * groups if transposed else weight.fixed_size(0),
        num_group=groups,
        **_settings(windows, even),
    )
    data, *parameters = node.symbols
    if not transposed:
        margins = [*_LEADING, *((x.before, x.after) for x in windows)]
        return layer(data if even else padded(data, margins), *parameters, no_bias=not node.has(2))
    if even:
        return layer(data, *parameters, adj=extra, no_bias=not node.has(2))
    whole = layer(data, weight.symbol, adj=extra, no_bias=True)
    result = padded(whole, [*_LEADING, *((-x.before, -x.after) for x in windows)])
    if node.has(2):
        return sym.broadcast_add(result, node[2].symbol.reshape((-1, *[1] * len(windows))))
    return result


def _slide(data: Symbol, windows: Sequence[_Window], maximum: bool) -> Symbol:
    """The sum or the maximum of each window, by shifted slices. It suits any dilation."""
    for axis, x in enumerate(windows, 2):
        offsets = range(0, x.extent, x.dilation)
        parts = (strided(data, axis, i, i + 1 - x.extent or None, x.stride) for i in offsets)
        data = functools.reduce(sym.maximum if maximum else sym.elemwise_add, parts)
    return data


@translates("AveragePool", "MaxPool", "LpPool")
def _pool(node: OnnxNode) -> Symbol:
    windows, kind = _windows(node, node.attrs["kernel_shape"]), node.op.removesuffix("Pool")
    counts_pad, power = bool(node.attrs.get("count_include_pad")), node.attrs.get("p", 2)
    # `ceil_mode` adds a last window, unless that would start beyond the data.
    rounds_up = node.attrs.get("ceil_mode") and node.attrs.get("auto_pad", "NOTSET") == "NOTSET"
    overhang = [max(min(x.stride, x.extent - x.after) - 1, 0) if rounds_up else 0 for x in windows]
    plain = all(x.before == x.after and x.dilation == 1 for x in windows)
    full = any(overhang) and all(x.stride + x.after <= x.extent for x in windows)
    if plain and kind != "Lp" and node[0].dtype.kind == "f" and (full or not any(overhang)):
        return sym.Pooling(
            node.data,
            pool_type="max" if kind == "Max" else "avg",
            pooling_convention="full" if full else "valid",
            count_include_pad=counts_pad,
            **_settings(windows, True),
        )

    def reduced(data: Symbol, fill: float, beyond: float) -> Symbol:
        data = padded(data, [*_LEADING, *((x.before, x.after) for x in windows)], fill=fill)
        data = padded(data, [*_LEADING, *((0, x) for x in overhang)], fill=beyond)
        return _slide(data, windows, kind == "Max")

    if kind == "Max":
        data = node.data if node[0].dtype.kind == "f" else node.data.astype("float32")
        return reduced(data, -math.inf, -math.inf).astype(held_as(node[0].dtype))
    if kind == "Lp":
        return reduced(node.data.abs() ** power, 0, 0) ** (1 / power)
    return reduced(node.data, 0, 0) / reduced(node.data.ones_like(), float(counts_pad), 0)


@translates("GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool")
def _global_pool(node: OnnxNode) -> Symbol:
    if node.op == "GlobalLpPool":
        power = node.attrs.get("p", 2)
        return (node.data.abs() ** power).sum((0, 1), True, exclude=True) ** (1 / power)
    reduce = sym.max if node.op == "GlobalMaxPool" else sym.mean
    return reduce(node.data, (0, 1), True, exclude=True)


@translates("MaxRoiPool")
def _max_roi_pool(node: OnnxNode) -> Symbol:
    size, scale = tuple(node.attrs["pooled_shape"]), node.attrs.get("spatial_scale", 1.0)
    return sym.ROIPooling(node.data, node[1].symbol, size, scale)
