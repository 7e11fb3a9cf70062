"""Loss heads make their own gradient, so it flows even where none reaches them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .nodes import Entry, Graph

#: The heads that read a label, and read it only to make their gradient.
LABELLED_HEADS = {
    "SoftmaxOutput",
    "LinearRegressionOutput",
    "LogisticRegressionOutput",
    "MAERegressionOutput",
    "SVMOutput",
    "WarpCTC",
}
HEADS = {*LABELLED_HEADS, "MakeLoss", "make_loss", "IdentityAttachKLSparseReg"}


def avoidable_heads(graph: Graph) -> list[Entry]:
    """The heads that PyTorch's backward pass might not visit, such as one behind `BlockGrad`."""
    heads = [Entry(node) for node in graph.nodes if node.op and node.op.name in HEADS]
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
    live = [x for x in heads if isinstance(x, Tensor) and x.requires_grad]
    return [
        _LossRoots.apply(x, *live)
        if live and isinstance(x, Tensor) and x.is_floating_point()
        else x
        for x in outputs
    ]
