"""The operators that cuDNN runs, under MXNet's settings for it."""

from __future__ import annotations

from torch import Tensor
from torch.autograd.graph import Node

from ..._core import cudnn
from ..._core.torch_internals import swap_cudnn_benchmark
from ..framework.registry import on_gpu
from ..framework.rules import Params
from ..framework.traits import Kernel
from ..nn.convolution import convolution, convolution_v1, deconvolution
from ..nn.recurrent import rnn
from ..nn.resizing import upsampling


def _tune_backward(node: Node | None, tunes: bool) -> None:
    """Have the convolution behind `node` differ from the rest of the backward pass."""
    while node is not None and "Convolution" not in node.name():
        node = node.next_functions[0][0] if node.next_functions else None
    if node is None:
        return
    outer = False

    def before(*gradients: object) -> None:
        nonlocal outer
        outer = swap_cudnn_benchmark(tunes)

    def after(*gradients: object) -> None:
        swap_cudnn_benchmark(outer)

    node.register_prehook(before)
    node.register_hook(after)


@on_gpu(convolution, convolution_v1, deconvolution)
def _convolve(p: Params, run: Kernel, *inputs: Tensor) -> Tensor:
    with cudnn.scope(p.cudnn_tune):
        result = run(*inputs)
    if p.cudnn_tune is not None and (tunes := cudnn.tunes(p.cudnn_tune)) != cudnn.tunes():
        _tune_backward(result.grad_fn, tunes)
    return result


@on_gpu(rnn, upsampling)
def _in_scope(
    p: Params, run: Kernel, *inputs: Tensor, **supplied: object
) -> Tensor | tuple[Tensor, ...]:
    with cudnn.scope():
        return run(*inputs, **supplied)
