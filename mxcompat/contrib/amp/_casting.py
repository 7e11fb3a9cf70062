"""Casting the inputs of operators as they are called, on arrays and on symbols."""

from __future__ import annotations

import functools
import logging
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..._array.invoke import OVERRIDES, as_list, invoke_dense, run
from ..._core.dtypes import to_torch
from ..._core.state import state
from ..._graph import compose
from ..._graph.nodes import Node
from ..._ops.framework.call import Call, prepare
from ..._ops.tensor.conversion import MIXED_DTYPES, common_precision
from ...name import NameManager
from ._graphs import cast, cast_together
from ._policy import Policy
from .loss_scaler import LossScaler


def _dispatch(call: Call, inputs: Sequence[Any], out: Any) -> Any:
    for array in inputs if out is None else (*inputs, *as_list(out)):
        if array._is_sparse:
            return array._invoke(call, inputs, out)
    return invoke_dense(call, inputs, out)


def _wanted(policy: Policy, call: Call, found: list[torch.dtype], out: Any) -> list[torch.dtype]:
    """The dtype that each input should have."""
    dtype = policy.dtype_for(call)
    if out is not None:  # The output array has settled the precision.
        dtype = to_torch(as_list(out)[0].dtype) if call.op in policy.widest else None
    elif dtype is None and call.op in policy.widest:
        return common_precision(found, narrow=False)
    if dtype is None or dtype not in MIXED_DTYPES or all(x is dtype for x in found):
        return found
    chosen = policy.positions(call, len(found), dtype)
    return [dtype if i in chosen and x in MIXED_DTYPES else x for i, x in enumerate(found)]


def _on_arrays(
    policy: Policy,
    scaler: LossScaler,
    proceed: Callable[[Call, Sequence[Any], Any], Any],
    call: Call,
    inputs: Sequence[Any],
    out: Any,
) -> Any:
    if state.np_suspended or (inputs and inputs[0]._numpy):
        return proceed(call, inputs, out)
    if call.op in policy.losses:  # These ignore the gradient from above, and its scale with it.
        scale = call.params.grad_scale * scaler.loss_scale
        call = prepare(call.op, {**call.attrs, "grad_scale": scale})
    found = [to_torch(array.dtype) for array in inputs]
    inputs = [
        array if old is new else run("amp_cast", array, dtype=new)
        for array, old, new in zip(inputs, found, _wanted(policy, call, found, out), strict=True)
    ]
    return proceed(call, inputs, out)


def _on_symbols(policy: Policy, node: Node) -> None:
    fresh_name = functools.partial(NameManager._current.value.get, None)
    if node.op in policy.losses:
        logging.warning("AMP: in a graph, the loss %r is not scaled dynamically", node.name)
    if not node.inputs or state.np_array or state.np_suspended:
        return
    if dtype := policy.dtype_for(node.call):
        for i in policy.positions(node.call, len(node.inputs), dtype):
            node.inputs[i] = cast(node.inputs[i], dtype, fresh_name("amp_cast"))
    elif node.op in policy.widest:
        node.inputs = cast_together(node.inputs, fresh_name("amp_multicast"))


def install(policy: Policy, scaler: LossScaler) -> None:
    """Apply `policy` from now on. As in MXNet, it does not reach `mx.np` and `mx.npx`."""
    for op in policy.operators:
        proceed = OVERRIDES.get(op, _dispatch)
        OVERRIDES[op] = functools.partial(_on_arrays, policy, scaler, proceed)
        compose.ON_CONNECT[op] = functools.partial(_on_symbols, policy)
