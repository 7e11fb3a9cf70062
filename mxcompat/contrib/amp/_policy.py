"""Deciding the precision of a call."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch

from ..._core import dtypes
from ..._core.errors import MXValueError
from ..._ops.framework.call import Call
from ..._ops.framework.cells import TypeCell
from ..._ops.framework.registry import Operator, find
from .lists import symbol_bf16, symbol_fp16

#: An operator, one of its parameters, and the values of it that call for float32.
Condition = tuple[str, str, Sequence[str]]


class AmpUsageError(MXValueError, AssertionError):
    """Mixed precision was set up wrongly. MXNet asserted these, so scripts catch that."""


def low_dtype(target_dtype: Any) -> torch.dtype:
    """The 16-bit format that `target_dtype` names."""
    dtype = dtypes.to_torch(target_dtype)
    if dtype not in (torch.float16, torch.bfloat16):
        raise AmpUsageError(f"target_dtype must be float16 or bfloat16, not {target_dtype!r}")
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
        raise AmpUsageError(f"operators are given as a list of names, not as {names!r}")
    try:
        return {find(name) for name in (default if names is None else names)}
    except RuntimeError as error:
        raise AmpUsageError(f"mixed precision: {error}") from None


def probe(call: Call, count: int, first: torch.dtype) -> tuple[list[TypeCell], list[TypeCell]]:
    """What the dtype rule says of `count` inputs and of the outputs, given the first input's."""
    inputs = [TypeCell(first), *(TypeCell() for _ in range(count - 1))]
    outputs = [TypeCell() for _ in call.output_names]
    if not call.op.signature.subgraphs:
        call.apply(call.op.dtype, inputs, outputs)
    return inputs, outputs


class Policy:
    """The operators that run in 16 bits, in float32, and in the widest dtype of their inputs."""

    def __init__(
        self,
        target_dtype: Any,
        low: Iterable[str] | None,
        full: Iterable[str] | None,
        conditional: Iterable[Condition] | None,
    ) -> None:
        self.dtype, defaults = low_dtype(target_dtype), lists_for(target_dtype)
        self.low, self.full = _operators(low, defaults.low), _operators(full, defaults.full)
        self.widest = _operators(None, defaults.widest)
        self.losses = _operators(None, defaults.losses)
        self.conditions: dict[Operator, list[tuple[str, Sequence[str]]]] = {}
        for name, key, values in defaults.conditional if conditional is None else conditional:
            (op,) = _operators([name], [])
            self.conditions.setdefault(op, []).append((key, values))

    def check_disjoint(self) -> None:
        """Raise if an operator is asked to run in two precisions."""
        twice = self.low & self.full | (self.low | self.full) & self.conditions.keys()
        if twice:
            names = ", ".join(sorted(op.name for op in twice))
            raise AmpUsageError(f"an operator can be in only one list, but these are not: {names}")

    @property
    def operators(self) -> set[Operator]:
        """All those whose inputs may need a cast."""
        return {*self.low, *self.full, *self.widest, *self.conditions, *self.losses}

    def dtype_for(self, call: Call) -> torch.dtype | None:
        """The precision that `call` runs in, or None if that depends on its inputs."""
        conditions = self.conditions.get(call.op, ())
        if call.op in self.full or any(call.attrs.get(key) in values for key, values in conditions):
            return torch.float32
        return self.dtype if call.op in self.low else None

    def positions(self, call: Call, count: int, dtype: torch.dtype) -> list[int]:
        """The inputs to cast. Not among them: states, and those that have a dtype of their own."""
        chosen = [i for i in range(count) if i not in call.mutated]
        if dtype is torch.float32:
            return chosen
        cells = probe(call, count, dtype)[0]
        return [i for i in chosen if not cells[i].complete or cells[i].dtype is dtype]
