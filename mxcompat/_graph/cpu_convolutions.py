"""Choosing, from its shapes, the memory layout of a float32 convolution on a CPU."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from .._core.fast_paths import CHANNELS_LAST
from .._ops.nn.convolution import suits_channels_last
from .inference import ShapeTable, TypeTable
from .nodes import Node


def is_plain(node: Node, shapes: ShapeTable, types: TypeTable) -> bool:
    """Whether `node` is a two-dimensional convolution, of known size, that may be channels-last."""
    if node.op is None or node.op.name != "Convolution" or "kernel" not in node.attrs:
        return False
    p, cells = node.call.params, [shapes[x][i] for x, i in (*node.inputs[:2], (node, 0))]
    if not all(cell.complete and 0 not in cell.dims for cell in cells):
        return False
    usual = len(p.kernel) == 2 and p.layout in (None, "NCHW")
    usual = usual and types[node][0].dtype is torch.float32
    return usual and suits_channels_last(cells[0].dims, cells[1].dims, p.pad, p.stride, p.dilate)


def can_gain(operators: Sequence[Node]) -> bool:
    """Whether channels-last data would serve a second layer, and so repay the copies to and fro."""
    return sum(node.call.op.name in ("Convolution", "Pooling") for node in operators) > 1


def choose(node: Node, shapes: ShapeTable, run: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """A function that gives what `run` gives, for a plain convolution.

    oneDNN reorders the weights at each call, twice over for channels-last data. So that layout
    pays only where the data outweighs the weights.
    """
    source, output = node.inputs[1]
    weights, results = (math.prod(x.dims) for x in (shapes[source][output], shapes[node][0]))
    if results <= weights:
        return lambda data, *rest: run(data.contiguous(), *rest)
    CHANNELS_LAST.hits += 1
    # Unlike `contiguous`, `to` also marks data of one channel, which fits either layout.
    return lambda data, *rest: run(data.to(memory_format=torch.channels_last), *rest)
