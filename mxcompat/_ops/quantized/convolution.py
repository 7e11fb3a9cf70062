"""The sums of a convolution of 8-bit integers."""

from __future__ import annotations

from collections.abc import Sequence

from torch import Tensor

from ..._core import fast_paths
from ..framework.acceleration import accelerated
from ..nn.convolution import convolve
from .fast_convolution import by_integer_kernel


@accelerated(fast_paths.INTEGER_CONVOLUTION, by_integer_kernel)
def convolve_integers(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    pad: Sequence[int],
    dilate: Sequence[int],
    groups: int,
    layout: str | None,
) -> Tensor:
    """`convolve` of 8-bit data with a weight that int8 could hold, as float32."""
    return convolve(data.float(), weight.float(), bias, stride, pad, dilate, groups, layout)
