"""Operators that pool regions of a feature map to a fixed size. `rois` get no gradient."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated

import torch
from torch import Tensor

from ..exporting import State, capturing, exporting_to_onnx, iterate
from ..framework.cells import known
from ..framework.params import Declared, Shape
from ..framework.registry import operator
from ..framework.rules import Params, ShapeRule, Shapes
from ..nn.checks import floats_alike
from ..tensor.unary import round_
from .checks import counted, positive, share, sized
from .geometry import at_least_single
from .sampling import INDEX_BUDGET, pixel_table, pool_bins, sample_bilinear

#: MXNet lists these inputs as symbols only, although arrays work too.
SymbolInput = Annotated[Tensor, Declared("Symbol")]


def _pooled_shape(columns: int) -> ShapeRule:
    def rule(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        counted(p, 2, "pooled_size")
        positive(p, "pooled_size")
        _, channels, _, _ = sized(inputs[0], None, None, None, None)
        regions, _ = sized(inputs[1], None, columns)
        if getattr(p, "position_sensitive", False):
            channels = share(channels, math.prod(p.pooled_size), "the number of channels")
        outputs[0].unify((regions, channels, *p.pooled_size))

    return rule


def bin_edges(start: Tensor | float, extent: Tensor, bins: int) -> Tensor:
    """The (regions, bins + 1) edges of equal bins, from (regions, 1) starts and extents."""
    # On a GPU, dividing by a Python number multiplies by its reciprocal, which can move an edge.
    size = extent / extent.new_full((), bins)
    return torch.arange(bins + 1, device=extent.device) * size + start


@operator(
    "ROIPooling",
    shape=_pooled_shape(5),
    dtype=floats_alike,
    all_outputs=2,
    numpy_names=["_npx_roi_pooling"],
)
def roi_pooling(data: Tensor, rois: Tensor, *, pooled_size: Shape, spatial_scale: float) -> Tensor:
    """The maximum in each bin of each (image, left, top, right, bottom) region."""
    rois = at_least_single(rois.detach())
    image = rois[:, :1].long()
    present = (image >= 0) & (image < data.shape[0])
    left, top, right, bottom = round_(rois[:, 1:] * spatial_scale).split(1, 1)

    def windows(first: Tensor, last: Tensor, bins: int) -> tuple[Tensor, Tensor]:
        edges = bin_edges(0, (last - first + 1).clamp(min=1), bins)
        return edges[:, :-1].floor() + first, (edges[:, 1:].ceil() + first) * present

    rows, columns = windows(top, bottom, pooled_size[0]), windows(left, right, pooled_size[1])
    size = data.shape[2], data.shape[3]
    pooled = pool_bins(pixel_table(data), size, image[..., None], rows, columns, "max")
    return pooled.to(data.dtype)


def sample_bins(
    table: Tensor,
    layout: Sequence[int],
    bins: tuple[int, ...],
    regions: Tensor,
    nth: Tensor,
    grid: Tensor,
) -> Tensor:
    """The shares of the samples `nth` in each bin's mean, as (regions, *bins, channels).

    `layout` is the (planes, height, width) of an image in `table`. A region is (image, start,
    extent), and perhaps a turn. `grid` counts the samples across and down, for each or for all.
    """
    (planes, height, width), (across, down) = layout, grid.T[..., None, None]

    def spread(axis: int, count: int, place: Tensor, samples: Tensor) -> Tensor:
        span = regions[:, 3 + axis, None]
        edges = bin_edges(regions[:, 1 + axis, None], span, count)[:, :-1, None]
        return edges + (place.to(span.dtype) + 0.5) * (span / count)[..., None] / samples

    x = spread(0, bins[1], nth % across, across)[:, None]
    y = spread(1, bins[0], nth // across, down)[:, :, None]
    if regions.shape[1] > 5:
        to_x, to_y, angle = regions[:, 5:].T[..., None, None, None]
        cos, sin = angle.cos(), angle.sin()
        x, y = x * cos + y * sin + to_x, y * cos - x * sin + to_y
    source, count = regions[:, :1, None, None].long(), (across * down)[..., None]
    inside = (source >= 0) & (nth < count) & (y >= -1) & (y <= height) & (x >= -1) & (x <= width)
    own_plane = torch.arange(math.prod(bins), device=table.device).reshape(*bins, 1) % planes
    plane = source.clamp(min=0) * planes + own_plane
    return sample_bilinear(table, (height, width), plane, y, x, inside.to(x.dtype) / count)


def align_by_steps(maps: Tensor, bins: tuple[int, ...], regions: Tensor, grids: Tensor) -> Tensor:
    """`align_regions` with shapes that no value decides: each step adds one sample to every bin."""

    def step(nth: Tensor, total: Tensor, pixels: Tensor, regions: Tensor, grids: Tensor) -> State:
        table, layout = pixels.flatten(0, 3), pixels.shape[1:4]
        return nth + 1, total + sample_bins(table, layout, bins, regions, nth, grids)

    def unfinished(nth: Tensor, *rest: Tensor) -> Tensor:
        return (nth < rest[-1][:, 0] * rest[-1][:, 1]).any()

    pixels = at_least_single(maps).movedim(2, -1).contiguous()
    start = grids.new_zeros(1), pixels.new_zeros(regions.shape[0], *bins, maps.shape[2])
    return iterate(unfinished, step, start, (pixels, regions, grids))[1]


def align_regions(
    maps: Tensor,
    image: Tensor,
    start: Tensor,
    extent: Tensor,
    bins: tuple[int, ...],
    ratio: int,
    turn: Tensor | None = None,
) -> Tensor:
    """The mean of a grid of bilinear samples in each bin, as (regions, channels, *bins).

    `maps` is (images, planes, channels, height, width), with one plane or one for each bin.
    `start` and `extent` are (x, y) pairs. `turn` holds (x, y, angle): a region is then rotated
    about the origin and moved there. Regions of a negative image give zeros.
    """
    regions = torch.cat([image[:, None], start, extent, *([] if turn is None else [turn])], 1)
    # Without a ratio there is about one sample for each pixel.
    grids = (extent / extent.new_tensor(bins[::-1])).ceil().long().clamp(min=1)
    grids = torch.full_like(grids, ratio) if ratio > 0 else grids
    if capturing():
        return align_by_steps(maps, bins, regions, grids).permute(0, 3, 1, 2).to(maps.dtype)
    table, layout = pixel_table(maps), (maps.shape[1], *maps.shape[3:])

    def pool(chosen: Tensor, samples: int) -> Tensor:
        nth, grid = torch.arange(samples, device=maps.device), grids[chosen[:1]]
        return sample_bins(table, layout, bins, regions[chosen], nth, grid).permute(0, 3, 1, 2)

    if ratio > 0 or not len(image):
        groups = [(torch.arange(len(image), device=maps.device), max(ratio, 1) ** 2)]
    else:
        # Regions that need the same grid are done together.
        kinds, kind, counts = grids.unique(dim=0, return_inverse=True, return_counts=True)
        alike = kind.argsort(stable=True).split(counts.tolist())
        groups = list(zip(alike, kinds.prod(1).tolist(), strict=True))
    pooled = maps.new_empty(len(image), maps.shape[2], *bins)
    for members, samples in groups:
        # Results that fit the cache transpose faster, but each chunk costs a whole backward pass.
        per_bin = 4 * samples + (0 if table.requires_grad else table.shape[1])
        for chosen in members.split(max(1, INDEX_BUDGET // (per_bin * math.prod(bins)))):
            pooled.index_copy_(0, chosen, pool(chosen, samples).to(maps.dtype))
    return pooled


def onnx_roi_align(
    data: Tensor, rois: Tensor, bins: tuple[int, ...], scale: float, ratio: int, aligned: bool
) -> Tensor:
    """`ROIAlign` as ONNX's own operator, which runtimes have fast kernels for."""
    image = rois[:, 0].long()
    pooled = torch.onnx.ops.symbolic(
        "RoiAlign",
        (data, rois[:, 1:].to(data.dtype), image.clamp(min=0)),
        {
            "output_height": bins[0],
            "output_width": bins[1],
            "spatial_scale": float(scale),
            "sampling_ratio": max(ratio, 0),
            "coordinate_transformation_mode": "half_pixel" if aligned else "output_half_pixel",
        },
        dtype=data.dtype,
        shape=(rois.shape[0], data.shape[1], *bins),
    )
    return pooled.masked_fill((image < 0)[:, None, None, None], 0)


@operator("_contrib_ROIAlign", shape=_pooled_shape(5), dtype=floats_alike, amp="widest")
def roi_align(
    data: Tensor,
    rois: Tensor,
    *,
    pooled_size: Shape,
    spatial_scale: float,
    sample_ratio: int = -1,
    position_sensitive: bool = False,
    aligned: bool = False,
) -> Tensor:
    """The mean of bilinear samples in each bin of each (image, left, top, right, bottom) region."""
    rois = at_least_single(rois.detach())
    if exporting_to_onnx() and not position_sensitive:
        return onnx_roi_align(data, rois, pooled_size, spatial_scale, sample_ratio, aligned)
    start, stop = (rois[:, 1:] * spatial_scale - 0.5 * aligned).chunk(2, 1)
    extent = stop - start if aligned else (stop - start).clamp(min=1)
    planes = math.prod(pooled_size) if position_sensitive else 1
    maps = data.unflatten(1, (-1, planes)).transpose(1, 2)
    return align_regions(maps, rois[:, 0], start, extent, pooled_size, sample_ratio)


@operator("_contrib_RROIAlign", shape=_pooled_shape(6), dtype=floats_alike)
def rotated_roi_align(
    data: Tensor,
    rois: Tensor,
    *,
    pooled_size: Shape,
    spatial_scale: float,
    sampling_ratio: int = -1,
) -> Tensor:
    """`ROIAlign` for (image, centre x, centre y, width, height, degrees) regions."""
    rois = at_least_single(rois.detach())
    extent = (rois[:, 3:5] * spatial_scale).clamp(min=1)
    turn = torch.cat([rois[:, 1:3] * spatial_scale, rois[:, 5:].deg2rad()], 1)
    maps = data[:, None]
    return align_regions(maps, rois[:, 0], -extent / 2, extent, pooled_size, sampling_ratio, turn)


def _sensitive_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "output_dim", "pooled_size")
    _, channels, _, _ = sized(inputs[0], None, None, None, None)
    regions, _ = sized(inputs[1], None, 5)
    outputs[0].unify((regions, p.output_dim, p.pooled_size, p.pooled_size))
    needed = p.output_dim * (p.group_size or p.pooled_size) ** 2
    if known(channels) and channels < needed:
        raise ValueError(f"data needs output_dim * group_size ** 2 = {needed} channels")


def sensitive_layout(
    data: Tensor, output_dim: int, group_size: int, bins: int, classes: int = 1
) -> tuple[Tensor, Tensor]:
    """A pixel table of (image, class, group) planes, and the group that each bin reads."""
    maps = data[:, : output_dim * group_size**2].unflatten(1, (classes, -1, group_size**2))
    group = torch.arange(bins, device=data.device) * group_size // bins
    return pixel_table(maps.transpose(2, 3)), group[:, None] * group_size + group


def sensitive_bounds(rois: Tensor, scale: float, shift: float) -> tuple[Tensor, Tensor]:
    """The (x, y) start and extent of regions that are first rounded to whole pixels."""
    first, last = round_(at_least_single(rois.detach()[:, 1:])).chunk(2, 1)
    start = first * scale + shift
    return start, ((last + 1) * scale + shift - start).clamp(min=0.1)


@operator("_contrib_PSROIPooling", shape=_sensitive_shape, dtype=floats_alike, amp="widest")
def psroi_pooling(
    data: SymbolInput,
    rois: SymbolInput,
    *,
    spatial_scale: float,
    output_dim: int,
    pooled_size: int,
    group_size: int = 0,
) -> Tensor:
    """The mean in each bin of each region, each bin from its own channels, as in R-FCN."""
    group_size = group_size or pooled_size
    table, group = sensitive_layout(data, output_dim, group_size, pooled_size)
    start, extent = sensitive_bounds(rois, spatial_scale, 0)
    edges = bin_edges(start[..., None], extent[..., None], pooled_size)
    columns, rows = ((x[:, :-1].floor(), x[:, 1:].ceil()) for x in edges.unbind(1))
    plane = rois[:, :1, None].long() * group_size**2 + group
    size = data.shape[2], data.shape[3]
    return pool_bins(table, size, plane, rows, columns, "mean").to(data.dtype)


def _deformable_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "group_size", "sample_per_part")
    _sensitive_shape(inputs, outputs, p)
    if not p.no_trans:
        parts = p.part_size or p.pooled_size
        _, shifts, _, _ = sized(inputs[2], inputs[1].dims[0], None, parts, parts)
        share(p.output_dim, int(share(shifts, 2, "the second size of trans")), "output_dim")


@operator(
    "_contrib_DeformablePSROIPooling",
    shape=_deformable_shape,
    dtype=floats_alike,
    inputs=lambda p: ("data", "rois", "trans")[: 3 - p.no_trans],
    all_outputs=2,
    amp="float32",
)
def deformable_psroi_pooling(
    data: SymbolInput,
    rois: SymbolInput,
    trans: Annotated[Tensor | None, Declared("Symbol")] = None,
    *,
    spatial_scale: float,
    output_dim: int,
    group_size: int,
    pooled_size: int,
    part_size: int = 0,
    sample_per_part: int = 1,
    trans_std: float = 0,
    no_trans: bool = False,
) -> Tensor:
    """`PSROIPooling` by bilinear samples, with each part of a region moved by `trans`."""
    start, extent = sensitive_bounds(rois, spatial_scale, -0.5)
    if no_trans or trans is None:
        moves = start.new_zeros(rois.shape[0], 1, 2, 1, 1)
    else:
        bins = torch.arange(pooled_size, device=data.device)
        part = bins * (part_size or pooled_size) // pooled_size
        moves = at_least_single(trans)[:, :, part[:, None], part].unflatten(1, (-1, 2))
        moves = moves * trans_std * extent[:, None, :, None, None]
    classes, (height, width) = moves.shape[1], data.shape[2:]
    table, group = sensitive_layout(data, output_dim, group_size, pooled_size, classes)

    # From here the axes are (region, class, row, column, sample).
    edges = bin_edges(start[..., None], extent[..., None], pooled_size)[..., :-1]
    steps = (extent / pooled_size / sample_per_part)[:, :, None, None, None, None]
    nth = torch.arange(sample_per_part**2, device=data.device)
    x = (edges[:, 0, None, None, :] + moves[:, :, 0])[..., None]
    y = (edges[:, 1, None, :, None] + moves[:, :, 1])[..., None]
    x, y = x + nth % sample_per_part * steps[:, 0], y + nth // sample_per_part * steps[:, 1]
    inside = (x >= -0.5) & (x <= width - 0.5) & (y >= -0.5) & (y <= height - 0.5)
    weight = inside.to(x.dtype) / inside.sum(-1, keepdim=True).clamp(min=1)
    # MXNet takes the slope at a pixel's very centre to be zero.
    x, y = (torch.where(at == at.floor(), at.detach(), at) for at in (x, y))
    owner = rois[:, :1].long() * classes + torch.arange(classes, device=data.device)
    plane = (owner[..., None, None] * group_size**2 + group)[..., None]
    pooled = sample_bilinear(table, (height, width), plane, y, x, weight)
    return pooled.movedim(-1, 2).flatten(1, 2).to(data.dtype)
