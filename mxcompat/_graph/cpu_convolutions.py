"""Choosing, from its shapes, the fastest exact way to run a float32 convolution on a CPU."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from .inference import ShapeTable, TypeTable
from .nodes import Node


def is_plain(node: Node, shapes: ShapeTable, types: TypeTable) -> bool:
    """Whether `node` is a two-dimensional, channels-first convolution of known size."""
    if node.op is None or node.op.name != "Convolution" or "kernel" not in node.attrs:
        return False
    p, shape = node.call.params, shapes[node][0]
    sized = shape.complete and 0 not in shape.dims and types[node][0].dtype is torch.float32
    return sized and len(p.kernel) == 2 and p.layout in (None, "NCHW")


def choose(node: Node, shapes: ShapeTable, run: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """A function that gives what `run` gives, for a plain convolution.

    oneDNN reorders the weights at each call, twice over for channels-last data. So that layout
    pays only where the data outweighs the weights, and where the weights far outweigh the data
    a matrix product, which reads them as they lie, is faster still.
    """
    p, (batch, filters, *sizes) = node.call.params, shapes[node][0].dims
    source, output = node.inputs[1]
    weights, positions = math.prod(shapes[source][output].dims), batch * math.prod(sizes)

    def as_product(data: Tensor, weight: Tensor, bias: Any = None) -> Tensor:
        patches = F.unfold(data, p.kernel, p.dilate or 1, p.pad or 0, p.stride or 1)
        return F.linear(patches.mT.contiguous(), weight.flatten(1), bias).mT.unflatten(2, sizes)

    if p.num_group == 1 and 2 * positions <= filters:
        return as_product
    layout = torch.channels_last if positions * filters > weights else torch.contiguous_format
    return lambda data, *rest: run(data.to(memory_format=layout), *rest)
