"""Keeping bad indices and parameters from kernels that would assert. See `deferred_errors`."""

from __future__ import annotations

import torch
from torch import Generator, Tensor

from ..._core.deferred_errors import positions, require
from ..._core.errors import MXIndexError, MXValueError
from ..contrib.boxes import box_encode
from ..contrib.indices import index_copy
from ..contrib.regions import deformable_psroi_pooling, psroi_pooling, roi_align, rotated_roi_align
from ..contrib.signals import count_sketch
from ..framework.registry import on_gpu
from ..framework.rules import Params
from ..framework.traits import Kernel
from ..nn.heads import softmax_cross_entropy
from ..numpy.random import np_choice
from ..random.batched import (
    sample_generalized_negative_binomial,
    sample_negative_binomial,
    sample_poisson,
)
from ..storage import retain
from ..tensor.indexing import fill_rows, gather_nd, scatter_nd, scatter_set_nd


def _coordinates(indices: Tensor, shape: tuple[int, ...], what: str) -> Tensor:
    rows = zip(indices.unbind(), shape, strict=False)
    return torch.stack([positions(row, size, what, from_end=True) for row, size in rows])


@on_gpu(gather_nd)
def _gather(p: Params, run: Kernel, data: Tensor, indices: Tensor) -> Tensor:
    whole = indices.floor() if indices.is_floating_point() else indices
    return run(data, _coordinates(whole, data.shape, "gather_nd: indices"))


@on_gpu(scatter_nd, scatter_set_nd)
def _scatter(p: Params, run: Kernel, *inputs: Tensor) -> Tensor:
    return run(*inputs[:-1], _coordinates(inputs[-1], p.shape, "scatter_nd: indices"))


@on_gpu(fill_rows)
def _fill(p: Params, run: Kernel, lhs: Tensor, mhs: Tensor, rhs: Tensor) -> Tensor:
    return run(lhs, mhs, positions(rhs, lhs.shape[1], "fill_element_0index: rhs"))


@on_gpu(index_copy)
def _copy(p: Params, run: Kernel, old: Tensor, index: Tensor, new: Tensor) -> Tensor:
    return run(old, positions(index, len(old), "index_copy: index_vector"), new)


@on_gpu(retain)
def _retain(p: Params, run: Kernel, data: Tensor, indices: Tensor) -> Tensor:
    return run(data, positions(indices, len(data), "retain: indices", from_end=True))


@on_gpu(softmax_cross_entropy)
def _cross_entropy(p: Params, run: Kernel, data: Tensor, label: Tensor) -> Tensor:
    return run(data, positions(label, data.shape[1], "softmax_cross_entropy: label"))


@on_gpu(count_sketch)
def _sketch(p: Params, run: Kernel, data: Tensor, h: Tensor, s: Tensor) -> Tensor:
    return run(data, positions(h, p.out_dim, "count_sketch: h"), s)


@on_gpu(box_encode)
def _encode(p: Params, run: Kernel, *inputs: Tensor) -> tuple[Tensor, Tensor]:
    samples, matches, anchors, refs, *statistics = inputs
    used = matches.long().reshape(samples.shape).clamp(min=0) * (samples > 0.5)
    return run(
        samples, positions(used, refs.shape[1], "box_encode: matches"), anchors, refs, *statistics
    )


def _regions(rois: Tensor, images: int, lowest: float) -> Tensor:
    image = rois.detach()[:, :1].long()
    message = f"rois holds a region of an image that is not among the {images} of data"
    return rois.where(require((image >= lowest) & (image < images), MXIndexError, message), 0)


@on_gpu(roi_align, rotated_roi_align)
def _align(p: Params, run: Kernel, data: Tensor, rois: Tensor) -> Tensor:
    return run(data, _regions(rois, len(data), -torch.inf))  # A negative image gives zeros.


@on_gpu(psroi_pooling, deformable_psroi_pooling)
def _pool(p: Params, run: Kernel, data: Tensor, rois: Tensor, *trans: Tensor) -> Tensor:
    return run(data, _regions(rois, len(data), 0), *trans)


@on_gpu(sample_poisson, sample_generalized_negative_binomial)
def _counts(p: Params, run: Kernel, *parameters: Tensor, generator: Generator | None) -> Tensor:
    message = "a sampler of counts has a parameter that is negative or NaN"
    valid = (x.where(require(x >= 0, MXValueError, message), 0) for x in parameters)
    return run(*valid, generator=generator)


@on_gpu(sample_negative_binomial)
def _failures(
    p: Params, run: Kernel, k: Tensor, chance: Tensor, *, generator: Generator | None
) -> Tensor:
    message = "sample_negative_binomial: k cannot be negative, and p must be from 0 to 1"
    valid = require((k >= 0) & (chance >= 0) & (chance <= 1), MXValueError, message)
    return run(k.where(valid, 1), chance.where(valid, 1), generator=generator)


@on_gpu(np_choice)
def _choose(p: Params, run: Kernel, *inputs: Tensor, **supplied: object) -> Tensor:
    if not p.weighted:
        return run(*inputs, **supplied)
    *population, weights = inputs
    valid = ((weights >= 0) & weights.isfinite()).all() & (weights > 0).any()
    require(valid, MXValueError, "choice: p must be finite, not negative, and not all zero")
    return run(*population, weights.where(valid, 1), **supplied)
