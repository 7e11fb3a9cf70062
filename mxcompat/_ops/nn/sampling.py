"""Sampling images on a grid. A grid has shape (batch, 2, height, width): x, then y, in [-1, 1]."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from .checks import dims_of, floats_alike


def _target_size(p: Params) -> tuple[int, ...]:
    if len(p.target_shape) != 2 or min(p.target_shape) < 1:
        raise ValueError(f"target_shape must hold a height and a width, not {p.target_shape}")
    return p.target_shape


def _grid_generator_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.transform_type == "affine":
        batch = dims_of(inputs[0], 2, 2)[0]
        inputs[0].unify((batch, 6))
        outputs[0].unify((batch, 2, *_target_size(p)))
    else:
        batch, _, height, width = dims_of(inputs[0], 4, 4)
        inputs[0].unify((batch, 2, height, width))
        outputs[0].unify(inputs[0])


@operator("GridGenerator", shape=_grid_generator_shape, dtype=floats_alike, all_outputs=2)
def grid_generator(
    data: Tensor, *, transform_type: Literal["affine", "warp"], target_shape: Shape = (0, 0)
) -> Tensor:
    """A sampling grid, from 2x3 matrices (`affine`) or from a flow in pixels (`warp`)."""
    height, width = target_shape if transform_type == "affine" else data.shape[2:]
    x = torch.arange(width, dtype=data.dtype, device=data.device)
    y = torch.arange(height, dtype=data.dtype, device=data.device).unsqueeze(1)
    half_width, half_height = (width - 1) / 2, (height - 1) / 2
    if transform_type == "warp":
        return torch.stack([(data[:, 0] + x) / half_width, (data[:, 1] + y) / half_height], 1) - 1
    along_x, along_y, shift = data.reshape(-1, 2, 3, 1, 1).unbind(2)
    return along_x * (x / half_width - 1) + along_y * (y / half_height - 1) + shift


def _bilinear_sampler_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, channels = dims_of(inputs[0], 4, 4)[:2]
    size = dims_of(inputs[1], 4, 4, "grid")[2:]
    inputs[1].unify((batch, 2, *size))
    outputs[0].unify((batch, channels, *size))


@operator("BilinearSampler", shape=_bilinear_sampler_shape, dtype=floats_alike, all_outputs=2)
def bilinear_sampler(data: Tensor, grid: Tensor, *, cudnn_off: bool | None = None) -> Tensor:
    """`data` at the grid's points, where -1 and 1 are the outermost pixels and beyond them is 0."""
    wide = torch.promote_types(data.dtype, torch.float32)
    points = grid.permute(0, 2, 3, 1).to(wide)
    return F.grid_sample(data.to(wide), points, align_corners=True).to(data.dtype)


def _spatial_transformer_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, channels = dims_of(inputs[0], 4, 4)[:2]
    inputs[1].unify((batch, 6))
    outputs[0].unify((batch, channels, *_target_size(p)))


@operator("SpatialTransformer", shape=_spatial_transformer_shape, dtype=floats_alike, all_outputs=3)
def spatial_transformer(
    data: Tensor,
    loc: Tensor,
    *,
    target_shape: Shape = (0, 0),
    transform_type: Literal["affine"],
    sampler_type: Literal["bilinear"],
    cudnn_off: bool | None = None,
) -> Tensor:
    """`BilinearSampler` on the grid that `GridGenerator` makes from the matrices `loc`."""
    grid = grid_generator(loc, transform_type=transform_type, target_shape=target_shape)
    return bilinear_sampler(data, grid)
