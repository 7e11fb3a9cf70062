"""Having glibc keep freed memory for the next step, instead of returning it to the system.

A step frees all that it allocated. By default that memory then goes back to the kernel, and
faulting it in again can take longer than the arithmetic that is done in it.
"""

from __future__ import annotations

import ctypes
import os
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3

#: The largest block that glibc lets come from its heap. Larger ones are always given back.
_LARGEST_BLOCK = 32 * 2**20
_MOST_KEPT = 2**30


def _is_tuned() -> bool:
    """Whether the user has settings of their own, which then stand."""
    chosen = "MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_", "MALLOC_TOP_PAD_"
    return "glibc.malloc." in os.environ.get("GLIBC_TUNABLES", "") or any(
        name in os.environ for name in chosen
    )


def keep_freed_memory() -> bool:
    """Raise glibc's thresholds, and say whether that was done."""
    if sys.platform != "linux" or _is_tuned() or os.environ.get("MXCOMPAT_KEEP_MEMORY") == "0":
        return False
    library = ctypes.CDLL(None)
    if not hasattr(library, "gnu_get_libc_version"):
        return False
    # Either setting ends glibc's own adjustment of both, so the second needs the first.
    return bool(
        library.mallopt(_M_MMAP_THRESHOLD, _LARGEST_BLOCK)
        and library.mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT)
    )


#: Whether this process keeps freed memory.
KEEPS_MEMORY = keep_freed_memory()
