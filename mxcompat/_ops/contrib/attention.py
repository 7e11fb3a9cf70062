"""The matrix products of multi-head attention.

Inputs are (length, batch, features), with each head's projections side by side. Attention weights
are (batch * heads, queries, keys).
"""

from __future__ import annotations

import math

from torch import Tensor

from ..framework.cells import Dims, ShapeCell
from ..framework.registry import operator
from ..framework.rules import Params, ShapeRule, Shapes, all_alike
from ..nn.checks import floats_alike
from ..tensor.scalars import div_scalar
from .checks import positive, share, sized


def _projected(cell: ShapeCell, projections: int, p: Params) -> Dims:
    """The length, the batch size and the features of one projection."""
    positive(p, "heads")
    length, batch, features = sized(cell, None, None, None)
    return length, batch, p.heads * share(features, projections * p.heads, "the last size")


def _self_scores_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    length, batch, _ = _projected(inputs[0], 3, p)
    outputs[0].unify((batch * p.heads, length, length))


def _cross_scores_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    queries, batch, features = _projected(inputs[0], 1, p)
    keys, _, _ = sized(inputs[1], None, batch, 2 * features)
    outputs[0].unify((batch * p.heads, queries, keys))


def _values_shape(projections: int) -> ShapeRule:
    def rule(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        keys, batch, features = _projected(inputs[0], projections, p)
        _, queries, _ = sized(inputs[1], batch * p.heads, keys if projections == 3 else None, keys)
        outputs[0].unify((queries, batch, features))

    return rule


def split_heads(data: Tensor, heads: int, projections: int) -> Tensor:
    """Interleaved projections as (projections, batch * heads, length, features of a head)."""
    length, batch, _ = data.shape
    return data.reshape(length, batch * heads, projections, -1).permute(2, 1, 0, 3)


def attend(attention: Tensor, values: Tensor, heads: int) -> Tensor:
    """The weighted sums of `values`, with the heads side by side again."""
    mixed = (attention @ values).transpose(0, 1)
    return mixed.reshape(mixed.shape[0], -1, heads * values.shape[-1])


@operator("_contrib_div_sqrt_dim", shape=all_alike)
def div_sqrt_dim(data: Tensor) -> Tensor:
    """`data` over the square root of its last size."""
    return div_scalar(data, scalar=math.sqrt(data.shape[-1]))


@operator(
    "_contrib_interleaved_matmul_selfatt_qk",
    shape=_self_scores_shape,
    dtype=floats_alike,
    amp="widest",
    amp_bfloat16="float32",
)
def selfatt_qk(queries_keys_values: Tensor, *, heads: int) -> Tensor:
    """The scaled products of queries and keys, for self-attention."""
    queries, keys, _ = split_heads(queries_keys_values, heads, 3)
    return div_sqrt_dim(queries) @ keys.mT


@operator(
    "_contrib_interleaved_matmul_selfatt_valatt",
    shape=_values_shape(3),
    dtype=floats_alike,
    amp="widest",
    amp_bfloat16="float32",
)
def selfatt_valatt(queries_keys_values: Tensor, attention: Tensor, *, heads: int) -> Tensor:
    """The values weighted by `attention`, for self-attention."""
    return attend(attention, split_heads(queries_keys_values, heads, 3)[2], heads)


@operator(
    "_contrib_interleaved_matmul_encdec_qk",
    shape=_cross_scores_shape,
    dtype=floats_alike,
    amp="widest",
    amp_bfloat16="float32",
)
def encdec_qk(queries: Tensor, keys_values: Tensor, *, heads: int) -> Tensor:
    """The scaled products of a decoder's queries and an encoder's keys."""
    keys = split_heads(keys_values, heads, 2)[0]
    return div_sqrt_dim(split_heads(queries, heads, 1)[0]) @ keys.mT


@operator(
    "_contrib_interleaved_matmul_encdec_valatt",
    shape=_values_shape(2),
    dtype=floats_alike,
    amp="widest",
    amp_bfloat16="float32",
)
def encdec_valatt(keys_values: Tensor, attention: Tensor, *, heads: int) -> Tensor:
    """An encoder's values weighted by `attention`."""
    return attend(attention, split_heads(keys_values, heads, 2)[1], heads)
