"""Showing a running graph's tensors to a monitor, under the names that MXNet gives them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core.places import Place
from .._ops.framework.call import Call
from .._ops.proxies import is_tracked, proxy_of, with_proxy
from .nodes import Node

#: Called after each node with its input and output tensors, and where it ran.
Observer = Callable[[Node, Sequence[Tensor], Sequence[Tensor], Place], None]

#: From a node, its place and its function, the function to run instead.
Hook = Callable[[Node, Place, Callable[..., Any]], Callable[..., Any]]

Report = Callable[[str, Node, Tensor, Place], None]

# A lone input called `data` is `input0` to a monitor, except for these operators.
_NAME_THEIR_DATA = {
    "Dropout", "GridGenerator", "L2Normalization", "LRN", "LeakyReLU", "MakeLoss", "Pad", "Pooling",
    "Pooling_v1", "SequenceLast", "SequenceMask", "SequenceReverse", "SliceChannel", "SwapAxis",
    "_contrib_BilinearResize2D", "_contrib_MultiBoxPrior", "_contrib_index_array",
    "_contrib_quadratic", "_contrib_quantize_v2", "_histogram", "_image_normalize",
    "_image_to_tensor", "_np_all", "_np_any", "_np_diag", "_np_diagflat", "_np_diagonal",
    "_np_roll", "_np_trace", "_npi_diag_indices_from", "_npi_dsplit", "_npi_equal_scalar",
    "_npi_flip", "_npi_greater_equal_scalar", "_npi_greater_scalar", "_npi_hsplit",
    "_npi_less_equal_scalar", "_npi_less_scalar", "_npi_nan_to_num", "_npi_not_equal_scalar",
    "_npi_pad", "_npi_rot90", "_npi_tril", "_ravel_multi_index", "_split_v2", "_unravel_index",
    "col2im", "depth_to_space", "diag", "im2col", "log_softmax", "moments", "repeat", "reverse",
    "softmax", "space_to_depth", "squeeze", "tile", "Custom",
}  # fmt: skip


def _input_names(call: Call, count: int) -> Sequence[str]:
    names = call.input_names
    if names is None or (names == ("data",) and call.op.name not in _NAME_THEIR_DATA):
        return [f"input{i}" for i in range(count)]
    return names


def monitor(report: Report, with_inputs: bool, with_variables: bool = True) -> Observer:
    """An observer that reports each tensor with its name."""

    def observe(
        node: Node, inputs: Sequence[Tensor], outputs: Sequence[Tensor], place: Place
    ) -> None:
        if with_inputs:
            names = _input_names(node.call, len(inputs))
            for entry, name, tensor in zip(node.inputs, names, inputs, strict=True):
                if with_variables and entry.node.op is None:
                    report(entry.node.name, node, tensor, place)
                report(f"{node.name}_{name}", node, tensor, place)
        for entry, tensor in zip(node.outputs, outputs, strict=True):
            report(entry.name, node, tensor, place)

    return observe


class _GradientHook(torch.autograd.Function):
    """Passes tensors through, and shows their gradients to `see`."""

    @staticmethod
    def forward(ctx: Any, see: Callable[..., None], *tensors: Tensor) -> tuple[Tensor, ...]:
        ctx.see = see
        return tuple(tensor.view_as(tensor) for tensor in tensors)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        ctx.see(grads)
        return None, *grads


def gradient_monitor(report: Report) -> Hook:
    """A hook that reports the gradient which each node passes to each of its dense inputs."""

    def hook(node: Node, place: Place, run: Callable[..., Any]) -> Callable[..., Any]:
        read = [i for i in range(len(node.inputs)) if i not in node.call.mutated]

        def hooked(*given: Any, **supplied: Any) -> Any:
            arguments = list(given)
            dense = [i for i in read if isinstance(given[i], Tensor)]

            def see(grads: Sequence[Tensor]) -> None:
                for index, grad in zip(dense, grads, strict=True):
                    name = f"{node.name}_backward_output{index if len(read) > 1 else ''}"
                    report(name, node, grad.to_dense().to(given[index].dtype), place)

            tensors = [given[i] for i in dense]
            if any(map(is_tracked, tensors)):
                proxies = _GradientHook.apply(see, *map(proxy_of, tensors))
                for index, tensor, proxy in zip(dense, tensors, proxies, strict=True):
                    arguments[index] = with_proxy(tensor, proxy)
            return run(*arguments, **supplied)

        return hooked

    return hook
