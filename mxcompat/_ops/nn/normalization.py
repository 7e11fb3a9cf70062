"""Normalisation within each sample."""

from __future__ import annotations

import math
from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.cells import known
from ..framework.params import UInt
from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..tensor.axes import normalize_axis
from .checks import check_range, dims_of, floats_alike


def _with_moments(p: Params) -> tuple[str, ...]:
    return ("output", "mean", "std") if p.output_mean_var else ("output",)


def mean_and_std(data: Tensor, axis: int, eps: float, keepdim: bool) -> tuple[Tensor, Tensor]:
    """The statistics that a normalising layer reports. No gradient passes through them."""
    var, mean = torch.var_mean(data.detach(), axis, correction=0, keepdim=keepdim)
    return mean, (var + eps).sqrt()


def _layer_norm_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    dims = inputs[0].dims
    axis = normalize_axis(p.axis, len(dims))
    outputs[0].unify(inputs[0])
    for vector in inputs[1:]:
        vector.unify((dims[axis],))
    for moment in outputs[1:]:
        moment.unify((*dims[:axis], 1, *dims[axis + 1 :]))


@operator(
    "LayerNorm",
    shape=_layer_norm_shape,
    dtype=floats_alike,
    outputs=_with_moments,
    all_outputs=3,
    amp="float32",
    numpy_names=["_npx_layer_norm"],
)
def layer_norm(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    *,
    axis: int = -1,
    eps: float = 1e-5,
    output_mean_var: bool = False,
) -> Tensor | tuple[Tensor, Tensor, Tensor]:
    """Standardise along `axis`, then scale by `gamma` and shift by `beta` along it."""
    if axis == -1:
        output = F.layer_norm(data, gamma.shape, gamma, beta, eps)
    else:
        output = F.layer_norm(data.movedim(axis, -1), gamma.shape, gamma, beta, eps)
        output = output.movedim(-1, axis)
    return (output, *mean_and_std(data, axis, eps, keepdim=True)) if output_mean_var else output


def _instance_norm_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    channels = dims_of(inputs[0], 3)[1]
    outputs[0].unify(inputs[0])
    for vector in inputs[1:]:
        vector.unify((channels,))


@operator(
    "InstanceNorm", shape=_instance_norm_shape, dtype=floats_alike, all_outputs=3, amp="float32"
)
def instance_norm(data: Tensor, gamma: Tensor, beta: Tensor, *, eps: float = 0.001) -> Tensor:
    """Standardise each channel of each sample, then scale by `gamma` and shift by `beta`."""
    return torch.group_norm(data, data.shape[1], gamma, beta, eps)


def _group_norm_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "num_groups", 1)
    batch, channels = dims_of(inputs[0], 3)[:2]
    if known(channels) and channels % p.num_groups:
        raise ValueError(f"num_groups {p.num_groups} does not divide the {channels} channels")
    outputs[0].unify(inputs[0])
    for vector in inputs[1:]:
        vector.unify((p.num_groups,))
    for moment in outputs[1:]:
        moment.unify((batch, p.num_groups))


@operator(
    "GroupNorm",
    shape=_group_norm_shape,
    dtype=floats_alike,
    outputs=_with_moments,
    all_outputs=3,
    amp="float32",
)
def group_norm(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    *,
    num_groups: int = 1,
    eps: float = 1e-5,
    output_mean_var: bool = False,
) -> Tensor | tuple[Tensor, Tensor, Tensor]:
    """Standardise each group of channels. `gamma` and `beta` hold one value for each group."""
    groups = data.reshape(data.shape[0], num_groups, math.prod(data.shape[1:]) // num_groups)
    output = torch.group_norm(groups, num_groups, gamma, beta, eps).reshape(data.shape)
    return (output, *mean_and_std(groups, 2, eps, keepdim=False)) if output_mean_var else output


def _l2_normalization_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    dims_of(inputs[0], 1 if p.mode == "instance" else 3)


@operator(
    "L2Normalization",
    shape=_l2_normalization_shape,
    dtype=floats_alike,
    all_outputs=2,
    amp="float32",
)
def l2_normalization(
    data: Tensor,
    *,
    eps: float = 1e-10,
    mode: Literal["channel", "instance", "spatial"] = "instance",
) -> Tensor:
    """`data / sqrt(sum(data ** 2) + eps)`.

    The sum runs over each sample (`instance`), across the channels at each position (`channel`),
    or over the positions of each channel (`spatial`).
    """
    axes = (1,) if mode == "channel" else tuple(range(1 if mode == "instance" else 2, data.ndim))
    # The squares of half-precision numbers overflow from 256 on.
    squares = data.to(torch.promote_types(data.dtype, torch.float32)).square()
    total = squares.sum(axes, keepdim=True) if axes else squares
    return (data * (total + eps).rsqrt()).to(data.dtype)


def _lrn_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.nsize % 2 == 0:
        raise ValueError(f"nsize must be odd, not {p.nsize}")
    outputs[0].unify(inputs[0])
    dims_of(inputs[0], 4, 4)


@operator(
    "LRN", shape=_lrn_shape, dtype=floats_alike, all_outputs=2, amp="float32", amp_bfloat16="any"
)
def local_response_norm(
    data: Tensor, *, alpha: float = 1e-4, beta: float = 0.75, knorm: float = 2, nsize: UInt
) -> Tensor:
    """`data / (knorm + alpha * m) ** beta`, where m is the mean square of `nsize` near channels."""
    squares, channels = F.pad(data * data, (0, 0, 0, 0, nsize // 2, nsize // 2)), data.shape[1]
    total = squares[:, :channels]
    for shift in range(1, nsize):
        total = total + squares[:, shift : shift + channels]
    return data * (total * (alpha / nsize) + knorm) ** -beta
