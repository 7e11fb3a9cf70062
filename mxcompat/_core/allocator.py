"""Having glibc keep freed memory for the next step, instead of returning it to the system.

A step frees all that it allocated. By default that memory then goes back to the kernel, and
faulting it in again can take longer than the arithmetic that is done in it.
"""

from __future__ import annotations

import ctypes
import os
import sys

import torch

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3

#: Larger blocks are always given back: in the heap they would leave holes of their size.
_LARGEST_BLOCK = 32 * 2**20
_MOST_KEPT = 2**30

_HUGE_PAGES = "THP_MEM_ALLOC_ENABLE"


def _is_tuned() -> bool:
    """Whether the user has settings of their own, which then stand."""
    chosen = "MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_", "MALLOC_TOP_PAD_"
    return "glibc.malloc." in os.environ.get("GLIBC_TUNABLES", "") or any(
        name in os.environ for name in chosen
    )


def _use_huge_pages() -> None:
    """Have PyTorch ask for them for its large tensors, which then fault in several times faster."""
    # Older versions give even the smallest tensor a page of its own under this setting.
    suits = torch.__version__ >= "2.13" and os.path.isdir("/sys/kernel/mm/transparent_hugepage")
    if suits and _HUGE_PAGES not in os.environ:
        os.environ[_HUGE_PAGES] = "1"
        torch.empty(1, device="cpu")  # PyTorch reads it once, at its first allocation.
        del os.environ[_HUGE_PAGES]


def _tuned_glibc() -> ctypes.CDLL | None:
    """The C library with its thresholds raised; None where it is left alone."""
    if sys.platform != "linux" or _is_tuned() or os.environ.get("MXCOMPAT_KEEP_MEMORY") == "0":
        return None
    library = ctypes.CDLL(None)
    if not hasattr(library, "gnu_get_libc_version"):
        return None
    # Either setting ends glibc's own adjustment of both, so the second needs the first.
    if library.mallopt(_M_MMAP_THRESHOLD, _LARGEST_BLOCK):
        library.mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT)
    library.sbrk.restype = ctypes.c_size_t
    _use_huge_pages()
    return library


_glibc = _tuned_glibc()
_highest_end = _glibc.sbrk(None) if _glibc else 0


def release_holes() -> None:
    """Give back the heap's free pages, if it reaches much further than when that was last done.

    A small array that is kept, such as each step's loss, can leave a hole that is a few bytes too
    short for the aligned tensor that lay there. The heap then grows by that tensor at each step.
    """
    global _highest_end
    if _glibc is None:
        return
    # The mark never falls, or a step that grows the heap again would lose its pages each time.
    if (end := _glibc.sbrk(None)) > _highest_end + _LARGEST_BLOCK:
        _highest_end = end
        _glibc.malloc_trim(None)
