"""Devices."""

from __future__ import annotations

import os
import sys

import torch

from ._core import places
from ._core.context import Context, current_context
from ._core.errors import MXNetError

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


def cpu(device_id: int = 0) -> Context:
    """Main memory. Each id is a context of its own, though all use the same cores."""
    return Context("cpu", device_id)


def cpu_pinned(device_id: int = 0) -> Context:
    """Main memory that is page-locked where CUDA exists, for fast copies to a GPU."""
    return Context("cpu_pinned", device_id)


def cpu_shared(device_id: int = 0) -> Context:
    """Main memory that other processes can map."""
    return Context("cpu_shared", device_id)


def gpu(device_id: int = 0) -> Context:
    """PyTorch's `cuda:device_id`, or the device type that MXCOMPAT_GPU names."""
    return Context("gpu", device_id)


def num_gpus() -> int:
    """How many GPUs there are."""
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
