"""Loss heads make their own gradient, so it flows even where none reaches them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .._ops.proxies import is_tracked, proxy_of, with_proxy
from .nodes import Entry, Graph, Node


def is_loss_head(node: Node) -> bool:
    """Whether `node` is a loss head, or holds one in a subgraph."""
    inner = (x for subgraph in node.subgraphs for x in subgraph.nodes)
    return node.op is not None and (node.call.is_loss_head or any(map(is_loss_head, inner)))


def avoidable_heads(graph: Graph) -> list[Entry]:
    """The heads that PyTorch's backward pass might not visit, such as one behind `BlockGrad`."""
    heads = [entry for node in filter(is_loss_head, graph.nodes) for entry in node.outputs]
    return [] if heads == list(graph.outputs[:1]) and len(graph.outputs) == 1 else heads


class _LossRoots(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, output: Tensor, *heads: Tensor) -> Tensor:
        ctx.layouts = [(x.shape, x.dtype, x.device) for x in heads]
        return output.view_as(output)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, ...]:
        return grad, *(
            torch.zeros(shape, dtype=dtype, device=at) for shape, dtype, at in ctx.layouts
        )


def attach_loss_roots(outputs: Sequence[Any], heads: Sequence[Any]) -> list[Any]:
    """`outputs`, such that a backward pass from any of them visits all of `heads`."""
    live = [proxy_of(x) for x in heads if is_tracked(x)]
    return [
        with_proxy(x, _LossRoots.apply(proxy_of(x), *live)) if live and isinstance(x, Tensor) else x
        for x in outputs
    ]
