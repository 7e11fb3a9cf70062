"""Invoking operators and graphs on arrays, of which some are sparse."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import dtypes
from ..._core.errors import MXNetError, explain
from ..._core.places import Place
from ..._core.state import state
from ..._ops.framework.call import Call
from ..._ops.framework.registry import find
from ..._ops.sparse import gradients, kernels
from ..._ops.sparse.layout import DENSE, Operand, Sparse
from ..._ops.sparse.storage_rules import SOURCES, result_stype
from .. import tape
from ..base import NO_DATA, ensure_owned, wrap_contents
from ..invoke import OVERRIDES, as_list, check_places, invoke_dense


def check_inputs(call: Call, inputs: Sequence[Any]) -> list[Any]:
    """The contents of `inputs`, once they have passed the operator's rules."""
    contents = [array._contents for array in inputs]
    key = tuple(part for x in contents for part in (x.shape, x.dtype))
    if key not in call.checked:
        call.check(key)
    check_places(call.op.name, inputs[0]._place, inputs)
    return contents


def _memory(operand: Operand) -> Tensor:
    return operand.values if isinstance(operand, Sparse) else operand


def run_on_contents(
    function: Callable[[list[Operand], bool], Sequence[Operand]],
    inputs: Sequence[Any],
    op: Any,
    place: Place,
) -> list[Any]:
    """New arrays for `function(contents, is recorded)`, which is one step on the tape."""
    live = [state.recording and tape.on_tape(array) for array in inputs]
    operands = [
        x._operand() if on_tape else x._contents.data
        for x, on_tape in zip(inputs, live, strict=True)
    ]
    taken, outputs, carriers = [_memory(x) for x in operands], [], []
    with torch.set_grad_enabled(any(live)):
        for result in function(operands, any(live)):
            taken.append(ensure_owned(_memory(result), taken))
            if isinstance(result, Sparse):
                outputs.append(wrap_contents(result.holding(taken[-1]), place))
                carriers.append(gradients.carrier(result))
            else:
                outputs.append(wrap_contents(taken[-1].data, place))
                carriers.append(taken[-1])
    if any(live):
        pairs = zip(inputs, live, strict=True)
        parents = [x._entry if on_tape else _memory(x._contents) for x, on_tape in pairs]
        tape.record(tape.Node(op, parents), outputs, carriers)
    return outputs


def transfer(source: Any, target: Any) -> None:
    """Overwrite `target` with the contents of `source`, whatever their storage types."""
    target._write(source._contents if target._is_sparse else source._data)


def _check_targets(call: Call, targets: Sequence[Any], place: Place) -> None:
    name, count = call.op.name, len(call.output_names)
    if len(targets) != count:
        raise MXNetError(f"{name} has {count} output(s), but out holds {len(targets)}")
    check_places(name, place, targets)
    for target in targets:
        if not target.writable:
            raise ValueError(f"{name}: the output array is read-only")
        tape.check_overwrite(target)


def _deliver(call: Call, result: Any, target: Any) -> None:
    found, wanted = (f"{dtypes.name_of(x.dtype)} {x.shape}" for x in (target, result))
    if found != wanted and target._contents is not NO_DATA:
        raise MXNetError(f"{call.op.name}: the result is {wanted}, but the output array is {found}")
    transfer(result, target)
    if tape.on_tape(result):
        tracked = gradients.carrier(result._operand()) if target._is_sparse else result._tracked
        target._entry, target._tracked = result._entry, tracked


def invoke_stored(call: Call, inputs: Sequence[Any], out: Any = None) -> Any:
    """`invoke`, on the arrays as they are stored."""
    if not inputs:
        return _create(call, out)
    stypes = [array.stype for array in inputs]
    if set(stypes) == {DENSE} and (
        len(inputs) != len(call.input_names or inputs) or result_stype(call, stypes) == DENSE
    ):
        return invoke_dense(call, inputs, out)
    check_inputs(call, inputs)
    place = inputs[0]._place.results
    if out is not None:
        _check_targets(call, as_list(out), place)

    def function(operands: list[Operand], recorded: bool) -> list[Operand]:
        for index in call.mutated:
            operands[index] = inputs[index]._contents.data
        try:
            run = functools.partial(call.run, **call.supply(place))
            return kernels.compute(call, run, operands)
        except Exception as error:
            raise explain(error, call.describe([f"{x.stype} {x.shape}" for x in inputs])) from error

    results = run_on_contents(function, inputs, call, place)
    if out is None:
        return results[0] if len(results) == 1 else results
    for result, target in zip(results, as_list(out), strict=True):
        _deliver(call, result, target)
    return out


def _create(call: Call, out: Any) -> Any:
    """An operator with no inputs. Zeros for a sparse array need no dense detour."""
    target = None if out is None else as_list(out)[0]
    if call.op.name != "_zeros" or target is None or call.params.shape not in ((), target.shape):
        return invoke_dense(call, (), out)
    _check_targets(call, as_list(out), target._place)
    target._clear()
    return out


def _dot(call: Call, inputs: Sequence[Any], out: Any) -> Any:
    """Dense products are common, and need no look at the storage rules."""
    dense = len(inputs) == 2 and not (inputs[0]._is_sparse or inputs[1]._is_sparse)
    plain = dense and out is None and call.params.forward_stype is None
    return (invoke_dense if plain else invoke_stored)(call, inputs, out)


OVERRIDES.update({find(name): invoke_stored for name in SOURCES} | {find("dot"): _dot})
