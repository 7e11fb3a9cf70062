"""Emitters for the operators that are `nn` layers."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import torch

from ..._ops.framework.cells import known
from ..._ops.nn.convolution import suits_channels_last
from . import text
from .attributes import WeightSlice, dtype_option
from .node_view import NodeView, emits


def _sizes(values: Sequence[int], rank: int, default: int) -> Any:
    """A setting for each spatial axis, as one number where they are all the same."""
    values = tuple(values) or (default,) * rank
    return values[0] if len(set(values)) == 1 else values


def _changed(**settings: tuple[Any, Any]) -> dict[str, Any]:
    """From (value, PyTorch's default) pairs, the values that must be spelled out."""
    return {name: value for name, (value, default) in settings.items() if value != default}


def _layer(
    view: NodeView, kind: str, weights: dict[str, WeightSlice], *args: object, **options: object
) -> str:
    options |= dtype_option(view.weight().dtype) if weights else {}
    # `norms` has subclasses of these.
    function = kind if kind in ("InstanceNorm2d", "InstanceNorm3d") else f"nn.{kind}"
    constructor = text.call(function, *map(text.literal, args), **options)
    return f"self.{view.attributes.layer(view.node, constructor, weights).name}"


def _channels_first(view: NodeView) -> bool:
    return getattr(view.p, "layout", None) in (None, "NCW", "NCHW", "NCDHW")


def _needs_channels_first(view: NodeView) -> bool:
    """Whether a transpose may give a convolution a layout that PyTorch gets wrong for it."""
    p, data, weight = view.p, view.dims(0), view.dims(1)
    if not view.info.transposes or not data or not weight or not known(*data, *weight):
        return False
    if view.op == "Deconvolution":
        return data[-1] == 1 or max(p.kernel) == 1 < max(p.stride, default=1)
    return not suits_channels_last(data, weight, p.pad, p.stride, p.dilate)


@emits("Convolution", "Convolution_v1", "Deconvolution")
def convolution(view: NodeView) -> str | None:
    """`nn.Conv2d`, `nn.ConvTranspose2d` and their kin, or `F.conv2d` for computed weights."""
    p, weights = view.p, view.stored("weight", "bias")
    rank, transposed = len(p.kernel), view.op == "Deconvolution"
    if not _channels_first(view) or not 1 <= rank <= 3:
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
    data, *others = view.inputs
    if _needs_channels_first(view):
        data += ".clone(memory_format=torch.contiguous_format)"
    if not weights:
        others[0] += ".contiguous()" * transposed  # PyTorch 2.13 misreads transposed weights.
        return text.call(f"F.conv{'_transpose' * transposed}{rank}d", data, *others, **options)
    options |= _changed(bias=(not p.no_bias, True))
    kind = f"Conv{'Transpose' * transposed}{rank}d"
    channels = len(view.weight()) if transposed else view.weight().shape[1] * p.num_group
    layer = _layer(
        view, kind, weights, channels, p.num_filter, _sizes(p.kernel, rank, 1), **options
    )
    return f"{layer}({data})"


@emits("FullyConnected")
def linear(view: NodeView) -> str | None:
    """`nn.Linear`, or `F.linear` for weights that are computed."""
    if view.rank() == 1 or view.rank(len(view.inputs) - 1) > 2 - (not view.p.no_bias):
        return None
    # Whoever calls the model may give it inputs of another rank, as they could in MXNet.
    flat = view.rank() == 2 and view.node.inputs[0].node.op is not None
    data = f"{view.x}.flatten(1)" if view.p.flatten and not flat else view.x
    if not (weights := view.stored("weight", "bias")):
        return None if view.rank() < 0 else text.call("F.linear", data, *view.inputs[1:])
    outputs, inputs = view.weight().shape
    options = _changed(bias=(not view.p.no_bias, True))
    return f"{_layer(view, 'Linear', weights, inputs, outputs, **options)}({data})"


@emits("BatchNorm", "BatchNorm_v1", "_contrib_SyncBatchNorm", "_contrib_BatchNormWithReLU")
def batch_norm(view: NodeView) -> str | None:
    """`nn.BatchNorm2d` and its kin."""
    p, rank = view.p, view.rank()
    weights = view.stored("weight", "bias", "running_mean", "running_var")
    if not weights or p.output_mean_var or not 2 <= rank <= 5 or getattr(p, "axis", 1) % rank != 1:
        return None
    # Buffers cannot be tied, and a fixed gamma is overwritten: neither may serve another purpose.
    for name in ("running_mean", "running_var", *["weight"] * p.fix_gamma):
        for reader in view.info.readers[weights[name].variable]:
            same_rank = dataclasses.replace(view, node=reader).rank() == rank
            if (
                reader.inputs[1:] != view.node.inputs[1:]
                or vars(reader.call.params) != vars(p)
                or not same_rank
            ):
                return None
    options = _changed(
        eps=(text.tidy(p.eps), 1e-5), momentum=(round(1 - text.tidy(p.momentum), 7), 0.1)
    )
    options |= dtype_option(view.weight().dtype)
    package = "" if rank > 3 and view.info.unusual_strides else "nn."
    kind = f"{package}BatchNorm{max(rank - 2, 1)}d"
    constructor = text.call(kind, str(len(view.weight())), **options)
    layer = view.attributes.layer(
        view.node, constructor, weights, mode=(p.fix_gamma, p.use_global_stats)
    )
    layer.overrides["num_batches_tracked"] = torch.tensor(0)
    layer.always_eval = p.use_global_stats
    if p.fix_gamma:
        layer.overrides["weight"] = torch.ones_like(view.weight())
        layer.frozen = sorted({"weight", *layer.frozen}, reverse=True)
    result = f"self.{layer.name}({view.x})"
    return f"F.relu({result})" if view.op.endswith("ReLU") else result


@emits("LayerNorm")
def layer_norm(view: NodeView) -> str | None:
    """`nn.LayerNorm`, over the last axis."""
    weights = view.stored("weight", "bias")
    if not weights or view.p.output_mean_var or view.p.axis not in (-1, max(view.rank(), 0) - 1):
        return None
    options = _changed(eps=(text.tidy(view.p.eps), 1e-5))
    return f"{_layer(view, 'LayerNorm', weights, len(view.weight()), **options)}({view.x})"


@emits("InstanceNorm")
def instance_norm(view: NodeView) -> str | None:
    """`nn.InstanceNorm2d` and its kin, which refuse a single position."""
    weights, dims = view.stored("weight", "bias"), view.dims()
    if not weights or dims is None or not 3 <= len(dims) <= 5 or set(dims[2:]) == {1}:
        return None
    options = _changed(eps=(text.tidy(view.p.eps), 1e-5), affine=(True, False))
    layer = _layer(view, f"InstanceNorm{len(dims) - 2}d", weights, len(view.weight()), **options)
    return f"{layer}({view.x})"


@emits("LRN")
def local_response_norm(view: NodeView) -> str | None:
    """`nn.LocalResponseNorm`."""
    p = view.p
    options = _changed(alpha=(text.tidy(p.alpha), 1e-4), beta=(p.beta, 0.75), k=(p.knorm, 1))
    return f"{_layer(view, 'LocalResponseNorm', {}, p.nsize, **options)}({view.x})"


@emits("Pooling", "Pooling_v1")
def pooling(view: NodeView) -> str | None:
    """`nn.MaxPool2d`, `nn.AvgPool2d`, their adaptive forms, and their kin."""
    p, rank = view.p, view.rank() - 2
    if p.pool_type not in ("max", "avg") or not _channels_first(view) or not 1 <= rank <= 3:
        return None
    if not view.is_float() or (view.op == "Pooling_v1" and p.pool_type == "max"):
        return None
    kind = f"{p.pool_type.title()}Pool{rank}d"
    if p.global_pool:
        return f"{_layer(view, f'Adaptive{kind}', {}, 1)}({view.x})"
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
    if view.op == "Pooling_v1" and (any(pads) or full):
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
        sizes = zip((view.dims() or ())[2:], p.kernel, strict=True)
        if view.dtype() is torch.float16 or any(known(n) and n < k for n, k in sizes):
            return None
    return f"{_layer(view, kind, {}, kernel, **options)}({view.x})"


@emits("LeakyReLU")
def prelu(view: NodeView) -> str | None:
    """`nn.PReLU`."""
    weights = view.stored("weight")
    if view.p.act_type != "prelu" or not weights or view.weight().ndim != 1 or view.rank() < 2:
        return None
    if len(view.weight()) not in (1, (view.dims() or ())[1]):
        return None
    return f"{_layer(view, 'PReLU', weights, len(view.weight()))}({view.x})"


@emits("Dropout")
def dropout(view: NodeView) -> str | None:
    """`nn.Dropout`."""
    if view.p.mode != "training" or view.p.axes:
        return None
    return f"{_layer(view, 'Dropout', {}, text.tidy(view.p.p))}({view.x})" if view.p.p else view.x


@emits("Embedding", "_contrib_SparseEmbedding")
def embedding(view: NodeView) -> str | None:
    """`nn.Embedding`. MXNet takes indices of any dtype, and clips them."""
    if not (weights := view.stored("weight")):
        return None
    rows, width = view.weight().shape
    return (
        f"{_layer(view, 'Embedding', weights, rows, width)}({view.x}.long().clamp(0, {rows - 1}))"
    )
