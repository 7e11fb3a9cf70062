"""Softmax and its relatives."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Literal

import torch
from torch import Tensor

from ..framework.params import Double, dtypes
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..tensor.axes import normalize_axis
from .checks import dims_of, floats_alike

FloatType = Annotated[torch.dtype, dtypes("float16 float32 float64")]


def _softmax_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.use_length and len(inputs) == 1:
        raise ValueError("use_length is for softmax alone")
    outputs[0].unify(inputs[0])
    dims = inputs[0].dims
    axis = normalize_axis(p.axis, len(dims) or 1)
    if p.use_length:
        inputs[1].unify(dims[:axis] + dims[axis + 1 :] or (1,))


def _softmax_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.dtype is not None:
        outputs[0].unify(p.dtype)
    converts = p.dtype is not None and inputs[0].complete
    floats_alike(inputs[:1], () if converts else outputs, p)


def tempered(
    normalize: Callable[..., Tensor],
    data: Tensor,
    axis: int,
    temperature: float | None,
    dtype: torch.dtype | None,
) -> Tensor:
    """`normalize(data / temperature)`, worked out in the wider of the two dtypes."""
    if dtype is not None:
        wide = data.to(torch.promote_types(data.dtype, dtype))
        return tempered(normalize, wide, axis, temperature, None).to(dtype)
    return normalize(data if temperature is None else data / temperature, axis)


@operator(
    "softmax",
    shape=_softmax_shape,
    dtype=_softmax_dtype,
    inputs=lambda p: ("data", "length") if p.use_length else ("data",),
    amp="float32",
    numpy_names=["_npx_softmax"],
)
def softmax(
    data: Tensor,
    length: Tensor | None = None,
    *,
    axis: int = -1,
    temperature: Double | None = None,
    dtype: FloatType | None = None,
    use_length: bool | None = False,
) -> Tensor:
    """`exp(data / temperature)`, scaled to add up to 1 along `axis`.

    With `use_length`, only the first `length` positions take part, and the others give 0.
    """
    if length is None:
        return tempered(torch.softmax, data, axis, temperature, dtype)
    scores = data.movedim(axis, -1)
    positions = torch.arange(scores.shape[-1], device=data.device)
    beyond = positions >= length.long().reshape(*scores.shape[:-1], 1)
    shares = tempered(torch.softmax, scores.masked_fill(beyond, -torch.inf), -1, temperature, dtype)
    return shares.masked_fill(beyond, 0).movedim(-1, axis)


@operator(
    "log_softmax",
    shape=_softmax_shape,
    dtype=_softmax_dtype,
    amp="float32",
    numpy_names=["_npx_log_softmax"],
)
def log_softmax(
    data: Tensor,
    *,
    axis: int = -1,
    temperature: Double | None = None,
    dtype: FloatType | None = None,
    use_length: bool | None = False,
) -> Tensor:
    """The logarithm of `softmax`, without its underflow."""
    return tempered(torch.log_softmax, data, axis, temperature, dtype)


@operator("softmin", shape=_softmax_shape, dtype=_softmax_dtype, amp="float32")
def softmin(
    data: Tensor,
    *,
    axis: int = -1,
    temperature: Double | None = None,
    dtype: FloatType | None = None,
    use_length: bool | None = False,
) -> Tensor:
    """`softmax` of `-data`."""
    return tempered(torch.softmax, -data, axis, temperature, dtype)


def _softmax_activation_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    dims_of(inputs[0], 3 if p.mode == "channel" else 1)


@operator("SoftmaxActivation", shape=_softmax_activation_shape, dtype=floats_alike, amp="float32")
def softmax_activation(
    data: Tensor, *, mode: Literal["channel", "instance"] = "instance"
) -> Tensor:
    """`softmax` along the last axis, or along axis 1 in mode `channel`."""
    return torch.softmax(data, 1 if mode == "channel" else -1)
