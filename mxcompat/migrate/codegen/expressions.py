"""Emitters for common operators that PyTorch spells in one expression."""

from __future__ import annotations

from ..._ops.tensor.conversion import MIXED_DTYPES
from ..._ops.tensor.reduction import reduced_axes
from ..._ops.tensor.reshaping import reshape_codes, resolve_shape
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
    "_maximum_scalar": "{x}.clamp(min={n})",
    "_minimum_scalar": "{x}.clamp(max={n})",
    "_equal_scalar": "({x} == {n}).to({x}.dtype)",
    "_not_equal_scalar": "({x} != {n}).to({x}.dtype)",
    "_greater_scalar": "({x} > {n}).to({x}.dtype)",
    "_greater_equal_scalar": "({x} >= {n}).to({x}.dtype)",
    "_lesser_scalar": "({x} < {n}).to({x}.dtype)",
    "_lesser_equal_scalar": "({x} <= {n}).to({x}.dtype)",
}


def _number(value: float) -> str:
    whole = abs(value) < 1e15 and value == int(value)
    return f"({int(value) if whole else text.literal(value)})"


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
    if not site.is_float() or abs(site.p.scalar) > 65504:
        return None
    return _ARITHMETIC[site.op].format(x=site.x, n=_number(site.p.scalar))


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


@emits("Concat")
def concat(site: Site) -> str:
    """`torch.cat`."""
    return f"torch.cat([{', '.join(site.inputs)}], dim={site.p.dim})"


@emits("stack")
def stack(site: Site) -> str:
    """`torch.stack`."""
    return f"torch.stack([{', '.join(site.inputs)}], dim={site.p.axis})"


@emits("add_n")
def add_n(site: Site) -> str | None:
    """A short sum."""
    return " + ".join(site.inputs) if len(site.inputs) <= 8 else None


@emits("broadcast_div", "elemwise_div")
def divide(site: Site) -> str | None:
    """Division of floats."""
    return " / ".join(site.inputs) if site.is_float() else None


class _Size(str):
    """The source text of a size, which `resolve_shape` can do its arithmetic on."""

    __slots__ = ()

    def __mul__(self, other: object) -> _Size:
        return _Size(f"{self} * {other}")

    def __floordiv__(self, other: object) -> _Size:
        return _Size(f"{self} // {other}")


@emits("Reshape")
def reshape(site: Site) -> str | None:
    """`reshape`, with MXNet's codes spelled out as sizes."""
    p = site.p
    codes = reshape_codes(p.shape, p.target_shape, p.keep_highest)
    if not codes or (site.rank() < 0 and (min(codes) < -1 or (p.reverse and 0 in codes))):
        return None
    rank = len(codes) if site.rank() < 0 else site.rank()
    sizes = resolve_shape(codes, [_Size(f"{site.x}.shape[{i}]") for i in range(rank)], p.reverse)
    return f"{site.x}.reshape({', '.join(map(str, sizes))})"


@emits("Flatten")
def flatten(site: Site) -> str | None:
    """`flatten`."""
    return f"{site.x}.flatten(1)" if site.rank() > 1 else None


@emits("transpose")
def transpose(site: Site) -> str | None:
    """`permute`."""
    axes = site.p.axes or range(site.rank() - 1, -1, -1)
    return f"{site.x}.permute({', '.join(map(str, axes))})" if axes else None


@emits("squeeze")
def squeeze(site: Site) -> str | None:
    """`squeeze` of given axes, where some remain."""
    axes = site.p.axis
    if not axes or site.rank() <= len(axes):
        return None
    return f"{site.x}.squeeze({axes[0] if len(axes) == 1 else axes})"


def _span(begin: int | None, end: int | None, step: int | None = None) -> str:
    return f"{begin or ''}:{'' if end is None else end}" + (f":{step}" if (step or 1) != 1 else "")


@emits("slice_axis")
def slice_axis(site: Site) -> str:
    """A slice along one axis."""
    p = site.p
    span = [_span(p.begin, p.end)]
    axis = p.axis - site.rank() if p.axis > 1 and p.axis == site.rank() - 1 else p.axis
    items = [":"] * axis + span if axis >= 0 else ["...", *span] + [":"] * (-axis - 1)
    return f"{site.x}[{', '.join(items)}]"


@emits("slice")
def slice_(site: Site) -> str | None:
    """Slices with positive steps."""
    p = site.p
    steps = (*p.step, *[None] * (len(p.begin) - len(p.step)))
    if not p.begin or any(step is not None and step <= 0 for step in steps):
        return None
    return f"{site.x}[{', '.join(map(_span, p.begin, p.end, steps))}]"


@emits("SliceChannel")
def split(site: Site) -> str | None:
    """`chunk`, or `unbind` where the axis goes."""
    p = site.p
    if p.num_outputs == 1 or (p.squeeze_axis and site.rank() < 2):
        return None
    if p.squeeze_axis:
        return f"{site.x}.unbind({p.axis})"
    return f"{site.x}.chunk({p.num_outputs}, dim={p.axis})"


@emits("sum", "mean")
def reduction(site: Site) -> str | None:
    """Sums and means of floats that leave an axis."""
    p, rank = site.p, site.rank()
    if rank < 0 or not site.is_float():
        return None
    axes = reduced_axes(rank, p.axis, p.exclude)
    if not axes or (len(axes) == rank and not p.keepdims):
        return None
    options = {"keepdim": True} if p.keepdims else {}
    return text.call(f"{site.x}.{site.op}", dim=axes[0] if len(axes) == 1 else axes, **options)


@emits("clip")
def clip(site: Site) -> str | None:
    """`clamp` of floats."""
    bounds = [text.tidy(site.p.a_min), text.tidy(site.p.a_max)]
    if not site.is_float() or bounds[0] > bounds[1] or max(map(abs, bounds)) > 65504:
        return None
    return f"{site.x}.clamp({', '.join(map(_number, bounds))})"


@emits("dot", "batch_dot")
def matmul(site: Site) -> str | None:
    """`@` between matrices, or batches of them."""
    ranks = {site.rank(0), site.rank(1)}
    if not site.is_float() or not (ranks == {2} if site.op == "dot" else min(ranks) >= 3):
        return None
    flags = site.p.transpose_a, site.p.transpose_b
    return " @ ".join(x + ".mT" * flag for x, flag in zip(site.inputs, flags, strict=True))


@emits("UpSampling")
def upsampling(site: Site) -> str | None:
    """Nearest-neighbour upsampling of one input."""
    if site.p.sample_type != "nearest" or len(site.inputs) != 1 or not site.is_float():
        return None
    # Other scales have no exact reciprocal, which `interpolate` would multiply by.
    if site.p.scale & (site.p.scale - 1):
        return None
    return f"F.interpolate({site.x}, scale_factor={site.p.scale})"
