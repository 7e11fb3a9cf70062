"""Emitters for arithmetic and other operators that PyTorch spells in one expression."""

from __future__ import annotations

import dataclasses
import math
import re

import torch

from ..._ops.tensor.conversion import MIXED_DTYPES
from ..._ops.tensor.reduction import reduced_axes
from ..._ops.tensor.scalars import bounded
from .. import roles
from ..standalone.casts import ThroughIntegers
from . import text
from .node_view import NodeView, emits

_ACTIVATIONS = {
    "relu": "F.relu",
    "sigmoid": "torch.sigmoid",
    "tanh": "torch.tanh",
    "softrelu": "F.softplus",
    "softsign": "F.softsign",
    "selu": "F.selu",
    "gelu": "F.gelu",
}
_KEEPS_POSITIONS = re.compile(
    r"Reshape|expand_dims|transpose|tile|repeat|zeros_like|slice.*|broadcast_(add|axis|like|to)"
    r"|elemwise_add|_(plus|minus)_scalar"
)
_ARITHMETIC = {
    "_plus_scalar": "{x} + {n}",
    "_minus_scalar": "{x} - {n}",
    "_rminus_scalar": "{n} - {x}",
    "_mul_scalar": "{x} * {n}",
    "_div_scalar": "{x} / {n}",
    "_rdiv_scalar": "{n} / {x}",
    "_power_scalar": "{x} ** {n}",
    "_maximum_scalar": "{bounded}({x}, low={n})",
    "_minimum_scalar": "{bounded}({x}, high={n})",
    "_equal_scalar": "({x} == {n}).to({x}.dtype)",
    "_not_equal_scalar": "({x} != {n}).to({x}.dtype)",
    "_greater_scalar": "({x} > {n}).to({x}.dtype)",
    "_greater_equal_scalar": "({x} >= {n}).to({x}.dtype)",
    "_lesser_scalar": "({x} < {n}).to({x}.dtype)",
    "_lesser_equal_scalar": "({x} <= {n}).to({x}.dtype)",
}


@emits("Activation", "LeakyReLU")
def activation(view: NodeView) -> str | None:
    """The activation functions that have no weights."""
    kind = view.p.act_type
    if kind in ("leaky", "elu") and view.is_float():
        function = "F.elu" if kind == "elu" else "F.leaky_relu"
        return f"{function}({view.x}, {text.literal(text.tidy(view.p.slope))})"
    usable = kind in _ACTIVATIONS and (view.is_float() or view.dtype() is None)
    return f"{_ACTIVATIONS[kind]}({view.x})" if usable else None


@emits(*_ARITHMETIC)
def scalar_arithmetic(view: NodeView) -> str | None:
    """Floats and a number."""
    if not view.holds(view.p.scalar):
        return None
    number, helper = text.number(view.p.scalar), view.library.name_of(bounded)
    return _ARITHMETIC[view.op].format(x=view.x, n=number, bounded=helper)


@emits("softmax", "log_softmax")
def softmax(view: NodeView) -> str | None:
    """Softmax with none of its options."""
    p = view.p
    if p.use_length or p.dtype is not None or p.temperature not in (None, 1):
        return None
    return f"F.{view.op}({view.x}, dim={p.axis})"


@emits("SoftmaxActivation")
def softmax_activation(view: NodeView) -> str:
    """Softmax over the channels, or over the last axis."""
    return f"F.softmax({view.x}, dim={1 if view.p.mode == 'channel' else -1})"


@emits(roles.SOFTMAX_OF_INSTANCES.name)
def softmax_of_rows(view: NodeView) -> str | None:
    """What is left of `SoftmaxOutput` on a matrix."""
    return f"F.softmax({view.x}, dim=1)" if view.rank() == 2 else None


@emits("Cast", "amp_cast")
def cast(view: NodeView) -> str | None:
    """A cast to a float dtype."""
    if not view.p.dtype.is_floating_point or (
        view.op == "amp_cast" and view.dtype() not in MIXED_DTYPES
    ):
        return None
    data, source = view.x, dataclasses.replace(view, node=view.node.inputs[0].node)
    if roles.op_name(source.node) == "Cast" and source.is_float() and not view.is_float():
        data = f"{view.library.name_of(ThroughIntegers)}.apply({source.x}, {source.p.dtype})"
        if source.dtype() == view.p.dtype:
            return data
    return f"{data}.to({view.attributes.dtype(view.p.dtype)})"


@emits("add_n")
def add_n(view: NodeView) -> str | None:
    """A short sum."""
    return " + ".join(view.inputs) if len(view.inputs) <= 8 else None


@emits("broadcast_div", "elemwise_div")
def divide(view: NodeView) -> str | None:
    """Division of floats."""
    return " / ".join(view.inputs) if view.is_float() else None


@emits("sum", "mean")
def reduction(view: NodeView) -> str | None:
    """Sums and means of floats."""
    p, rank = view.p, view.rank()
    if rank < 0 or not view.is_float():
        return None
    axes = reduced_axes(rank, p.axis, p.exclude)
    if not axes:
        return None
    if len(axes) == rank and not p.keepdims:
        return f"{view.x}.{view.op}().reshape(1)"
    options = {"keepdim": True} if p.keepdims else {}
    return text.call(f"{view.x}.{view.op}", dim=axes[0] if len(axes) == 1 else axes, **options)


@emits("clip")
def clip(view: NodeView) -> str | None:
    """Floats between two bounds."""
    bounds = [text.tidy(view.p.a_min), text.tidy(view.p.a_max)]
    if not view.holds(*bounds) or bounds[0] > bounds[1]:
        return None
    # PyTorch's ONNX exporter refuses an int beside a float.
    write = text.number if all(x.is_integer() and abs(x) < 1e6 for x in bounds) else text.literal
    return f"{view.library.name_of(bounded)}({view.x}, {', '.join(map(write, bounds))})"


@emits("dot", "batch_dot")
def matmul(view: NodeView) -> str | None:
    """`@` between matrices, or batches of them."""
    ranks = {view.rank(0), view.rank(1)}
    if not view.is_float() or not (ranks == {2} if view.op == "dot" else min(ranks) >= 3):
        return None
    flags = view.p.transpose_a, view.p.transpose_b
    return " @ ".join(x + ".mT" * flag for x, flag in zip(view.inputs, flags, strict=True))


@emits("_arange")
def arange(view: NodeView) -> str | None:
    """`torch.arange`, over whole numbers that the dtype holds exactly."""
    p = view.p
    bounds = (0, p.start, p.step) if p.stop is None else (p.start, p.stop, p.step)
    exact = p.dtype in (torch.float32, torch.float64, torch.int32, torch.int64)
    if p.infer_range or p.repeat != 1 or not exact or any(n % 1 or abs(n) > 2**23 for n in bounds):
        return None
    start, stop, step = (str(int(n)) for n in bounds)
    given = [start, stop, step] if step != "1" else [start, stop] if start != "0" else [stop]
    dtype = p.dtype if _only_counts(view) else view.attributes.dtype(p.dtype)
    device = f"device={view.attributes.template()}.device"
    return text.call("torch.arange", *given, f"dtype={dtype}", device)


def _only_counts(view: NodeView) -> bool:
    """Whether the node's values end up as indices and lengths alone.

    Those must not follow `model.bfloat16()`, which holds whole numbers only up to 256.
    """
    waiting, seen = [view.node], {view.node}
    for node in waiting:
        if not view.info.readers.get(node):
            return False
        for reader in view.info.readers[node]:
            name = roles.op_name(reader)
            slots = {slot for slot, entry in roles.slots(reader) if entry.node is node}
            to_integers = name == "Cast" and not reader.call.params.dtype.is_floating_point
            if to_integers or all(roles.takes_integers(reader, slot) for slot in slots):
                continue
            if not _KEEPS_POSITIONS.fullmatch(name):
                return False
            waiting += [reader] * (reader not in seen)
            seen.add(reader)
    return True


@emits("_contrib_arange_like")
def arange_like(view: NodeView) -> str | None:
    """`torch.arange`, along one axis."""
    p, exact = view.p, view.dtype() in (torch.float32, torch.float64)
    if p.axis is None or (p.start, p.step, p.repeat) != (0, 1, 1) or not exact:
        return None
    steps = f"{view.x}.shape[{p.axis}]", f"device={view.x}.device"
    if _only_counts(view):
        return text.call("torch.arange", *steps, dtype=view.dtype())
    return f"{text.call('torch.arange', *steps)}.to({view.x}.dtype)"


@emits("where")
def where(view: NodeView) -> str | None:
    """`torch.where`, with a condition for each element."""
    condition, first, second = view.inputs
    if view.rank(0) != view.rank(1) or view.rank() < 0:
        return None
    return f"torch.where({condition}.bool(), {first}, {second})"


@emits("take")
def take(view: NodeView) -> str | None:
    """Indexing along one axis, by positions that are clipped or wrapped around."""
    p, (data, indices) = view.p, view.inputs
    if p.mode == "raise" or view.rank(1) < 1 or (view.rank(1) > 1 and p.axis != 0):
        return None
    size = f"{data}.shape[{p.axis}]"
    positions = f"{indices}.long()" + (
        f" % {size}" if p.mode == "wrap" else f".clamp(0, {size} - 1)"
    )
    return f"{data}.index_select({p.axis}, {positions})" if p.axis else f"{data}[{positions}]"


@emits("UpSampling")
def upsampling(view: NodeView) -> str | None:
    """Nearest-neighbour upsampling of one input."""
    if view.p.sample_type != "nearest" or len(view.inputs) != 1 or not view.is_float():
        return None
    # Other scales have no exact reciprocal, which `interpolate` would multiply by.
    if view.p.scale & (view.p.scale - 1):
        return None
    return f"F.interpolate({view.x}, scale_factor={view.p.scale})"


@emits("_contrib_BilinearResize2D")
def bilinear_resize(view: NodeView) -> str | None:
    """`F.interpolate` to a given size, to that of another input, or by a power of two."""
    p = view.p
    if not p.align_corners or p.mode not in ("size", "like"):
        return None
    if p.mode == "like":
        size = f"{view.like}.shape[2:]"
    elif p.scale_height is None and p.scale_width is None:
        size = f"({p.height}, {p.width})"
    elif p.scale_height == p.scale_width and math.frexp(p.scale_height)[0] == 0.5:
        size = f"scale_factor={text.number(p.scale_height)}"
    else:
        return None
    return text.call("F.interpolate", view.x, size, mode="bilinear", align_corners=True)


@emits("_contrib_AdaptiveAvgPooling2D")
def adaptive_pooling(view: NodeView) -> str:
    """`F.adaptive_avg_pool2d`."""
    size = view.p.output_size or (1,)
    return f"F.adaptive_avg_pool2d({view.x}, {size[0] if size[0] == size[-1] else size})"
