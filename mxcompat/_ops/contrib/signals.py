"""Transforms along the last axis: Fourier transforms and the count sketch."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.registry import operator
from ..framework.rules import Params, Shapes, forward
from ..nn.checks import floats_alike
from .checks import positive, share
from .geometry import at_least_single


@operator(
    "_contrib_fft",
    shape=forward(lambda p, x: (*x[:-1], 2 * x[-1])),
    dtype=floats_alike,
    amp="float32",
)
def fft(data: Tensor, *, compute_size: int = 128) -> Tensor:
    """The Fourier transform of real data, with real and imaginary parts in turn."""
    return torch.view_as_real(torch.fft.fft(at_least_single(data))).flatten(-2).to(data.dtype)


@operator(
    "_contrib_ifft",
    shape=forward(lambda p, x: (*x[:-1], share(x[-1], 2, "the last size"))),
    dtype=floats_alike,
)
def ifft(data: Tensor, *, compute_size: int = 128) -> Tensor:
    """The real part of the inverse of `fft`, not divided by the length."""
    parts = at_least_single(data)
    spectrum = torch.complex(parts[..., 0::2], parts[..., 1::2])
    return torch.fft.ifft(spectrum, norm="forward").real.to(data.dtype)


def _sketch_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    positive(p, "out_dim")
    *batch, features = inputs[0].dims
    for cell in inputs[1:]:
        cell.unify((1, features))
    outputs[0].unify((*batch, p.out_dim))


@operator("_contrib_count_sketch", shape=_sketch_shape, dtype=floats_alike, amp="float32")
def count_sketch(
    data: Tensor, h: Tensor, s: Tensor, *, out_dim: int, processing_batch_size: int = 32
) -> Tensor:
    """Add each feature, times its sign in `s`, into the bucket that `h` names."""
    buckets = data.new_zeros(*data.shape[:-1], out_dim)
    return buckets.index_add(-1, h[0].long(), data * s.detach()[0])
