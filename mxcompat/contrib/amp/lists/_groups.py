"""The groups of operators that the lists for both 16-bit formats are made of."""

from __future__ import annotations

import fnmatch

from ...._ops.framework.registry import OPERATORS

#: These combine their inputs, which must therefore share a dtype.
COMBINING = """
    elemwise_* _scatter_elemwise_div _mod _maximum _minimum add_n stack where dot batch_dot
    _equal _not_equal _greater _greater_equal _lesser _lesser_equal _logical_and _logical_xor
    _logical_or broadcast_add broadcast_sub broadcast_div broadcast_mod broadcast_m*imum
    broadcast_*equal broadcast_greater broadcast_lesser broadcast_logical_* Correlation
    _contrib_*Proposal _contrib_PSROIPooling _contrib_ROIAlign _contrib_box_iou _contrib_box_nms
    _random_pdf_*
"""
LOSSES = "SoftmaxOutput *RegressionOutput"


def spellings(patterns: str) -> list[str]:
    """Every name, aliases included, of the operators that match the shell-style `patterns`."""
    found = {OPERATORS[name] for x in patterns.split() for name in fnmatch.filter(OPERATORS, x)}
    return [name for name in all_but() if OPERATORS[name] in found]


def all_but(*taken: list[str]) -> list[str]:
    """The operator names that are in none of the lists. `mx.np` has no mixed precision."""
    names = set(OPERATORS).difference(*taken)
    return sorted(name for name in names if not name.startswith(("_np", "_backward")))


def conditions() -> list[tuple[str, str, list[str]]]:
    """The activations that take an exponential, which needs float32."""
    return [("Activation", "act_type", ["softrelu"]), ("LeakyReLU", "act_type", ["elu", "selu"])]
