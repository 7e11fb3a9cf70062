"""Waiting for work that a device runs behind the host's back."""

from __future__ import annotations

import torch


def wait(tensor: torch.Tensor) -> None:
    """Return once the work queued so far on `tensor` is done."""
    if tensor.is_cuda:
        torch.cuda.current_stream(tensor.device).synchronize()


def wait_all() -> None:
    """Return once the work queued so far on every device is done."""
    if torch.cuda.is_initialized():
        for index in range(torch.cuda.device_count()):
            if torch.cuda.memory_reserved(index):
                torch.cuda.synchronize(index)


def copy(target: torch.Tensor, source: torch.Tensor) -> None:
    """Copy between tensors that may be on different devices."""
    target.copy_(source)
