"""Contexts: the devices on which arrays are stored and computed.

An operator runs where its inputs are, and all of them must be on one GPU or on the CPU.

Example:
    >>> x = mx.nd.ones(2).as_in_context(mx.context.cpu(1))
    >>> (x + 1).context, mx.context.current_context()
    (cpu(1), cpu(0))
"""

from __future__ import annotations

import os
import sys

import torch

from ._core import places
from ._core.context import Context, current_context
from ._core.errors import MXNetError
from ._core.public_paths import rebuilder

__all__ = [
    "Context",
    "cpu",
    "cpu_pinned",
    "cpu_shared",
    "current_context",
    "gpu",
    "gpu_memory_info",
    "num_gpus",
]

_rebuild = rebuilder(__name__)


def cpu(device_id: int = 0) -> Context:
    """The context for main memory.

    Args:
        device_id: Tells CPU contexts apart. All use the same cores, so several serve only to try
            out code that is meant for several GPUs.

    Example:
        >>> mx.nd.ones(2, ctx=mx.cpu(1)).context
        cpu(1)
    """
    return Context("cpu", device_id)


def cpu_pinned(device_id: int = 0) -> Context:
    """Main memory that is page-locked where CUDA exists, for fast copies to a GPU."""
    return Context("cpu_pinned", device_id)


def cpu_shared(device_id: int = 0) -> Context:
    """Main memory that other processes can map."""
    return Context("cpu_shared", device_id)


def gpu(device_id: int = 0) -> Context:
    """A GPU: PyTorch's `cuda:device_id`, or the device type that MXCOMPAT_GPU names.

    The device is first looked for when an array is put there.

    Args:
        device_id: The number of the GPU, from 0.

    Example:
        >>> mx.gpu(1).device_type, mx.gpu(1).device_id
        ('gpu', 1)
    """
    return Context("gpu", device_id)


def num_gpus() -> int:
    """How many GPUs there are: 0 without a driver, or with a CPU build of PyTorch.

    Example:
        >>> contexts = [mx.gpu(i) for i in range(mx.context.num_gpus())] or [mx.cpu()]
        >>> contexts[0].device_id
        0
    """
    return places.gpu_count()


def gpu_memory_info(device_id: int = 0) -> tuple[int, int]:
    """The free and the total bytes of a GPU, or of main memory where that stands in for one."""
    device = places.place_of(gpu(device_id)).device
    if device.type != "cpu":
        return getattr(torch, device.type).mem_get_info(device)
    if "SC_AVPHYS_PAGES" not in getattr(os, "sysconf_names", ()):
        raise MXNetError(f"gpu_memory_info cannot tell the free main memory on {sys.platform}")
    page = os.sysconf("SC_PAGE_SIZE")
    return page * os.sysconf("SC_AVPHYS_PAGES"), page * os.sysconf("SC_PHYS_PAGES")
