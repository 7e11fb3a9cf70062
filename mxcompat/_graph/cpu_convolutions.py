"""Choosing, from its shapes, the memory layout of a float32 convolution on a CPU."""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from .._core.fast_paths import CHANNELS_LAST, CONVOLUTION_AS_PRODUCT
from .._ops.framework.traits import Kernel
from .._ops.nn.convolution import convolution, suits_channels_last
from .._ops.nn.pooling import pooling
from .guards import Guards
from .inference import ShapeTable, TypeTable
from .nodes import Node

# Up to this many multiplications, starting oneDNN's three kernels costs more than they save.
_SMALL_PRODUCT = 2**25


def computes(node: Node, *functions: Kernel) -> bool:
    """Whether `node` is of an operator that one of `functions` defines."""
    return node.op is not None and node.op.function in functions


def is_plain(node: Node, guards: Guards, types: TypeTable, stride: Sequence[int] = ()) -> bool:
    """Whether `node` is a 2-D convolution that may be channels-last, with any other `stride`."""
    if not computes(node, convolution) or types[node][0].dtype is not torch.float32:
        return False
    p, entries = node.call.params, (*node.inputs[:2], (node, 0))

    def suits(shapes: ShapeTable) -> bool:
        cells = [shapes[source][output] for source, output in entries]
        if not all(cell.complete and 0 not in cell.dims for cell in cells):
            return False
        return suits_channels_last(
            cells[0].dims, cells[1].dims, p.pad, stride or p.stride, p.dilate
        )

    return len(p.kernel) == 2 and p.layout in (None, "NCHW") and guards.ask(suits)


def can_gain(operators: Sequence[Node]) -> bool:
    """Whether channels-last data would serve a second layer, and so repay the copies to and fro."""
    return sum(computes(node, convolution, pooling) for node in operators) > 1


def with_layout(node: Node, kernel: Kernel) -> Kernel:
    """`kernel`, a plain convolution, on data in the layout that is faster for its size.

    oneDNN reorders the weights at each call, twice over for channels-last data. So that layout
    pays only where the result outweighs the weights.
    """
    p = node.call.params
    step = math.prod(p.stride or (1,))
    is_dense_layer = p.kernel == (1, 1) and step == p.num_group == 1 and not any(p.pad)

    def convolve(data: Tensor, weight: Tensor, *bias: Tensor) -> Tensor:
        batch, channels, height, width = data.shape
        if is_dense_layer and channels >= 16 and data.numel() * len(weight) <= _SMALL_PRODUCT:
            CONVOLUTION_AS_PRODUCT.hits += 1
            pixels = data.permute(0, 2, 3, 1).contiguous()
            return F.linear(pixels, weight.flatten(1), *bias).permute(0, 3, 1, 2)
        if batch * height * width * len(weight) <= step * weight.numel():
            return kernel(data.contiguous(), weight, *bias)
        CHANNELS_LAST.hits += 1
        # Unlike `contiguous`, `to` also marks data of one channel, which fits either layout.
        return kernel(data.to(memory_format=torch.channels_last), weight, *bias)

    return convolve
