"""Elementwise layers: the activations and Dropout."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from ..framework.cells import known
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike
from ..tensor.axes import normalize_axis
from .checks import check_range, floats_alike


@operator(
    "Activation",
    shape=all_alike,
    dtype=floats_alike,
    amp_float32_if=("act_type", ("softrelu",)),
    numpy_names=["_npx_activation"],
)
def activation(
    data: Tensor, *, act_type: Literal["relu", "sigmoid", "softrelu", "softsign", "tanh"]
) -> Tensor:
    """The function `act_type` of each element. `softrelu` is `log(1 + exp(x))`."""
    if act_type == "relu":
        return torch.relu(data)
    if act_type == "sigmoid":
        return torch.sigmoid(data)
    if act_type == "tanh":
        return torch.tanh(data)
    return F.softplus(data) if act_type == "softrelu" else F.softsign(data)


def _leaky_relu_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs[:1], outputs, p)
    if p.act_type != "prelu":
        return
    leading, gamma = inputs[0].dims[:2], inputs[1]
    if not gamma.ranked:
        gamma.unify(leading[-1:])
    slopes = gamma.dims
    if not known(*slopes, *leading):
        return
    if len(slopes) <= 1:
        fits = not slopes or slopes[0] in (1, *leading)
    else:
        fits = len(slopes) == len(leading) and all(
            count in (1, size) for count, size in zip(slopes, leading, strict=True)
        )
    if not fits:
        raise ValueError("gamma must hold one slope, or one for each channel or sample, or both")


@operator(
    "LeakyReLU",
    shape=_leaky_relu_shape,
    dtype=floats_alike,
    inputs=lambda p: ("data", "gamma") if p.act_type == "prelu" else ("data",),
    outputs=lambda p: ("output", "mask") if p.act_type == "rrelu" else 1,
    initializers={"gamma": '["Constant", {"value": 0.25}]'},
    amp_float32_if=("act_type", ("elu", "selu")),
    numpy_names=["_npx_leaky_relu"],
)
def leaky_relu(
    data: Tensor,
    gamma: Tensor | None = None,
    *,
    act_type: Literal["elu", "gelu", "leaky", "prelu", "rrelu", "selu"] = "leaky",
    slope: float = 0.25,
    lower_bound: float = 0.125,
    upper_bound: float = 0.334,
    training: bool = False,
    generator: torch.Generator | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """Rectifiers that let something through below zero.

    `leaky` and `elu` scale that side by `slope`, and `prelu` by `gamma`. `rrelu` draws slopes
    between the bounds while training, takes their middle otherwise, and returns them too.
    """
    if act_type == "leaky":
        return F.leaky_relu(data, slope)
    if act_type == "gelu":
        return F.gelu(data)
    if act_type == "elu":
        return F.elu(data, slope)
    if act_type == "selu":
        return F.selu(data)
    if gamma is None:
        slopes = torch.full_like(data, (lower_bound + upper_bound) / 2)
        if training:
            slopes.uniform_(lower_bound, upper_bound, generator=generator)
        return torch.where(data > 0, data, data * slopes), slopes
    if gamma.ndim == 1 and data.ndim > 1 and len(gamma) in (1, data.shape[1]):
        return F.prelu(data, gamma)
    slopes = gamma.reshape(gamma.shape + (1,) * (data.ndim - gamma.ndim))
    return torch.where(data > 0, data, data * slopes)


def _dropout_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "p", 0, 1)
    outputs[0].unify(inputs[0])
    for axis in p.axes:
        normalize_axis(axis, len(inputs[0].dims))


@operator(
    "Dropout", shape=_dropout_shape, dtype=floats_alike, all_outputs=2, numpy_names=["_npx_dropout"]
)
def dropout(
    data: Tensor,
    *,
    p: float = 0.5,
    mode: Literal["always", "training"] = "training",
    axes: Shape = (),
    cudnn_off: bool | None = False,
    training: bool = False,
    generator: torch.Generator | None = None,
) -> Tensor:
    """Zero each element with probability `p`, and divide the others by `1 - p`.

    One draw serves all positions along `axes`. Outside training, only mode `always` drops.
    """
    if p == 0 or not (training or mode == "always"):
        return data
    shape = list(data.shape)
    for axis in axes:
        shape[axis] = 1
    # On a CPU this takes half the time of `bernoulli_`.
    draws = torch.rand(shape, generator=generator, dtype=torch.float32, device=data.device)
    return data * draws.ge_(p).to(data.dtype).div_(1 - p)
