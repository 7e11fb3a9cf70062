"""MXNet's settings for cuDNN: tuning, determinism and the precision of float32.

PyTorch has one switch for each, for the whole process. They are set only while some thread is in
one of our convolutions, recurrent layers or backward passes on a GPU, and are then put back.
"""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Iterator

import torch

from . import torch_internals
from .errors import MXValueError

_lock = threading.Lock()
#: The first scope to open fills this, and the last one to end closes it.
_undo = contextlib.ExitStack()
_open_scopes = 0


def _level(variable: str, default: int, highest: int = 1) -> int:
    text = (os.environ.get(variable) or str(default)).lower()
    allowed = {str(level): level for level in range(highest + 1)} | {"false": 0, "true": 1}
    if text not in allowed:
        raise MXValueError(f"{variable} must be from 0 to {highest}, not {text!r}")
    return allowed[text]


def _is_deterministic() -> bool:
    return bool(_level("MXNET_ENFORCE_DETERMINISM", 0))


def tunes(cudnn_tune: str | None = None) -> bool:
    """Whether cuDNN times its algorithms, for an operator that has this parameter.

    MXNet's two levels of tuning differ only in the scratch memory that they allow. Timing may
    choose another algorithm in another run, so determinism rules it out.
    """
    default = _level("MXNET_CUDNN_AUTOTUNE_DEFAULT", 1, highest=2)
    wanted = default > 0 if cudnn_tune is None else cudnn_tune != "off"
    return wanted and not _is_deterministic()


@contextlib.contextmanager
def scope(cudnn_tune: str | None = None) -> Iterator[None]:
    """cuDNN works as MXNet's variables say."""
    global _open_scopes
    benchmark, deterministic = tunes(cudnn_tune), _is_deterministic()
    # PyTorch lets cuDNN round float32 to TF32's 10 bits unless it is told not to.
    tf32 = bool(_level("MXNET_CUDA_TENSOR_OP_MATH_ALLOW_CONVERSION", 0))
    with _lock:
        before = torch_internals.swap_cudnn_benchmark(benchmark)
        if not _open_scopes:
            _undo.callback(torch_internals.swap_cudnn_benchmark, before)
            _undo.enter_context(torch_internals.cudnn_tf32(tf32))
            if deterministic and not torch.are_deterministic_algorithms_enabled():
                # This covers cuDNN too. An operator that has no such kernel warns.
                torch.use_deterministic_algorithms(True, warn_only=True)
                _undo.callback(torch.use_deterministic_algorithms, False)
        _open_scopes += 1
    try:
        yield
    finally:
        with _lock:
            _open_scopes -= 1
            if not _open_scopes:
                _undo.close()
