"""mshadow's bare tensor format: the size of each axis, then the elements in row-major order.

Nothing in it gives the rank, the dtype or the width of the sizes, so the reader must know them.
"""

from __future__ import annotations

import math
import struct
from typing import Any, BinaryIO

import torch

from .._array.ndarray import NDArray as Array
from .._core import dtypes, streams
from .._core.errors import MXNetError, MXValueError
from ..capi.arrays import dense
from .ndarray import NDArray

_CHUNK = 1 << 24


def _header(ndim: int, index_bits: int) -> struct.Struct:
    if index_bits not in (32, 64):
        raise MXValueError(f"index_bits must be 32 or 64, not {index_bits}")
    if ndim < 1:
        raise MXValueError("an mshadow tensor has at least one axis")
    return struct.Struct(f"<{ndim}{'i' if index_bits == 32 else 'q'}")


def _unwrapped(value: Any) -> Any:
    value = value.array if isinstance(value, NDArray) else value
    return dense(value) if isinstance(value, Array) else value


def _tensor(value: Any) -> torch.Tensor:
    value = _unwrapped(value)
    return value._data if isinstance(value, Array) else value


def _read(stream: BinaryIO, size: int, what: str) -> bytearray:
    """Exactly `size` bytes. They come in pieces, since a damaged header may claim any size."""
    content = bytearray()
    while len(content) < size:
        piece = stream.read(min(size - len(content), _CHUNK))
        if not piece:
            raise MXNetError(f"LoadBinary: {what} takes {size} bytes, and {len(content)} remain")
        content += piece
    return content


def SaveBinary(fo: BinaryIO, src: torch.Tensor | NDArray | Array, index_bits: int = 32) -> None:
    """Write a tensor in mshadow's bare format: the size of each axis, then the elements.

    Args:
        fo: A binary stream that is open for writing.
        src: A tensor, or an array of `mx.nd` or `mxcompat.cpp`, on any device. It needs an axis.
        index_bits: The width of each size: 32, or 64 for MXNet's builds with large tensors.

    >>> import io, torch
    >>> stream = io.BytesIO()
    >>> SaveBinary(stream, torch.ones(2, 3))
    >>> len(stream.getvalue())  # Two int32 sizes, and six float32 values.
    32
    """
    tensor = _tensor(src).detach()
    try:
        header = _header(tensor.ndim, index_bits).pack(*tensor.shape)
    except struct.error:
        raise MXValueError(f"shape {tuple(tensor.shape)} needs index_bits=64") from None
    streams.wait(tensor)
    content = memoryview(header + dtypes.to_numpy(tensor).tobytes())
    while content:
        # An unbuffered stream may take only a part.
        content = content[fo.write(content) or len(content) :]


def LoadBinary(
    fi: BinaryIO,
    dst: Any = None,
    pre_alloc: bool = True,
    *,
    ndim: int | None = None,
    dtype: Any = None,
    device: torch.device | str = "cpu",
    index_bits: int = 32,
) -> Any:
    """Read what `SaveBinary` wrote. The format holds no rank or dtype, so they must be given.

    Args:
        fi: A binary stream, at the start of a tensor.
        dst: A tensor or an array, which gives the rank, the dtype and the device.
        pre_alloc: Whether to fill `dst`, which must then have the stored shape.
        ndim: The number of axes, if there is no `dst`.
        dtype: The dtype, if there is no `dst`; float32 by default.
        device: Where the result goes, if there is no `dst`.
        index_bits: The width of each size, as it was written.

    Returns:
        `dst` if it was filled, and otherwise a new tensor. A failure leaves `dst` as it was.

    >>> import io, torch
    >>> stream = io.BytesIO()
    >>> SaveBinary(stream, torch.ones(2, 3))
    >>> LoadBinary(io.BytesIO(stream.getvalue()), ndim=2).shape
    torch.Size([2, 3])
    """
    if dst is not None:
        like = _tensor(dst)
        ndim, dtype, device = like.ndim, like.dtype, like.device
    elif ndim is None:
        raise MXValueError("LoadBinary needs dst or ndim: the format does not hold the rank")
    header, element = _header(ndim, index_bits), dtypes.to_torch(dtype)
    shape = header.unpack(_read(fi, header.size, "the shape"))
    in_place = dst is not None and pre_alloc
    if in_place and shape != like.shape:
        raise MXNetError(f"LoadBinary: the stored shape is {shape}, not {tuple(like.shape)}")
    if min(shape) < 0:
        raise MXNetError(f"LoadBinary: shape {shape} is impossible; check ndim and index_bits")
    content = _read(fi, math.prod(shape) * element.itemsize, f"shape {shape}")
    if content:
        values = torch.frombuffer(content, dtype=element).view(shape)
    else:
        values = torch.empty(shape, dtype=element, device="cpu")
    if not in_place:
        return values.to(device)
    if isinstance(target := _unwrapped(dst), Array):
        target._write(values)
    else:
        target.detach().copy_(values)
    return dst
