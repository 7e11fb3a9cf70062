"""Running one operator on arrays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import dtypes
from .._core.errors import MXNetError, explain
from .._core.places import Place, place_of
from .._core.state import state
from .._core.versions import bump_version
from .._ops.framework.call import Call, prepare
from .._ops.framework.registry import Operator
from . import tape
from .base import NO_DATA, NDArrayBase, ensure_owned, wrap

#: Operators that need more than tensors, such as those that make sparse arrays.
#: Each is called as `invoke` is, and may pass the call on to `invoke_dense`.
OVERRIDES: dict[Operator, Callable[[Call, Sequence[Any], Any], Any]] = {}


def invoke(call: Call, inputs: Sequence[Any], out: Any = None) -> Any:
    """The result of `call`: an array, a list of several, or `out` if that is given."""
    result = None if out is not None or call.op in OVERRIDES else _invoke_plainly(call, inputs)
    if result is not None:
        return result
    if out is not None or call.mutated:
        changed = [inputs[index] for index in call.mutated if index < len(inputs)]
        for array in changed if out is None else (*changed, *as_list(out)):
            if not array._is_sparse:
                bump_version(array._data)
    if call.op in OVERRIDES:
        return OVERRIDES[call.op](call, inputs, out)
    for array in inputs if out is None else (*inputs, *as_list(out)):
        if array._is_sparse:
            return array._invoke(call, inputs, out)
    return invoke_dense(call, inputs, out)


def _invoke_plainly(call: Call, inputs: Sequence[Any]) -> Any:
    """The commonest calls, in few steps: dense inputs on one context that have passed the rules
    before, and nothing mutated or supplied. Any other call gives None.
    """
    if not inputs or call.mutated or call.supplied:
        return None
    place, tensors = inputs[0]._place, []
    for array in inputs:
        if array._is_sparse or array._place is not place:
            return None
        tensors.append(array._data)
    if not call.unchecked or len(tensors) > 1:
        key: list[Any] = []
        for tensor in tensors:
            key += tensor.shape, tensor.dtype
        if tuple(key) not in call.checked:
            return None
    step = None
    if state.recording and (tracked := tape.track(inputs)):
        if not torch.is_grad_enabled():
            return None
        tensors, step = tracked[0], tape.Node(call, tracked[1])
    try:
        results = call.run(*tensors)
    except Exception as error:
        raise explain(error, call.describe([tuple(x.shape) for x in tensors])) from error
    if isinstance(results, Tensor):
        results = ensure_owned(results, tensors)
        if step is None:
            return wrap(results, place.results)
        array = wrap(results.data, place.results)
        array._entry, array._tracked = (step, 0), results
        return array
    results = [ensure_owned(result, tensors) for result in results]
    outputs = [wrap(result.data, place.results) for result in results]
    if step is not None:
        tape.record(step, outputs, results)
    return outputs[0] if len(outputs) == 1 else outputs


def run(name: str, *inputs: Any, out: Any = None, **params: Any) -> Any:
    """Invoke an operator by name."""
    return invoke(prepare(name, params), inputs, out)


def as_list(out: Any) -> Sequence[Any]:
    """The arrays in an `out=` argument."""
    arrays = out if isinstance(out, (list, tuple)) else (out,)
    if not all(isinstance(array, NDArrayBase) for array in arrays):
        raise TypeError(f"out must be an NDArray or a list of them, not {type(out).__name__}")
    return arrays


def check_places(what: str, place: Place, arrays: Sequence[NDArrayBase]) -> None:
    """Raise unless `arrays` can be used together on `place`. All CPU contexts can."""
    for array in arrays:
        other = array._place
        if other is not place and (other.is_gpu or place.is_gpu) and array._data is not NO_DATA:
            raise MXNetError(
                f"{what}: its arrays are on {place.context} and on {other.context}. "
                "Move them to one context with as_in_context"
            )


def invoke_dense(call: Call, inputs: Sequence[Any], out: Any = None) -> Any:
    """`invoke`, on the dense contents of the arrays."""
    if out is None and (result := _invoke_plainly(call, inputs)) is not None:
        return result
    tensors = [array._data for array in inputs]
    if inputs:
        place = inputs[0]._place
        if not call.unchecked or len(tensors) > 1:
            key: tuple[Any, ...] = ()
            for array, tensor in zip(inputs, tensors):  # noqa: B905 (a keyword costs 0.2 µs)
                key += (tensor.shape, tensor.dtype)
                if array._place is not place:
                    check_places(call.op.name, place, inputs)
            if key not in call.checked:
                call.check(key)
        place = place.results
    else:
        call.check_count(0)
        place = as_list(out)[0]._place if out is not None else None
        place = place or place_of(getattr(call.params, "ctx", None))
    if out is not None or (call.op.fill and not inputs):
        call = _fit(call, tensors, place, () if out is None else as_list(out))

    tracked = tape.track(inputs) if state.recording else None
    if tracked is not None:
        for index in call.mutated:
            tracked[0][index] = tensors[index].data
        tensors = tracked[0]
    try:
        function = call.run
        if tracked is not None and not torch.is_grad_enabled():
            function = torch.enable_grad()(function)
        results = function(*tensors, **call.supply(place)) if call.supplied else function(*tensors)
    except Exception as error:
        raise explain(error, call.describe([tuple(x.shape) for x in tensors])) from error

    results = [results] if isinstance(results, Tensor) else list(results)
    if out is None:
        with torch.set_grad_enabled(tracked is not None):
            results = [ensure_owned(result, tensors) for result in results]
        outputs = [wrap(x.data if inputs else place.adopt(x), place) for x in results]
    else:
        outputs = list(as_list(out))
        results = _store(call, results, outputs, tensors, tracked is not None)
    if tracked is not None:
        tape.record(tape.Node(call, tracked[1]), outputs, results)
    return out if out is not None else outputs[0] if len(outputs) == 1 else outputs


def _fit(call: Call, tensors: list[Tensor], place: Place, outputs: Sequence[Any]) -> Call:
    """Check `out=`, and settle the parameters that depend on the output."""
    if outputs and len(outputs) != len(call.output_names):
        raise MXNetError(
            f"{call.op.name} has {len(call.output_names)} output(s), but out holds {len(outputs)}"
        )
    check_places(call.op.name, place, outputs)
    for array in outputs:
        if not array.writable:
            raise ValueError(f"{call.op.name}: the output array is read-only")
        tape.check_overwrite(array)
    if call.op.fill is None:
        return call
    if outputs and outputs[0]._data is not NO_DATA:
        target = outputs[0]._data
        shapes, types = call.infer([x.shape for x in tensors], [x.dtype for x in tensors])
        call.apply(lambda _, cells, p: cells[0].unify(target.shape), (), shapes)
        chosen = types[0].complete and getattr(call.params, "dtype", True) is not None
        return call.filled(target.shape, types[0].dtype if chosen else target.dtype)
    if not tensors and state.np_shape not in call.checked:
        shape = call.infer((), ())[0][0]
        if not shape.complete:
            raise MXNetError(
                f"{call.op.name}: the shape is {shape}. Outside np_shape(), () and a size of 0 "
                "stand for unknown"
            )
        call.checked.add(state.np_shape)
    return call


def _store(
    call: Call, results: list[Tensor], outputs: list[Any], inputs: list[Tensor], recorded: bool
) -> list[Tensor]:
    for array, result in zip(outputs, results, strict=True):
        target = array._data
        if target is not NO_DATA and (target.shape != result.shape or target.dtype != result.dtype):
            found, wanted = (
                f"{dtypes.name_of(x.dtype)} {tuple(x.shape)}" for x in (target, result)
            )
            where = call.describe([tuple(x.shape) for x in inputs])
            raise MXNetError(f"{where}: the result is {wanted}, but the output array is {found}")
    if recorded or len(results) > 1:
        # One output may be the memory that another result still reads.
        with torch.set_grad_enabled(recorded):
            results = [ensure_owned(result, inputs) for result in results]
    for array, result in zip(outputs, results, strict=True):
        array._write(result.data if recorded else result)
    return results


def apply_view(
    array: Any, function: Callable[[Tensor], Tensor], op: Any, place: Place | None = None
) -> Any:
    """The array `function(tensor)`, recorded if `array` is. It aliases if the tensor does."""
    if state.recording and tape.on_tape(array):
        with torch.enable_grad():
            tracked = function(array._tracked)
        result = wrap(tracked.data, place or array._place)
        tape.record(tape.Node(op, [array._entry]), [result], [tracked])
        return result
    return wrap(function(array._data), place or array._place)
