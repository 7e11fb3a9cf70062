"""Emitters for the operators that are `nn` layers."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import torch

from ..._ops.framework.cells import known
from . import text
from .module import Piece, dtype_option
from .site import Site, emits


def _sizes(values: Sequence[int], rank: int, default: int) -> Any:
    """A setting for each spatial axis, as one number where they are all the same."""
    values = tuple(values) or (default,) * rank
    return values[0] if len(set(values)) == 1 else values


def _changed(**settings: tuple[Any, Any]) -> dict[str, Any]:
    """From (value, PyTorch's default) pairs, the values that must be spelled out."""
    return {name: value for name, (value, default) in settings.items() if value != default}


def _layer(site: Site, kind: str, pieces: dict[str, Piece], *args: Any, **options: Any) -> str:
    options |= dtype_option(site.weight().dtype) if pieces else {}
    return site.module.layer(
        site.node, text.call(f"nn.{kind}", *map(text.literal, args), **options), pieces
    )


def _channels_first(site: Site) -> bool:
    return getattr(site.p, "layout", None) in (None, "NCW", "NCHW", "NCDHW")


@emits("Convolution", "Convolution_v1", "Deconvolution")
def convolution(site: Site) -> str | None:
    """`nn.Conv2d`, `nn.ConvTranspose2d` and their kin, or `F.conv2d` for computed weights."""
    p, pieces = site.p, site.stored("weight", "bias")
    rank, transposed = len(p.kernel), site.op == "Deconvolution"
    if not _channels_first(site) or not 1 <= rank <= 3:
        return None
    options = _changed(
        stride=(_sizes(p.stride, rank, 1), 1),
        padding=(_sizes(p.pad, rank, 0), 0),
        dilation=(_sizes(p.dilate, rank, 1), 1),
        groups=(p.num_group, 1),
    )
    if transposed:
        strides = p.stride or (1,) * rank
        if any(p.target_shape) or any(a >= s for a, s in zip(p.adj, strides, strict=False)):
            return None
        options |= _changed(output_padding=(_sizes(p.adj, rank, 0), 0))
    if not pieces:
        return text.call(f"F.conv{'_transpose' * transposed}{rank}d", *site.inputs, **options)
    options |= _changed(bias=(not p.no_bias, True))
    kind = f"Conv{'Transpose' * transposed}{rank}d"
    channels = len(site.weight()) if transposed else site.weight().shape[1] * p.num_group
    layer = _layer(site, kind, pieces, channels, p.num_filter, _sizes(p.kernel, rank, 1), **options)
    return f"{layer}({site.x})"


@emits("FullyConnected")
def linear(site: Site) -> str | None:
    """`nn.Linear`, or `F.linear` for weights that are computed."""
    if site.rank() == 1 or site.rank(len(site.inputs) - 1) > 2 - (not site.p.no_bias):
        return None
    # Whoever calls the model may give it inputs of another rank, as they could in MXNet.
    flat = site.rank() == 2 and site.node.inputs[0].node.op is not None
    data = f"{site.x}.flatten(1)" if site.p.flatten and not flat else site.x
    if not (pieces := site.stored("weight", "bias")):
        return None if site.rank() < 0 else text.call("F.linear", data, *site.inputs[1:])
    outputs, inputs = site.weight().shape
    options = _changed(bias=(not site.p.no_bias, True))
    return f"{_layer(site, 'Linear', pieces, inputs, outputs, **options)}({data})"


@emits("BatchNorm", "BatchNorm_v1", "_contrib_SyncBatchNorm", "_contrib_BatchNormWithReLU")
def batch_norm(site: Site) -> str | None:
    """`nn.BatchNorm2d` and its kin."""
    p, rank, module = site.p, site.rank(), site.module
    pieces = site.stored("weight", "bias", "running_mean", "running_var")
    if not pieces or p.output_mean_var or not 2 <= rank <= 5 or getattr(p, "axis", 1) % rank != 1:
        return None
    # Buffers cannot be tied, and a fixed gamma is overwritten: neither may serve another purpose.
    for name in ("running_mean", "running_var", *["weight"] * p.fix_gamma):
        for reader in site.facts.readers[pieces[name].variable]:
            same_rank = dataclasses.replace(site, node=reader).rank() == rank
            if (
                reader.inputs[1:] != site.node.inputs[1:]
                or vars(reader.call.params) != vars(p)
                or not same_rank
            ):
                return None

    def finish(name: str) -> None:
        module.state[f"{name}.num_batches_tracked"] = torch.tensor(0)
        if p.fix_gamma:
            module.state[f"{name}.weight"] = torch.ones_like(site.weight())
            module.freeze(f"{name}.weight")
        if p.use_global_stats:
            module.always_eval.append(name)

    options = _changed(
        eps=(text.tidy(p.eps), 1e-5), momentum=(round(1 - text.tidy(p.momentum), 7), 0.1)
    )
    options |= dtype_option(site.weight().dtype)
    constructor = text.call(f"nn.BatchNorm{max(rank - 2, 1)}d", str(len(site.weight())), **options)
    layer = module.layer(site.node, constructor, pieces, (p.fix_gamma, p.use_global_stats), finish)
    return f"F.relu({layer}({site.x}))" if site.op.endswith("ReLU") else f"{layer}({site.x})"


@emits("LayerNorm")
def layer_norm(site: Site) -> str | None:
    """`nn.LayerNorm`, over the last axis."""
    pieces = site.stored("weight", "bias")
    if not pieces or site.p.output_mean_var or site.p.axis not in (-1, max(site.rank(), 0) - 1):
        return None
    options = _changed(eps=(text.tidy(site.p.eps), 1e-5))
    return f"{_layer(site, 'LayerNorm', pieces, len(site.weight()), **options)}({site.x})"


@emits("InstanceNorm")
def instance_norm(site: Site) -> str | None:
    """`nn.InstanceNorm2d` and its kin, which refuse a single position."""
    pieces, dims = site.stored("weight", "bias"), site.dims()
    if not pieces or dims is None or not 3 <= len(dims) <= 5 or set(dims[2:]) == {1}:
        return None
    options = _changed(eps=(text.tidy(site.p.eps), 1e-5), affine=(True, False))
    layer = _layer(site, f"InstanceNorm{len(dims) - 2}d", pieces, len(site.weight()), **options)
    return f"{layer}({site.x})"


@emits("LRN")
def local_response_norm(site: Site) -> str | None:
    """`nn.LocalResponseNorm`."""
    p = site.p
    options = _changed(alpha=(text.tidy(p.alpha), 1e-4), beta=(p.beta, 0.75), k=(p.knorm, 1))
    return f"{_layer(site, 'LocalResponseNorm', {}, p.nsize, **options)}({site.x})"


@emits("Pooling", "Pooling_v1")
def pooling(site: Site) -> str | None:
    """`nn.MaxPool2d`, `nn.AvgPool2d`, their adaptive forms, and their kin."""
    p, rank = site.p, site.rank() - 2
    if p.pool_type not in ("max", "avg") or not _channels_first(site) or not 1 <= rank <= 3:
        return None
    if not site.is_float() or (site.op == "Pooling_v1" and p.pool_type == "max"):
        return None
    kind = f"{p.pool_type.title()}Pool{rank}d"
    if p.global_pool:
        return f"{_layer(site, f'Adaptive{kind}', {}, 1)}({site.x})"
    full, strides, pads = (
        p.pooling_convention == "full",
        p.stride or (1,) * rank,
        p.pad or (0,) * rank,
    )
    axes = list(zip(p.kernel, strides, pads, strict=True))
    # `ceil_mode` drops a last window that starts in the padding, which needs pad + stride > kernel.
    if p.pooling_convention == "same" or any(
        2 * pad > k or (full and pad + s > k) for k, s, pad in axes
    ):
        return None
    if site.op == "Pooling_v1" and (any(pads) or full):
        return None
    kernel = _sizes(p.kernel, rank, 1)
    skips_padding = p.pool_type == "avg" and any(pads) and p.count_include_pad is False
    options = _changed(
        stride=(_sizes(strides, rank, 1), kernel),
        padding=(_sizes(pads, rank, 0), 0),
        ceil_mode=(full, False),
        count_include_pad=(not skips_padding, True),
    )
    if rank == 3 and p.pool_type == "avg":
        # PyTorch's kernel has no half precision, and refuses an input smaller than the window.
        sizes = zip((site.dims() or ())[2:], p.kernel, strict=True)
        if site.dtype() is torch.float16 or any(known(n) and n < k for n, k in sizes):
            return None
    return f"{_layer(site, kind, {}, kernel, **options)}({site.x})"


@emits("LeakyReLU")
def prelu(site: Site) -> str | None:
    """`nn.PReLU`."""
    pieces = site.stored("weight")
    if site.p.act_type != "prelu" or not pieces or site.weight().ndim != 1 or site.rank() < 2:
        return None
    if len(site.weight()) not in (1, (site.dims() or ())[1]):
        return None
    return f"{_layer(site, 'PReLU', pieces, len(site.weight()))}({site.x})"


@emits("Dropout")
def dropout(site: Site) -> str | None:
    """`nn.Dropout`."""
    if site.p.mode != "training" or site.p.axes:
        return None
    return f"{_layer(site, 'Dropout', {}, text.tidy(site.p.p))}({site.x})" if site.p.p else site.x


@emits("Embedding", "_contrib_SparseEmbedding")
def embedding(site: Site) -> str | None:
    """`nn.Embedding`. MXNet takes indices of any dtype, and clips them."""
    if not (pieces := site.stored("weight")):
        return None
    rows, width = site.weight().shape
    return f"{_layer(site, 'Embedding', pieces, rows, width)}({site.x}.long().clamp(0, {rows - 1}))"
