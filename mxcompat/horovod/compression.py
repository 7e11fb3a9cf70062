"""Ways to make gradients smaller while they travel."""

from __future__ import annotations

import numpy as np

from .._array.ndarray import NDArray
from .._core.annotations import DTypeLike


class Compressor:
    """The base of compressors. It changes nothing."""

    @staticmethod
    def compress(tensor: NDArray) -> tuple[NDArray, DTypeLike | None]:
        """The array to sum, and what `decompress` needs to know."""
        return tensor, None

    @staticmethod
    def decompress(tensor: NDArray, ctx: DTypeLike | None) -> NDArray:
        """The sum in the form that the gradient had."""
        return tensor


class NoneCompressor(Compressor):
    """Sends gradients as they are."""


class FP16Compressor(Compressor):
    """Sends and sums floating-point gradients as float16."""

    @staticmethod
    def compress(tensor: NDArray) -> tuple[NDArray, DTypeLike | None]:
        is_float = np.dtype(tensor.dtype).kind == "f"
        return tensor.astype("float16", copy=False) if is_float else tensor, tensor.dtype

    @staticmethod
    def decompress(tensor: NDArray, ctx: DTypeLike | None) -> NDArray:
        return tensor.astype(ctx, copy=False)


class Compression:
    """The choices for `DistributedTrainer`'s `compression`."""

    none = NoneCompressor
    fp16 = FP16Compressor
