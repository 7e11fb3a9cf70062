"""How an update operator is declared, and the arithmetic that many of them share.

An update is written as a step that changes its weights and states in place.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..framework.params import float32
from ..framework.registry import F, operator
from ..framework.rules import Params, Shapes, Types, all_alike
from ..framework.traits import Kernel, Update
from ..sparse import traits as sparse


def _single(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_single, value))
    return float32(value) if type(value) is float else value


def _as_c_floats(params: dict[str, Any]) -> dict[str, Any]:
    """MXNet's parameters are C floats, which shows in the fifth digit of `1 - beta2`."""
    return {key: _single(value) for key, value in params.items()}


def check_floating(cells: Types) -> None:
    """Raise unless each of `cells` that is known has a floating-point dtype."""
    if any(cell.complete and not cell.dtype.is_floating_point for cell in cells):
        raise ValueError("the arrays must have a floating-point dtype")


def one_float_type(inputs: Types, outputs: Types, p: Params) -> None:
    """The dtype rule of an update that works in the weight's own precision."""
    all_alike(inputs, outputs, p)
    check_floating(inputs)


def mixed_precision(inputs: Types, outputs: Types, p: Params) -> None:
    """The dtype rule of an update whose states and master weight are float32."""
    one_float_type(inputs[:2], outputs, p)
    for cell in inputs[2:]:
        cell.unify(torch.float32)


def update(
    *names: str, lazy_for: tuple[str, ...] = (), on_copies: Kernel | None = None, **rules: Any
) -> Callable[[F], F]:
    """Register the step of one weight, which is its first input. See `Update` for the options."""
    rules = {"shape": all_alike, "dtype": one_float_type, **rules}
    if lazy_for:
        rules["sparse"] = sparse.LAZY_UPDATE
    trait = Update(lambda count: slice(1), lazy_for, on_copies)
    return operator(*names, update=trait, resolve=_as_c_floats, **rules)


def multi_update(
    name: str, group: str, count: str = "num_weights", lists: str = "", tail: str = ""
) -> Callable[[F], F]:
    """Register the step of many weights.

    The inputs are the arrays named in `group` for each weight, and then those in `tail`. The
    parameter `count` says how many weights there are; those in `lists` hold a value for each.
    """
    members, last = group.split(), tail.split()
    width = len(members)

    def total(p: Params) -> int:
        if (weights := getattr(p, count)) < 1:
            raise ValueError(f"{count} must be at least 1, not {weights}")
        for key in lists.split():
            if len(values := getattr(p, key)) != weights:
                raise ValueError(f"{key} has {len(values)} value(s), but {count} is {weights}")
        return weights

    def numbered(kinds: Sequence[str], p: Params) -> list[str]:
        return [f"{kind}_{index}" for index in range(total(p)) for kind in kinds]

    def each(rule: Callable[..., None], inputs: Sequence[Any], outputs: Any, p: Params) -> None:
        for cells, output in zip(groups(inputs, width, len(outputs)), outputs, strict=True):
            rule(cells, [output], p)

    def shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        each(all_alike, inputs, outputs, p)
        for key, cell in zip(last, inputs[width * len(outputs) :], strict=True):
            cell.unify((1 if key == "rescale_grad" else len(outputs),))

    def dtype(inputs: Types, outputs: Types, p: Params) -> None:
        each(mixed_precision if "weight32" in members else one_float_type, inputs, outputs, p)

    rules = {
        "inputs": lambda p: [*numbered(members, p), *last],
        "mutates": lambda p: frozenset(numbered(members[2:], p)),
        "outputs": total,
        "shape": shape,
        "dtype": dtype,
    }
    trait = Update(lambda inputs: slice(0, inputs - len(last), width))
    return operator(name, update=trait, resolve=_as_c_floats, **rules)


def groups(data: Sequence[Any], width: int, count: int) -> list[Sequence[Any]]:
    """The first `count` runs of `width` items."""
    return [data[start : start + width] for start in range(0, width * count, width)]


def mixed_groups(data: Sequence[Tensor], width: int, count: int) -> list[Sequence[Tensor]]:
    """`groups` that end in a master weight. MXNet passes over that of a float32 weight."""
    return [x[:-1] if x[0].dtype is torch.float32 else x for x in groups(data, width, count)]


def prepared_gradient(
    grad: Tensor, rescale: float, clip: float, weight: Tensor, wd: float = 0.0
) -> Tensor:
    """`clip(rescale * grad + wd * weight)` in the weight's dtype. It may be `grad` itself."""
    if grad.dtype != weight.dtype:
        grad = grad.to(weight.dtype)
    if rescale == 1 and not wd:
        return grad.clamp(-clip, clip) if clip >= 0 else grad
    if rescale == 1:
        grad = torch.add(grad, weight, alpha=wd)
    else:
        grad = (grad * rescale).add_(weight, alpha=wd) if wd else grad * rescale
    return grad.clamp_(-clip, clip) if clip >= 0 else grad


def average_in(average: Tensor, values: Tensor, decay: float) -> Tensor:
    """Move a running average of `values` on by one step."""
    return average.mul_(decay).add_(values, alpha=1 - decay)


def average_in_squares(average: Tensor, values: Tensor, decay: float) -> Tensor:
    """Move a running average of the squares of `values` on by one step."""
    return average.mul_(decay).addcmul_(values, values, value=1 - decay)
