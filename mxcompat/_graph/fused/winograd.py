"""Large 3x3 convolutions by Winograd's minimal filtering, F(4x4, 3x3).

Each 6x6 tile of the data gives 4x4 results in 36 multiplications for each pair of channels, where
a plain convolution takes 144. The method is that of Lavin and Gray, "Fast Algorithms for
Convolutional Neural Networks" (2015).
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core import torch_internals
from ..._core.torch_internals import Geometry

_STEP, _TILE = 4, 6
_AREA = _TILE * _TILE

# With these, float32 rounds about as well as in the plain sum. The usual 0, 1, -1, 2, -2 do worse.
_POINTS = 0, 0.625, -0.625, 1.5, -1.5

#: The products of all 36 positions in a tile are one grouped convolution of single pixels.
_PRODUCTS: Geometry = (0, 0), (1, 1), (1, 1), _AREA


class _Transforms(NamedTuple):
    """Each maps a flattened square to another."""

    data: Tensor
    kernel: Tensor
    result: Tensor


@functools.cache
def _transforms() -> _Transforms:
    points = torch.tensor(_POINTS, dtype=torch.float64, device="cpu")

    def evaluation(terms: int) -> Tensor:
        """From a polynomial's coefficients, its values at the points and at infinity."""
        finite = torch.vander(points, terms, increasing=True)
        return torch.cat([finite, F.pad(points.new_ones(1, 1), (terms - 1, 0))])

    along_an_axis = evaluation(_TILE).inverse().T, evaluation(3), evaluation(_STEP).T
    squares = (torch.kron(x.contiguous(), x.contiguous()) for x in along_an_axis)
    return _Transforms(*(x.float() for x in squares))


def _result_size(data: Sequence[int], pad: Sequence[int]) -> list[int]:
    return [size + 2 * margin - 2 for size, margin in zip(data[2:], pad, strict=True)]


def pays(data: Sequence[int], weight: Sequence[int], geometry: Geometry) -> bool:
    """Whether the products saved outweigh the transforms, and reading four times the weights."""
    pad, *rest = geometry
    if tuple(weight[2:]) != (3, 3) or rest != [(1, 1), (1, 1), 1] or min(weight[:2]) < 128:
        return False
    sizes = _result_size(data, pad)
    pixels = data[0] * math.prod(sizes)
    tiles = data[0] * math.prod(-(-size // _STEP) for size in sizes)
    return pixels * math.prod(weight) >= 2**28 and 32 <= tiles <= pixels // 8


def _tiles_at_once(channels: int) -> int:
    """As many as keep a pass in the processor's cache."""
    return max(64, 40_000 // channels)


#: Given a key and a function of the weight and the bias, this gives that function's result.
Kept = Callable[[Hashable, Callable[[Tensor, Tensor], Any]], Any]


def _weights(kept: Kept, filters: int, values: Sequence[int]) -> tuple[Tensor, Tensor]:
    """The transformed weight, packed for `values`, and the bias."""
    shape = _AREA * filters, values[1] // _AREA, 1, 1

    def pack(weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        kernels = (_transforms().kernel @ weight.reshape(-1, 9).T).view(shape)
        return torch_internals.pack_convolution_weight(kernels, _PRODUCTS, values), bias

    return kept(("winograd", torch_internals.preferred_layout(shape, _PRODUCTS, values)), pack)


def convolve(data: Tensor, filters: int, kept: Kept, pad: Sequence[int]) -> Tensor:
    """The convolution, in channels-last memory. A NaN or an infinity spoils its whole tile."""
    batch, channels = data.shape[:2]
    height, width = _result_size(data.shape, pad)
    margins = 0, 0, pad[1], pad[1] + -width % _STEP, pad[0], pad[0] + -height % _STEP
    padded = F.pad(data.permute(0, 2, 3, 1), margins)
    tiles = padded.unfold(1, _TILE, _STEP).unfold(2, _TILE, _STEP).movedim(3, -1)
    rows, columns = tiles.shape[1:3]
    result = data.new_empty(batch, rows, _STEP, columns, _STEP, filters)

    most_rows = max(1, _tiles_at_once(max(filters, channels)) // columns)
    most_images, transforms = max(1, most_rows // rows), _transforms()
    for image, row in itertools.product(range(0, batch, most_images), range(0, rows, most_rows)):
        part = slice(image, image + most_images), slice(row, row + most_rows)
        values = tiles[part].reshape(-1, _AREA, channels)
        count, target = len(values), result[part].transpose(2, 3)
        values = torch.bmm(transforms.data.expand(count, -1, -1), values)
        values = values.view(1, 1, count, -1).permute(0, 3, 1, 2)
        weight, bias = _weights(kept, filters, values.shape)
        values = torch_internals.fused_convolution(values, weight, None, *_PRODUCTS, "none", [], "")
        values = values.permute(0, 2, 3, 1).reshape(count, _AREA, filters)
        values = torch.bmm(transforms.result.expand(count, -1, -1), values)
        torch.add(values.view(target.shape), bias, out=target)
    whole = result.view(batch, rows * _STEP, columns * _STEP, filters)
    return whole[:, :height, :width].contiguous().permute(0, 3, 1, 2)
