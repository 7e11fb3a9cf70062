"""One table between dtype names, MXNet's flags, NumPy and PyTorch."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from .errors import MXValueError

# NumPy has no bfloat16, so MXNet spells it as a one-field record.
NUMPY_BFLOAT16 = np.dtype([("bfloat16", np.uint16)])

# In the order of their flags in files and in the C API.
_NAMES = (
    "float32", "float64", "float16", "uint8", "int32", "int8", "int64", "bool",
    "int16", "uint16", "uint32", "uint64", "bfloat16",
)  # fmt: skip

BY_NAME: dict[str, torch.dtype] = {name: getattr(torch, name) for name in _NAMES}
BY_FLAG = dict(enumerate(BY_NAME.values()))
NAME = {dtype: name for name, dtype in BY_NAME.items()}
FLAG = {dtype: flag for flag, dtype in BY_FLAG.items()}
NUMPY: dict[torch.dtype, Any] = {
    dtype: NUMPY_BFLOAT16 if name == "bfloat16" else np.dtype(name).type
    for name, dtype in BY_NAME.items()
}


def name_of(dtype: Any) -> str:
    """The name of anything that NumPy or PyTorch takes for a dtype."""
    if isinstance(dtype, torch.dtype):
        return str(dtype).removeprefix("torch.")
    if isinstance(dtype, str) and dtype in BY_NAME:
        return dtype
    if hasattr(dtype, "asnumpy"):  # NumPy 1 took anything with a `dtype` for that dtype.
        dtype = dtype.dtype
    dtype = np.dtype(dtype)
    return str(dtype.names[0] if dtype.names else dtype.name)


def to_torch(dtype: Any) -> torch.dtype:
    """The PyTorch dtype for a user's `dtype` argument; None means float32."""
    if dtype is None:
        return torch.float32
    name = name_of(dtype)
    if name not in BY_NAME:
        raise MXValueError(f"dtype {name} is not supported; choose from {', '.join(BY_NAME)}")
    return BY_NAME[name]


def share_numpy(array: np.ndarray) -> torch.Tensor:
    """A tensor over the memory of a writable, C-contiguous array."""
    if array.dtype == NUMPY_BFLOAT16:
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def from_numpy(values: Any, dtype: torch.dtype) -> torch.Tensor:
    """A CPU tensor that holds a copy of anything array-like."""
    if dtype is torch.bfloat16 and getattr(values, "dtype", None) != NUMPY_BFLOAT16:
        return from_numpy(values, torch.float32).to(dtype)
    if isinstance(values, (np.ndarray, np.generic)):
        return share_numpy(np.asarray(values).astype(NUMPY[dtype], order="C"))
    try:
        return share_numpy(np.array(values, dtype=NUMPY[dtype], order="C"))
    except OverflowError:
        # NumPy 1 wrapped Python integers that do not fit; NumPy 2 refuses them.
        return from_numpy(np.array(values), dtype)


def to_numpy(tensor: torch.Tensor) -> np.ndarray:
    """A NumPy array that holds a copy of `tensor`."""
    if tensor.dtype is torch.bfloat16:
        return to_numpy(tensor.view(torch.int16)).view(NUMPY_BFLOAT16)
    return tensor.numpy().copy() if tensor.is_cpu else tensor.cpu().numpy()
