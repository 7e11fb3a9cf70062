"""MXNET_CUDNN_AUTOTUNE_DEFAULT: whether cuDNN times its algorithms to find the fastest.

PyTorch has one switch for this, for the whole process. It is set only while some thread is in one
of our convolutions or backward passes on a GPU, and is then put back.
"""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Iterator

from .errors import MXValueError
from .torch_internals import swap_cudnn_benchmark

_lock = threading.Lock()
#: For each scope that is open, what the switch was before the first of them.
_open: list[bool] = []


def is_wanted() -> bool:
    """MXNet's levels 1, its default, and 2 differ only in the scratch memory that they allow."""
    level = os.environ.get("MXNET_CUDNN_AUTOTUNE_DEFAULT") or "1"
    if level not in ("0", "1", "2"):
        raise MXValueError(f"MXNET_CUDNN_AUTOTUNE_DEFAULT must be 0, 1 or 2, not {level!r}")
    return level != "0"


@contextlib.contextmanager
def scope() -> Iterator[None]:
    """cuDNN tunes, or does not, as the variable says."""
    wanted = is_wanted()
    with _lock:
        before = swap_cudnn_benchmark(wanted)
        _open.append(_open[0] if _open else before)
    try:
        yield
    finally:
        with _lock:
            before = _open.pop()
            if not _open:
                swap_cudnn_benchmark(before)
