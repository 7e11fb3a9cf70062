"""Layers that hold one weight matrix: FullyConnected and the embeddings."""

from __future__ import annotations

import math
from typing import Annotated

import torch
from torch import Tensor
from torch.nn import functional as F

from ..exporting import capturing
from ..framework.params import Declared, NumberType
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..sparse import traits as sparse
from .checks import check_range, dims_of, with_bias


def _fully_connected_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "num_hidden", 1)
    dims = dims_of(inputs[0], 1)
    kept = 1 if p.flatten else len(dims) - 1
    inputs[1].unify((p.num_hidden, math.prod(dims[kept:])))
    for bias in inputs[2:]:
        is_column = bias.ranked and len(bias.dims) == 2  # As a row-sparse bias has to be.
        bias.unify((p.num_hidden, 1) if is_column else (p.num_hidden,))
    outputs[0].unify((*dims[:kept], p.num_hidden))


@operator(
    "FullyConnected",
    "_sparse_FullyConnected",
    shape=_fully_connected_shape,
    inputs=with_bias,
    amp="low",
    amp_bfloat16="low",
    numpy_names=["_npx_fully_connected"],
)
def fully_connected(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    *,
    num_hidden: int,
    no_bias: bool = False,
    flatten: bool = True,
) -> Tensor:
    """`data @ weight.T + bias`, over all axes but the first, or the last alone if not `flatten`."""
    if flatten and data.ndim != 2:
        data = data.reshape(data.shape[0], weight.shape[1])
    if bias is not None and bias.ndim != 1:
        bias = bias.reshape(num_hidden)
    return F.linear(data, weight, bias)


def _embedding_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    check_range(p, "input_dim", 1)
    check_range(p, "output_dim", 1)
    dims = inputs[0].dims
    inputs[1].unify((p.input_dim, p.output_dim))
    outputs[0].unify((*dims, p.output_dim))


def _embedding_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(inputs[1])
    if not outputs[0].complete:
        outputs[0].unify(p.dtype)


def check_row_ids(data: Tensor, count: int) -> None:
    """Raise unless each of `data` is the number of one of `count` rows."""
    if not capturing() and ((data < 0) | (data > count - 1)).any():
        raise IndexError(f"Embedding: data holds an index outside 0 to {count - 1}")


@operator(
    "Embedding",
    "_sparse_Embedding",
    shape=_embedding_shape,
    dtype=_embedding_dtype,
    numpy_names=["_npx_embedding"],
    sparse=sparse.EMBEDDING,
)
def embedding(
    data: Tensor,
    weight: Tensor,
    *,
    input_dim: int,
    output_dim: int,
    dtype: NumberType = torch.float32,
    sparse_grad: bool = False,
) -> Tensor:
    """The rows of `weight` that `data` names. An index out of range takes the nearest row.

    With `sparse_grad`, backward refuses such an index. `dtype` is that of a weight whose dtype
    nothing else decides.
    """
    rows = F.embedding(data.long().clamp(0, input_dim - 1), weight, sparse=sparse_grad)
    if sparse_grad and rows.requires_grad:
        rows.register_hook(lambda grad: check_row_ids(data, input_dim))
    return rows


@operator(
    "_contrib_SparseEmbedding",
    shape=_embedding_shape,
    dtype=_embedding_dtype,
    sparse=sparse.SPARSE_EMBEDDING,
)
def sparse_embedding(
    data: Tensor,
    weight: Tensor,
    *,
    input_dim: int,
    output_dim: int,
    dtype: NumberType = torch.float32,
    sparse_grad: bool = False,
    deterministic: Annotated[bool, Declared(None)] = False,
) -> Tensor:
    """`Embedding`, but its gradient is always row-sparse and it refuses indices out of range."""
    check_row_ids(data, input_dim)
    return F.embedding(data.long(), weight, sparse=True)
