"""What optimizers ask of many arrays at once: their sizes, their finiteness, and a reset."""

from __future__ import annotations

from typing import Annotated, Any

import torch
from torch import Tensor

from ..framework.params import Declared
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from .common import check_floating


def _array_names(p: Params) -> list[str]:
    if p.num_arrays < 1:
        raise ValueError(f"num_arrays must be at least 1, not {p.num_arrays}")
    return [f"array_{index}" for index in range(p.num_arrays)]


def _float32_result(inputs: Types, outputs: Types, p: Params) -> None:
    check_floating(inputs)
    outputs[0].unify(torch.float32)


def _one_number(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify((1,))


def _number_for_each(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify((len(inputs),))


def _unconstrained(inputs: object, outputs: object, p: Params) -> None:
    """Any arrays will do."""


def sum_of_squares(data: Tensor) -> Tensor:
    """The sum of the squares of all elements, in float32."""
    return data.detach().float().square().sum()


@operator("multi_sum_sq", inputs=_array_names, shape=_number_for_each, dtype=_float32_result)
def multi_sum_sq(*data: Tensor, num_arrays: int) -> Tensor:
    """The sum of the squares of each array."""
    return torch.stack([sum_of_squares(array) for array in data])


_FINITENESS: dict[str, Any] = {
    "shape": _one_number,
    "dtype": _float32_result,
    "merge_with_output": lambda p, result, out: result if p.init_output else result * out,
}


@operator("multi_all_finite", inputs=_array_names, **_FINITENESS)
def multi_all_finite(*data: Tensor, num_arrays: int = 1, init_output: bool = True) -> Tensor:
    """1 if no array holds an infinity or a NaN. Without `init_output`, a 0 in `out` is kept."""
    extremes = [x for array in data if array.numel() for x in array.detach().aminmax()]
    checks = [x.float() for x in extremes] or [data[0].new_zeros(())]
    return torch.stack(checks).isfinite().all().float().reshape(1)


@operator("all_finite", **_FINITENESS)
def all_finite(data: Annotated[Tensor, Declared("NDArray")], *, init_output: bool = True) -> Tensor:
    """`multi_all_finite` for one array."""
    return multi_all_finite(data)


@operator(
    "reset_arrays",
    inputs=_array_names,
    mutates=_array_names,
    outputs=0,
    shape=_unconstrained,
    dtype=_unconstrained,
)
def reset_arrays(*data: Tensor, num_arrays: int) -> list[Tensor]:
    """Fill each array with zeros."""
    for array in data:
        array.zero_()
    return []
