"""Automatic mixed precision: deciding the dtypes in which a call runs."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

import torch

from ..tensor.conversion import MIXED_DTYPES, common_precision
from .call import Call, prepare
from .cells import TypeCell
from .registry import Operator


def probe(call: Call, count: int, first: torch.dtype) -> tuple[list[TypeCell], list[TypeCell]]:
    """What the dtype rule says of `count` inputs and of the outputs, given the first input's."""
    inputs = [TypeCell(first), *(TypeCell() for _ in range(count - 1))]
    outputs = [TypeCell() for _ in call.output_names]
    if not call.op.signature.subgraphs:
        call.apply(call.op.dtype, inputs, outputs)
    return inputs, outputs


@dataclasses.dataclass
class Policy:
    """The operators that run in 16 bits, in float32, and in the widest dtype of their inputs."""

    dtype: torch.dtype
    low: set[Operator]
    full: set[Operator]
    widest: set[Operator]
    losses: set[Operator]
    #: For an operator, each parameter with the values of it that call for float32.
    conditions: dict[Operator, list[tuple[str, Sequence[str]]]]
    loss_scale: Callable[[], float] = lambda: 1.0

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

    def input_dtypes(
        self, call: Call, found: list[torch.dtype], out: torch.dtype | None
    ) -> list[torch.dtype]:
        """The dtype that each input should have. `out` is that of a given output array."""
        dtype = self.dtype_for(call)
        if out is not None:  # The output array has settled the precision.
            dtype = out if call.op in self.widest else None
        elif dtype is None and call.op in self.widest:
            return common_precision(found, narrow=False)
        if dtype is None or dtype not in MIXED_DTYPES or all(x is dtype for x in found):
            return found
        chosen = self.positions(call, len(found), dtype)
        return [dtype if i in chosen and x in MIXED_DTYPES else x for i, x in enumerate(found)]

    def with_loss_scale(self, call: Call) -> Call:
        """`call`, scaled if it is a loss head, which ignores the scaled gradient from above."""
        if call.op not in self.losses:
            return call
        scale = call.params.grad_scale * self.loss_scale()
        return prepare(call.op, {**call.attrs, "grad_scale": scale})
