"""Operators that pool regions of a feature map to a fixed size. `rois` get no gradient."""

from __future__ import annotations

import math
from typing import Annotated

import torch
from torch import Tensor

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
    present = (image >= 0) & (image < len(data))
    left, top, right, bottom = round_(rois[:, 1:] * spatial_scale).split(1, 1)

    def windows(first: Tensor, last: Tensor, bins: int) -> tuple[Tensor, Tensor]:
        edges = bin_edges(0, (last - first + 1).clamp(min=1), bins)
        return edges[:, :-1].floor() + first, (edges[:, 1:].ceil() + first) * present

    rows, columns = windows(top, bottom, pooled_size[0]), windows(left, right, pooled_size[1])
    size = data.shape[2], data.shape[3]
    pooled = pool_bins(pixel_table(data), size, image[..., None], rows, columns, "max")
    return pooled.to(data.dtype)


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
    table, planes, (height, width) = pixel_table(maps), maps.shape[1], maps.shape[3:]
    own_plane = torch.arange(math.prod(bins), device=maps.device).reshape(*bins, 1) % planes

    def pool(chosen: Tensor, across: int, down: int) -> Tensor:
        def spread(axis: int, count: int, samples: int) -> Tensor:
            span = extent[chosen, axis, None]
            edges = bin_edges(start[chosen, axis, None], span, count)[:, :-1, None]
            steps = torch.arange(samples, dtype=span.dtype, device=span.device) + 0.5
            return edges + steps * (span / count)[..., None] / samples

        x = spread(0, bins[1], across).repeat(1, 1, down)[:, None]
        y = spread(1, bins[0], down).repeat_interleave(across, 2)[:, :, None]
        if turn is not None:
            to_x, to_y, angle = turn[chosen].T[..., None, None, None]
            cos, sin = angle.cos(), angle.sin()
            x, y = x * cos + y * sin + to_x, y * cos - x * sin + to_y
        source = image[chosen, None, None, None].long()
        inside = (source >= 0) & (y >= -1) & (y <= height) & (x >= -1) & (x <= width)
        plane, weight = (
            source.clamp(min=0) * planes + own_plane,
            inside.to(x.dtype) / (across * down),
        )
        return sample_bilinear(table, (height, width), plane, y, x, weight).permute(0, 3, 1, 2)

    everything = torch.arange(len(image), device=maps.device)
    if ratio > 0 or not len(image):
        groups = [(everything, max(ratio, 1), max(ratio, 1))]
    else:
        # About one sample for each pixel. Regions that need the same grid are done together.
        grids = (extent / extent.new_tensor(bins[::-1])).ceil().long().clamp(min=1)
        kinds, kind, counts = grids.unique(dim=0, return_inverse=True, return_counts=True)
        alike = kind.argsort(stable=True).split(counts.tolist())
        groups = [(members, x, y) for members, (x, y) in zip(alike, kinds.tolist(), strict=True)]
    pooled = maps.new_empty(len(image), maps.shape[2], *bins)
    for members, across, down in groups:
        # Results that fit the cache transpose faster, but each chunk costs a whole backward pass.
        per_bin = 4 * across * down + (0 if table.requires_grad else table.shape[1])
        for chosen in members.split(max(1, INDEX_BUDGET // (per_bin * math.prod(bins)))):
            pooled.index_copy_(0, chosen, pool(chosen, across, down).to(maps.dtype))
    return pooled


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
        moves = start.new_zeros(len(rois), 1, 2, 1, 1)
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
