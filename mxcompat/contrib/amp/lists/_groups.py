"""The lists of names that follow from the AMP class which each operator declares."""

from __future__ import annotations

from ...._ops.framework.registry import OPERATORS, Operator
from ...._ops.framework.traits import AmpClass


def _class_of(op: Operator, bfloat16: bool) -> AmpClass | None:
    if op.amp_float32_if:  # It is in the list of conditions alone.
        return None
    if not bfloat16:
        return op.amp
    return op.amp_bfloat16 or (op.amp if op.amp in ("widest", "loss") else "float32")


def names(*classes: AmpClass, bfloat16: bool = False) -> list[str]:
    """Every name, aliases included, of the operators in `classes`. `mx.np` has no AMP."""
    listed = (name for name in sorted(OPERATORS) if not name.startswith(("_np", "_backward")))
    return [name for name in listed if _class_of(OPERATORS[name], bfloat16) in classes]


def conditions() -> list[tuple[str, str, list[str]]]:
    """Each operator with a parameter, and the values of it that call for float32."""
    return [
        (name, op.amp_float32_if[0], list(op.amp_float32_if[1]))
        for name, op in sorted(OPERATORS.items())
        if op.amp_float32_if and name == op.name
    ]
