"""What lets an operator that loops or sorts pass `torch.export`, ONNX and `torch.jit.trace`.

Converted models carry copies of these, so they are kept short.
"""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor

State = tuple[Tensor, ...]


def capturing() -> bool:
    """Whether PyTorch is recording a program, which must then suit other sizes and values too."""
    return torch.compiler.is_compiling() or torch.jit.is_tracing()


def exporting_to_onnx() -> bool:
    """Whether `torch.onnx.export` is running. Asking the compiler first spares an import."""
    return torch.compiler.is_compiling() and torch.onnx.is_in_onnx_export()


def refuse_tracing() -> None:
    """Raise under `torch.jit.trace`, which would keep one input's path for all inputs."""
    if torch.jit.is_tracing():
        raise RuntimeError("this model's steps depend on its input: use torch.export, not a trace")


def iterate(
    unfinished: Callable[..., Tensor], step: Callable[..., State], state: State, given: State
) -> State:
    """`state = step(*state, *given)` while it is `unfinished`. Neither may close over tensors."""
    refuse_tracing()
    if torch.compiler.is_compiling():
        # `torch.while_loop` would import this file by its name, which need not be possible.
        return torch.ops.higher_order.while_loop(unfinished, step, state, given)
    while unfinished(*state, *given):
        state = step(*state, *given)
    return state


def stable_sort(data: Tensor, axis: int, descending: bool) -> tuple[Tensor, Tensor]:
    """`sort` that keeps ties in order. ONNX always does, and has no word for it."""
    if exporting_to_onnx():
        return data.sort(dim=axis, descending=descending)
    return data.sort(dim=axis, descending=descending, stable=True)


def hide_image_size(images: Tensor) -> Tensor:
    """`images`, whose free height and width `torch.export` then knows no example of.

    It would fix them wherever the example's feature maps shrink to one pixel (seen in 2.13).
    """
    for axis in (2, 3):
        if isinstance(images.shape[axis], torch.SymInt):
            size = images.new_full((), images.shape[axis], dtype=torch.int64)
            images = images.narrow(axis, 0, size.item())  # type: ignore[arg-type]
    return images
