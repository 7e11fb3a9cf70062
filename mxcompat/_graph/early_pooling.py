"""Pooling before the layer that it follows, which then has a fraction of the pixels to compute."""

from __future__ import annotations

import collections
import math
from collections.abc import Iterator

import torch
from torch import Tensor

from .._core.fast_paths import EARLY_POOLING
from .._ops.framework.traits import Kernel
from .._ops.nn.activation import activation
from .._ops.nn.convolution import convolution
from .._ops.nn.pooling import pooling
from .._ops.tensor.unary import relu, sigmoid, tanh
from .cpu_convolutions import computes
from .nodes import Graph, Node


def _shrinks(node: Node, pool_type: str) -> bool:
    """Whether `node` pools so, to fewer pixels, and has no window that lies in the padding."""
    if not computes(node, pooling) or (p := node.call.params).pool_type != pool_type:
        return False
    if p.global_pool:
        return True
    axes = zip(p.kernel, p.stride, p.pad or (0, 0, 0), strict=False)
    covered = all(pad + stride <= kernel for kernel, stride, pad in axes)
    return covered and math.prod(p.stride) > 1 and p.pooling_convention != "same"


def _pooled_layers(graph: Graph, pool_type: str) -> Iterator[tuple[Node, Node]]:
    """Each layer that only such a pooling reads, with that pooling."""
    pools = [node for node in graph.nodes if _shrinks(node, pool_type)]
    reads = collections.Counter(entry.node for entry in graph.outputs)
    for node in graph.nodes if pools else ():
        reads.update((*(entry.node for entry in node.inputs), *node.control_deps))
    return ((layer, pool) for pool in pools if reads[layer := pool.inputs[0].node] == 1)


def _rises(node: Node) -> bool:
    """Whether it keeps the order of values, and has no gradient where it makes them equal."""
    if computes(node, activation):
        return node.call.params.act_type in ("relu", "sigmoid", "tanh")
    return computes(node, relu, sigmoid, tanh)


def _swapped(activate: Kernel, pool: Kernel) -> tuple[Kernel, Kernel]:
    # In half precision, rounding makes ties where there is still a gradient.
    def first(data: Tensor) -> Tensor:
        return data if data.dtype is torch.float32 else activate(data)

    def second(data: Tensor) -> Tensor:
        if data.dtype is not torch.float32:
            return pool(data)
        EARLY_POOLING.hits += 1
        return activate(pool(data))

    return first, second


def activate_after_max_pooling(graph: Graph, kernels: dict[Node, Kernel]) -> None:
    """Change `kernels`, so that an activation is applied to the maxima alone."""
    for layer, pool in _pooled_layers(graph, "max"):
        if _rises(layer):
            kernels[layer], kernels[pool] = _swapped(kernels[layer], kernels[pool])


def _mixes_channels_only(node: Node) -> bool:
    if not computes(node, convolution) or (p := node.call.params).layout not in (None, "NCHW"):
        return False
    return p.kernel == (1, 1) and not any(p.pad) and math.prod(p.stride) == 1


def convolve_after_averaging(graph: Graph) -> dict[Node, Node]:
    """For each one-pixel convolution that could as well follow the average of it, that average."""
    return {
        layer: pool
        for layer, pool in _pooled_layers(graph, "avg")
        if _mixes_channels_only(layer)
        and not any((p := pool.call.params).pad)
        and (p.pooling_convention, p.layout or "NCHW") == ("valid", "NCHW")
    }
