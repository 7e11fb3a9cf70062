"""Shape and dtype rules for layers whose arrays are followed by their ranges."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import torch

from ..contrib.quantization import QUANTIZED_STEPS
from ..framework.registry import find
from ..framework.rules import Params, ShapeRule, Shapes, Types, all_alike

#: The outputs of most quantized layers.
RANGED = ("output", "min_output", "max_output")


def ranged_unless_float(p: Params) -> Sequence[str]:
    """The outputs of a layer that has `enable_float_output`."""
    return RANGED[:1] if p.enable_float_output else RANGED


def is_calibrated(p: Params) -> bool:
    """Whether the range of a layer's output is known beforehand."""
    return p.min_calib_range is not None and p.max_calib_range is not None


def weighted_arrays(p: Params) -> int:
    """How many of the data, the weight and the bias a layer takes."""
    return 2 if p.no_bias else 3


def ranged_shape(plain: str = "", arrays: int | Callable[[Params], int] = 1) -> ShapeRule:
    """The first `arrays` inputs and the first output have the shapes of the operator `plain`.

    Without `plain` they are alike. Every other input and output is one end of a range.
    """

    def rule(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        count = arrays(p) if callable(arrays) else arrays
        for cell in (*inputs[count:], *outputs[1:]):
            cell.unify((1,))
        ((plain and find(plain).shape) or all_alike)(inputs[:count], outputs[:1], p)

    return rule


def check_8_bit(cells: Types) -> None:
    """Raise unless each of `cells` is int8 or uint8."""
    for cell in cells:
        if cell.dtype not in QUANTIZED_STEPS:
            raise ValueError(f"it works on int8 and uint8 arrays, not on {cell}")


def unify_float32(*groups: Types) -> None:
    """Every cell of `groups` is float32."""
    for cells in groups:
        for cell in cells:
            cell.unify(torch.float32)


def product_dtype(p: Params, calibrated: torch.dtype = torch.int8) -> torch.dtype:
    """The dtype of a product that may be dequantized or requantized on its way out."""
    if p.enable_float_output:
        return torch.float32
    return calibrated if is_calibrated(p) else torch.int32
