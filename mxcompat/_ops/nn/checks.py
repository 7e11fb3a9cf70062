"""Pieces of the shape and dtype rules that the layers share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from torch import Tensor

from ..framework.cells import Dims, ShapeCell, Size, known
from ..framework.params import Declared
from ..framework.rules import Params, Types, all_alike

#: An auxiliary state that MXNet does not list among the operator's arguments.
UnlistedState = Annotated[Tensor, Declared(None)]


def floats_alike(inputs: Types, outputs: Types, p: Params) -> None:
    """Every input and output has one floating-point dtype."""
    all_alike(inputs, outputs, p)
    if not inputs[0].dtype.is_floating_point:
        raise ValueError(f"it works on floating-point arrays, not on {inputs[0]}")


def with_bias(p: Params) -> tuple[str, ...]:
    """The inputs of a layer that has a `no_bias` parameter."""
    return ("data", "weight") if p.no_bias else ("data", "weight", "bias")


def dims_of(cell: ShapeCell, least: int, most: int | None = None, name: str = "data") -> Dims:
    """The sizes of an input that must have at least `least` axes and at most `most`."""
    dims = cell.dims
    if len(dims) < least or (most is not None and len(dims) > most):
        wanted = f"at least {least}" if most is None else f"{least} to {most}"
        raise ValueError(f"{name} needs {least if least == most else wanted} axes, not {len(dims)}")
    return dims


def check_range(p: Params, name: str, low: float, high: float = float("inf")) -> None:
    """Raise unless the parameter `name` lies between `low` and `high`, both included."""
    if not low <= getattr(p, name) <= high:
        wanted = f"at least {low}" if high == float("inf") else f"between {low} and {high}"
        raise ValueError(f"{name} must be {wanted}, not {getattr(p, name)}")


def per_axis(p: Params, name: str, rank: int, default: int) -> Sequence[int]:
    """A parameter that holds one number for each spatial axis. `default` is also its least."""
    values = getattr(p, name) or (default,) * rank
    if len(values) != rank or min(values) < default:
        raise ValueError(f"{name} must hold {rank} number(s) of at least {default}, not {values}")
    return values


def kernel_rank(p: Params) -> int:
    """The number of axes that `p.kernel` slides along."""
    if not 1 <= len(p.kernel) <= 3 or min(p.kernel) < 1:
        raise ValueError(f"kernel must hold one to three positive sizes, not {p.kernel}")
    return len(p.kernel)


def check_fits(extent: int, size: Size, pad: int) -> None:
    """Raise if a window of `extent` is wider than an axis with its padding."""
    if known(size) and extent > size + 2 * pad:
        raise ValueError(f"the kernel spans {extent}, more than size {size} with pad {pad}")


def split_layout(dims: Dims, layout: str | None) -> tuple[Size, Size, Dims]:
    """The batch size, the channels and the spatial sizes."""
    if layout is not None and len(layout) != len(dims):
        raise ValueError(f"layout {layout} does not describe {len(dims)} axes")
    if layout is not None and layout.endswith("C"):
        return dims[0], dims[-1], dims[1:-1]
    return dims[0], dims[1], dims[2:]


def join_layout(first: Size, channels: Size, spatial: Sequence[Size], layout: str | None) -> Dims:
    """The inverse of `split_layout`."""
    if layout is not None and layout.endswith("C"):
        return (first, *spatial, channels)
    return (first, channels, *spatial)
