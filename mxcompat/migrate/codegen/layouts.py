"""Emitters for the operators that reshape, slice, join and pad."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._ops.tensor.expanding import with_sizes
from ..._ops.tensor.reshaping import reshape_codes, resolve_shape, splice_shape
from . import text
from .body import MOST_UNPACKED
from .site import Site, emits


@emits("Concat")
def concat(site: Site) -> str:
    """`torch.cat`."""
    return f"torch.cat([{', '.join(site.inputs)}], dim={site.p.dim})"


@emits("stack")
def stack(site: Site) -> str:
    """`torch.stack`."""
    return f"torch.stack([{', '.join(site.inputs)}], dim={site.p.axis})"


class _Size(str):
    """The source text of a size, which `resolve_shape` can do its arithmetic on."""

    __slots__ = ()

    def __mul__(self, other: object) -> _Size:
        return _Size(f"{self} * {other}")

    def __floordiv__(self, other: object) -> _Size:
        return _Size(f"{self} // {other}")


def _sizes(site: Site, index: int = 0, rank: int = 0) -> tuple[Any, ...]:
    """The sizes of the first input or the second, which has `rank` axes if that is not known."""
    count = rank if site.rank(index) < 0 else site.rank(index)
    return tuple(_Size(f"{site.like if index else site.x}.shape[{axis}]") for axis in range(count))


def _shared(first: Sequence[Any], second: Sequence[Any]) -> int:
    """How many items two sequences begin with alike, short of the last of either."""
    most = min(len(first), len(second)) - 1
    return next((i for i in range(most) if first[i] != second[i]), max(most, 0))


def _reshaped(site: Site, new: tuple[Any, ...]) -> str:
    """The first input with the sizes `new`: by `flatten` or `unflatten` if that is all it takes."""
    old = _sizes(site)
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    source, target = old[start : len(old) - kept], new[start : len(new) - kept]
    if len(source) > 1 and len(target) == 1 and (target[0] == -1 or "*" in str(target[0])):
        return f"{site.x}.flatten({start}{f', {len(old) - kept - 1}' * bool(kept)})"
    if len(source) == 1 and len(target) > 1 and source[0] not in target:
        sizes = ["-1" if "//" in str(size) and -1 not in target else str(size) for size in target]
        if sizes.count("-1") < 2:
            return f"{site.x}.unflatten({start}, ({', '.join(sizes)}))"
    fixed = all(isinstance(size, int) for size in new)
    data = site.origin(0, ("Reshape", "Flatten")) if fixed else site.x
    return f"{data}.reshape({', '.join(map(str, new))})"


@emits("Reshape")
def reshape(site: Site) -> str | None:
    """`reshape`, with MXNet's codes spelled out as sizes."""
    p = site.p
    codes = reshape_codes(p.shape, p.target_shape, p.keep_highest)
    if not codes or (site.rank() < 0 and (min(codes) < -1 or (p.reverse and 0 in codes))):
        return None
    return _reshaped(site, resolve_shape(codes, _sizes(site, 0, len(codes)), p.reverse))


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
    if not p.squeeze_axis:
        return site.x if p.num_outputs == 1 else f"{site.x}.chunk({p.num_outputs}, dim={p.axis})"
    if site.rank() < 2:
        return None
    if 1 < p.num_outputs <= MOST_UNPACKED:
        return f"{site.x}.unbind({p.axis})"
    # Nothing else would notice a longer axis, and its further parts would be dropped in silence.
    checked = f"{site.x}.unflatten({p.axis}, ({p.num_outputs},))"
    return f"{checked}.{'squeeze' if p.num_outputs == 1 else 'unbind'}({p.axis})"


@emits("slice_like")
def slice_like(site: Site) -> str | None:
    """Slices that end at the sizes of another tensor."""
    rank, like = site.rank(), site.like
    if rank < 1:
        return None
    axes = {axis % rank for axis in site.p.axes or range(rank)}
    spans = (f":{like}.shape[{i}]" if i in axes else ":" for i in range(max(axes) + 1))
    return f"{site.x}[{', '.join(spans)}]"


@emits("reshape_like")
def reshape_like(site: Site) -> str | None:
    """`reshape_as`, or `reshape` to some of the sizes of another tensor."""
    p = site.p
    replaced, inserted = slice(p.lhs_begin, p.lhs_end), slice(p.rhs_begin, p.rhs_end)
    if replaced == inserted == slice(None):
        return f"{site.x}.reshape_as({site.like})"
    if min(site.rank(0), site.rank(1)) < 1:
        return None
    return _reshaped(site, splice_shape(_sizes(site, 0), _sizes(site, 1), replaced, inserted))


@emits("broadcast_to", "broadcast_axis", "broadcast_like")
def broadcast(site: Site) -> str | None:
    """`expand`, and `expand_as`."""
    p, kept = site.p, (-1,) * site.rank()
    if site.op == "broadcast_like" and None in (p.lhs_axes, p.rhs_axes):
        return f"{site.x}.expand_as({site.like})"
    if not kept:
        return None
    if site.op == "broadcast_to":
        sizes = tuple(size or -1 for size in p.shape)
    elif site.op == "broadcast_axis":
        sizes = with_sizes(kept, p.axis, p.size)
    else:
        taken = tuple(f"{site.like}.shape[{axis}]" for axis in p.rhs_axes)
        sizes = with_sizes(kept, p.lhs_axes, taken)
    return f"{site.x}.expand({', '.join(map(str, sizes))})"


@emits("Pad")
def pad(site: Site) -> str | None:
    """`F.pad`, which counts axes from the last."""
    p = site.p
    if not site.holds(p.constant_value):
        return None
    pairs = [p.pad_width[i : i + 2] for i in range(4, len(p.pad_width), 2)]
    widths = text.literal([width for pair in reversed(pairs) for width in pair])
    if p.mode != "constant":
        return text.call("F.pad", site.x, widths, mode="replicate" if p.mode == "edge" else p.mode)
    options = {"value": p.constant_value} if p.constant_value else {}
    return text.call("F.pad", site.x, widths, **options)
