"""Emitters for the operators that reshape, slice, join and pad."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._ops.tensor.expanding import with_sizes
from ..._ops.tensor.reshaping import reshape_codes, resolve_shape, splice_shape
from ..roles import op_name
from . import text
from .method import MOST_UNPACKED
from .node_view import NodeView, emits


@emits("Concat")
def concat(view: NodeView) -> str:
    """`torch.cat`."""
    return f"torch.cat([{', '.join(view.inputs)}], dim={view.p.dim})"


@emits("stack")
def stack(view: NodeView) -> str:
    """`torch.stack`."""
    return f"torch.stack([{', '.join(view.inputs)}], dim={view.p.axis})"


class _Size(str):
    """The source text of a size, which `resolve_shape` can do its arithmetic on."""

    __slots__ = ()

    def __mul__(self, other: object) -> _Size:
        return _Size(f"{self} * {other}")

    def __floordiv__(self, other: object) -> _Size:
        return _Size(f"{self} // {other}")


def _sizes(view: NodeView, index: int = 0, rank: int = 0) -> tuple[Any, ...]:
    """The sizes of the first input or the second, which has `rank` axes if that is not known."""
    count = rank if view.rank(index) < 0 else view.rank(index)
    return tuple(_Size(f"{view.like if index else view.x}.shape[{axis}]") for axis in range(count))


def _shared(first: Sequence[Any], second: Sequence[Any]) -> int:
    """How many items two sequences begin with alike, short of the last of either."""
    most = min(len(first), len(second)) - 1
    return next((i for i in range(most) if first[i] != second[i]), max(most, 0))


def _reshaped(view: NodeView, new: tuple[Any, ...]) -> str:
    """The first input with the sizes `new`: by `flatten` or `unflatten` if that is all it takes."""
    old = _sizes(view)
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    source, target = old[start : len(old) - kept], new[start : len(new) - kept]
    if len(source) > 1 and len(target) == 1 and (target[0] == -1 or "*" in str(target[0])):
        return f"{view.x}.flatten({start}{f', {len(old) - kept - 1}' * bool(kept)})"
    if len(source) == 1 and len(target) > 1 and source[0] not in target:
        sizes = ["-1" if "//" in str(size) and -1 not in target else str(size) for size in target]
        if sizes.count("-1") < 2:
            return f"{view.x}.unflatten({start}, ({', '.join(sizes)}))"
    fixed = all(isinstance(size, int) for size in new)
    data = view.origin(0, ("Reshape", "Flatten")) if fixed else view.x
    return f"{data}.reshape({', '.join(map(str, new))})"


@emits("Reshape")
def reshape(view: NodeView) -> str | None:
    """`reshape`, with MXNet's codes spelled out as sizes."""
    p = view.p
    codes = reshape_codes(p.shape, p.target_shape, p.keep_highest)
    if not codes or (view.rank() < 0 and (min(codes) < -1 or (p.reverse and 0 in codes))):
        return None
    return _reshaped(view, resolve_shape(codes, _sizes(view, 0, len(codes)), p.reverse))


@emits("Flatten")
def flatten(view: NodeView) -> str | None:
    """`flatten`."""
    return f"{view.x}.flatten(1)" if view.rank() > 1 else None


@emits("transpose")
def transpose(view: NodeView) -> str | None:
    """`permute`."""
    axes = view.p.axes or range(view.rank() - 1, -1, -1)
    return f"{view.x}.permute({', '.join(map(str, axes))})" if axes else None


@emits("squeeze")
def squeeze(view: NodeView) -> str | None:
    """`squeeze` of given axes, where some remain."""
    axes = view.p.axis
    if not axes or view.rank() <= len(axes):
        return None
    return f"{view.x}.squeeze({axes[0] if len(axes) == 1 else axes})"


def _span(begin: int | None, end: int | None, step: int | None = None) -> str:
    return f"{begin or ''}:{'' if end is None else end}" + (f":{step}" if (step or 1) != 1 else "")


@emits("slice_axis")
def slice_axis(view: NodeView) -> str:
    """A slice along one axis."""
    p = view.p
    span = [_span(p.begin, p.end)]
    axis = p.axis - view.rank() if p.axis > 1 and p.axis == view.rank() - 1 else p.axis
    items = [":"] * axis + span if axis >= 0 else ["...", *span] + [":"] * (-axis - 1)
    return f"{view.x}[{', '.join(items)}]"


@emits("slice")
def slice_(view: NodeView) -> str | None:
    """Slices with positive steps."""
    p = view.p
    steps = (*p.step, *[None] * (len(p.begin) - len(p.step)))
    if not p.begin or any(step is not None and step <= 0 for step in steps):
        return None
    return f"{view.x}[{', '.join(map(_span, p.begin, p.end, steps))}]"


def _lstm_gates(view: NodeView) -> str:
    """The letters of the gates, if the node's four parts are activated as an LSTM's are."""
    activations = {
        reader.inputs[0].output: getattr(reader.call.params, "act_type", op_name(reader))
        for reader in view.info.readers.get(view.node, ())
    }
    found = tuple(activations.get(part) for part in range(view.p.num_outputs))
    return "ifgo" if found == ("sigmoid", "sigmoid", "tanh", "sigmoid") else ""


@emits("SliceChannel")
def split(view: NodeView) -> str | None:
    """`chunk`, or `unbind` where the axis goes."""
    p = view.p
    if not p.squeeze_axis:
        chunks = f"{view.x}.chunk({p.num_outputs}, dim={p.axis})"
        if gates := _lstm_gates(view):
            view.method.unpack(view.node, chunks, "{}, {}, {}, {}", gates)
        return view.x if p.num_outputs == 1 else chunks
    if view.rank() < 2:
        return None
    if 1 < p.num_outputs <= MOST_UNPACKED:
        return f"{view.x}.unbind({p.axis})"
    # Nothing else would notice a longer axis, and its further parts would be dropped in silence.
    checked = f"{view.x}.unflatten({p.axis}, ({p.num_outputs},))"
    return f"{checked}.{'squeeze' if p.num_outputs == 1 else 'unbind'}({p.axis})"


@emits("slice_like")
def slice_like(view: NodeView) -> str | None:
    """Slices that end at the sizes of another tensor."""
    rank, like = view.rank(), view.like
    if rank < 1:
        return None
    axes = {axis % rank for axis in view.p.axes or range(rank)}
    spans = (f":{like}.shape[{i}]" if i in axes else ":" for i in range(max(axes) + 1))
    return f"{view.x}[{', '.join(spans)}]"


@emits("reshape_like")
def reshape_like(view: NodeView) -> str | None:
    """`reshape_as`, or `reshape` to some of the sizes of another tensor."""
    p = view.p
    replaced, inserted = slice(p.lhs_begin, p.lhs_end), slice(p.rhs_begin, p.rhs_end)
    if replaced == inserted == slice(None):
        return f"{view.x}.reshape_as({view.like})"
    if min(view.rank(0), view.rank(1)) < 1:
        return None
    return _reshaped(view, splice_shape(_sizes(view, 0), _sizes(view, 1), replaced, inserted))


@emits("broadcast_to", "broadcast_axis", "broadcast_like")
def broadcast(view: NodeView) -> str | None:
    """`expand`, and `expand_as`."""
    p, kept = view.p, (-1,) * view.rank()
    if view.op == "broadcast_like" and None in (p.lhs_axes, p.rhs_axes):
        return f"{view.x}.expand_as({view.like})"
    if not kept:
        return None
    if view.op == "broadcast_to":
        sizes = tuple(size or -1 for size in p.shape)
    elif view.op == "broadcast_axis":
        sizes = with_sizes(kept, p.axis, p.size)
    else:
        taken = tuple(f"{view.like}.shape[{axis}]" for axis in p.rhs_axes)
        sizes = with_sizes(kept, p.lhs_axes, taken)
    return f"{view.x}.expand({', '.join(map(str, sizes))})"


@emits("Pad")
def pad(view: NodeView) -> str | None:
    """`F.pad`, which counts axes from the last."""
    p = view.p
    if not view.holds(p.constant_value):
        return None
    pairs = [p.pad_width[i : i + 2] for i in range(4, len(p.pad_width), 2)]
    widths = text.literal([width for pair in reversed(pairs) for width in pair])
    if p.mode != "constant":
        return text.call("F.pad", view.x, widths, mode="replicate" if p.mode == "edge" else p.mode)
    options = {"value": p.constant_value} if p.constant_value else {}
    return text.call("F.pad", view.x, widths, **options)
