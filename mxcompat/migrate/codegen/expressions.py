"""Emitters for arithmetic and other operators that PyTorch spells in one expression."""

from __future__ import annotations

import math

import torch

from ..._ops.tensor.conversion import MIXED_DTYPES
from ..._ops.tensor.reduction import reduced_axes
from ..._ops.tensor.scalars import bounded
from ..roles import SOFTMAX_OF_INSTANCES
from . import text
from .site import Site, emits

_ACTIVATIONS = {
    "relu": "F.relu",
    "sigmoid": "torch.sigmoid",
    "tanh": "torch.tanh",
    "softrelu": "F.softplus",
    "softsign": "F.softsign",
    "selu": "F.selu",
    "gelu": "F.gelu",
}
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
def activation(site: Site) -> str | None:
    """The activation functions that have no weights."""
    kind = site.p.act_type
    if kind in ("leaky", "elu") and site.is_float():
        function = "F.elu" if kind == "elu" else "F.leaky_relu"
        return f"{function}({site.x}, {text.literal(text.tidy(site.p.slope))})"
    usable = kind in _ACTIVATIONS and (site.is_float() or site.dtype() is None)
    return f"{_ACTIVATIONS[kind]}({site.x})" if usable else None


@emits(*_ARITHMETIC)
def scalar_arithmetic(site: Site) -> str | None:
    """Floats and a number."""
    if not site.holds(site.p.scalar):
        return None
    number, helper = text.number(site.p.scalar), site.library.name_of(bounded)
    return _ARITHMETIC[site.op].format(x=site.x, n=number, bounded=helper)


@emits("softmax", "log_softmax")
def softmax(site: Site) -> str | None:
    """Softmax with none of its options."""
    p = site.p
    if p.use_length or p.dtype is not None or p.temperature not in (None, 1):
        return None
    return f"F.{site.op}({site.x}, dim={p.axis})"


@emits("SoftmaxActivation")
def softmax_activation(site: Site) -> str:
    """Softmax over the channels, or over the last axis."""
    return f"F.softmax({site.x}, dim={1 if site.p.mode == 'channel' else -1})"


@emits(SOFTMAX_OF_INSTANCES.name)
def softmax_of_rows(site: Site) -> str | None:
    """What is left of `SoftmaxOutput` on a matrix."""
    return f"F.softmax({site.x}, dim=1)" if site.rank() == 2 else None


@emits("Cast", "amp_cast")
def cast(site: Site) -> str | None:
    """A cast to a float dtype."""
    if not site.p.dtype.is_floating_point or (
        site.op == "amp_cast" and site.dtype() not in MIXED_DTYPES
    ):
        return None
    return f"{site.x}.to({site.module.dtype(site.p.dtype)})"


@emits("add_n")
def add_n(site: Site) -> str | None:
    """A short sum."""
    return " + ".join(site.inputs) if len(site.inputs) <= 8 else None


@emits("broadcast_div", "elemwise_div")
def divide(site: Site) -> str | None:
    """Division of floats."""
    return " / ".join(site.inputs) if site.is_float() else None


@emits("sum", "mean")
def reduction(site: Site) -> str | None:
    """Sums and means of floats."""
    p, rank = site.p, site.rank()
    if rank < 0 or not site.is_float():
        return None
    axes = reduced_axes(rank, p.axis, p.exclude)
    if not axes:
        return None
    if len(axes) == rank and not p.keepdims:
        return f"{site.x}.{site.op}().reshape(1)"
    options = {"keepdim": True} if p.keepdims else {}
    return text.call(f"{site.x}.{site.op}", dim=axes[0] if len(axes) == 1 else axes, **options)


@emits("clip")
def clip(site: Site) -> str | None:
    """Floats between two bounds."""
    bounds = [text.tidy(site.p.a_min), text.tidy(site.p.a_max)]
    if not site.holds(*bounds) or bounds[0] > bounds[1]:
        return None
    return f"{site.library.name_of(bounded)}({site.x}, {', '.join(map(text.number, bounds))})"


@emits("dot", "batch_dot")
def matmul(site: Site) -> str | None:
    """`@` between matrices, or batches of them."""
    ranks = {site.rank(0), site.rank(1)}
    if not site.is_float() or not (ranks == {2} if site.op == "dot" else min(ranks) >= 3):
        return None
    flags = site.p.transpose_a, site.p.transpose_b
    return " @ ".join(x + ".mT" * flag for x, flag in zip(site.inputs, flags, strict=True))


@emits("_arange")
def arange(site: Site) -> str | None:
    """`torch.arange`, over whole numbers that the dtype holds exactly."""
    p = site.p
    bounds = (0, p.start, p.step) if p.stop is None else (p.start, p.stop, p.step)
    exact = p.dtype in (torch.float32, torch.float64, torch.int32, torch.int64)
    if p.infer_range or p.repeat != 1 or not exact or any(n % 1 or abs(n) > 2**23 for n in bounds):
        return None
    start, stop, step = (str(int(n)) for n in bounds)
    given = [start, stop, step] if step != "1" else [start, stop] if start != "0" else [stop]
    place = f"dtype={site.module.dtype(p.dtype)}", f"device={site.module.anchor()}.device"
    return text.call("torch.arange", *given, *place)


@emits("where")
def where(site: Site) -> str | None:
    """`torch.where`, with a condition for each element."""
    condition, first, second = site.inputs
    if site.rank(0) != site.rank(1) or site.rank() < 0:
        return None
    return f"torch.where({condition}.bool(), {first}, {second})"


@emits("take")
def take(site: Site) -> str | None:
    """Indexing along one axis, by positions that are clipped or wrapped around."""
    p, (data, indices) = site.p, site.inputs
    if p.mode == "raise" or site.rank(1) < 1 or (site.rank(1) > 1 and p.axis != 0):
        return None
    size = f"{data}.shape[{p.axis}]"
    positions = f"{indices}.long()" + (
        f" % {size}" if p.mode == "wrap" else f".clamp(0, {size} - 1)"
    )
    return f"{data}.index_select({p.axis}, {positions})" if p.axis else f"{data}[{positions}]"


@emits("UpSampling")
def upsampling(site: Site) -> str | None:
    """Nearest-neighbour upsampling of one input."""
    if site.p.sample_type != "nearest" or len(site.inputs) != 1 or not site.is_float():
        return None
    # Other scales have no exact reciprocal, which `interpolate` would multiply by.
    if site.p.scale & (site.p.scale - 1):
        return None
    return f"F.interpolate({site.x}, scale_factor={site.p.scale})"


@emits("_contrib_BilinearResize2D")
def bilinear_resize(site: Site) -> str | None:
    """`F.interpolate` to a given size, to that of another input, or by a power of two."""
    p = site.p
    if not p.align_corners or p.mode not in ("size", "like"):
        return None
    if p.mode == "like":
        size = f"{site.like}.shape[2:]"
    elif p.scale_height is None and p.scale_width is None:
        size = f"({p.height}, {p.width})"
    elif p.scale_height == p.scale_width and math.frexp(p.scale_height)[0] == 0.5:
        size = f"scale_factor={text.number(p.scale_height)}"
    else:
        return None
    return text.call("F.interpolate", site.x, size, mode="bilinear", align_corners=True)


@emits("_contrib_AdaptiveAvgPooling2D")
def adaptive_pooling(site: Site) -> str:
    """`F.adaptive_avg_pool2d`."""
    size = site.p.output_size or (1,)
    return f"F.adaptive_avg_pool2d({site.x}, {size[0] if size[0] == size[-1] else size})"
