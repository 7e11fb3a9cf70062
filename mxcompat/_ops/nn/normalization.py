"""Normalisation within each sample."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.registry import operator
from ..framework.rules import Params, Shapes
from ..tensor.axes import normalize_axis
from .checks import floats_alike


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
    "LayerNorm", shape=_layer_norm_shape, dtype=floats_alike, outputs=_with_moments, all_outputs=3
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
