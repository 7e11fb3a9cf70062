"""Optimizer updates on arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core.errors import explain
from ..._ops.framework.call import Call
from ..._ops.framework.registry import find
from ..._ops.sparse.updates import update_in_place
from ..._ops.updates.common import STEPS
from .. import tape
from ..invoke import OVERRIDES, as_list, invoke_dense
from .dispatch import check_inputs, invoke_stored


def _update(call: Call, inputs: Sequence[Any], out: Any) -> Any:
    step, where = STEPS[call.op]
    weights = inputs[where(len(inputs))]
    targets = () if out is None else as_list(out)
    if len(targets) != len(weights) or not all(
        x is y and x.writable for x, y in zip(targets, weights, strict=True)
    ):
        return invoke_stored(call, inputs, out)
    tensors = check_inputs(call, inputs)
    for weight in weights:
        tape.check_overwrite(weight)
    try:
        if any(array._is_sparse for array in inputs):
            update_in_place(call, tensors)
        else:
            step(*tensors, **vars(call.params))
    except Exception as error:
        raise explain(error, call.describe([tuple(x.shape) for x in tensors])) from error
    return out


def _all_finite(call: Call, inputs: Sequence[Any], out: Any) -> Any:
    if call.params.init_output or out is None:
        return invoke_dense(call, inputs, out)
    target = as_list(out)[0]
    before = target._data.clone()
    invoke_dense(call, inputs, out)
    target._write(before.mul_(target._data))
    return out


OVERRIDES.update(dict.fromkeys(STEPS, _update))
OVERRIDES.update({find(name): _all_finite for name in ("all_finite", "multi_all_finite")})
