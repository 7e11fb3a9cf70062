"""Making a precision policy from lists of operator names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch

from ..._core import dtypes
from ..._core.errors import UsageError
from ..._ops.framework.precision import Policy
from ..._ops.framework.registry import Operator, find
from .lists import symbol_bf16, symbol_fp16

#: An operator, one of its parameters, and the values of it that call for float32.
Condition = tuple[str, str, Sequence[str]]


def low_dtype(target_dtype: Any) -> torch.dtype:
    """The 16-bit format that `target_dtype` names."""
    dtype = dtypes.to_torch(target_dtype)
    if dtype not in (torch.float16, torch.bfloat16):
        raise UsageError(f"target_dtype must be float16 or bfloat16, not {target_dtype!r}")
    return dtype


class Lists(NamedTuple):
    """The current lists of names for one format."""

    low: list[str]
    either: list[str]
    full: list[str]
    conditional: list[Any]
    widest: list[str]
    losses: list[str]


def lists_for(target_dtype: Any) -> Lists:
    """The lists as they are now, with any edits that a script has made."""
    module: Any
    if low_dtype(target_dtype) is torch.float16:
        module, own = symbol_fp16, (symbol_fp16.FP16_FUNCS, symbol_fp16.FP16_FP32_FUNCS)
    else:
        module, own = symbol_bf16, (symbol_bf16.BF16_FUNCS, symbol_bf16.BF16_FP32_FUNCS)
    return Lists(
        *own,
        module.FP32_FUNCS,
        module.CONDITIONAL_FP32_FUNCS,
        module.WIDEST_TYPE_CASTS,
        module.LOSS_OUTPUT_FUNCTIONS,
    )


def _operators(names: Iterable[str] | None, default: list[str]) -> set[Operator]:
    if isinstance(names, str):
        raise UsageError(f"operators are given as a list of names, not as {names!r}")
    try:
        return {find(name) for name in (default if names is None else names)}
    except RuntimeError as error:
        raise UsageError(f"mixed precision: {error}") from None


def make_policy(
    target_dtype: Any,
    low: Iterable[str] | None,
    full: Iterable[str] | None,
    conditional: Iterable[Condition] | None,
) -> Policy:
    """The policy for these lists of names. None stands for the default list."""
    defaults = lists_for(target_dtype)
    conditions: dict[Operator, list[tuple[str, Sequence[str]]]] = {}
    for name, key, values in defaults.conditional if conditional is None else conditional:
        (op,) = _operators([name], [])
        conditions.setdefault(op, []).append((key, values))
    return Policy(
        low_dtype(target_dtype),
        _operators(low, defaults.low),
        _operators(full, defaults.full),
        _operators(None, defaults.widest),
        _operators(None, defaults.losses),
        conditions,
    )


def check_disjoint(policy: Policy) -> None:
    """Raise if an operator is asked to run in two precisions."""
    twice = policy.low & policy.full | (policy.low | policy.full) & policy.conditions.keys()
    if twice:
        names = ", ".join(sorted(op.name for op in twice))
        raise UsageError(f"an operator can be in only one list, but these are not: {names}")
