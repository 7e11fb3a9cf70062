"""The dispatcher. Every call on arrays passes its stages: cast, check, choose, run, record."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

from torch import Tensor, is_grad_enabled, is_inference_mode_enabled

from .._core import allocator, dtypes
from .._core.errors import explain
from .._core.fast_paths import DIRECT_UPDATES
from .._core.places import Place, place_of
from .._core.state import process, state
from .._core.torch_internals import is_autocast_enabled
from .._core.torch_modes import in_default_modes
from .._core.versions import bump_version
from .._ops import integer_gradients
from .._ops.framework.call import Call, prepare
from .._ops.framework.precision import Policy
from .._ops.framework.traits import Kernel
from .._ops.sparse import kernels, updates
from .._ops.sparse.layout import Operand, values_of
from . import outputs, tape
from .base import NDArrayBase, check_places, ensure_owned, wrap, wrap_contents, wrap_result
from .outputs import Out, as_list

#: True for one call in 32, since a check at each would show in the cost of small operators.
_CHECKS_HEAP = itertools.cycle([False] * 31 + [True])


def invoke(call: Call, inputs: Sequence[NDArrayBase], out: Out | None = None) -> Any:
    """The result of `call`: an array, a list of several, or `out` if that is given."""
    # Cast
    if process.precision is not None:
        call, inputs = _cast(process.precision, call, inputs, out)

    # Check
    place = inputs[0]._place if inputs else _place_to_fill(call, out)
    operands, sparse = [], call.makes_sparse
    for array in inputs:
        operands.append(array._contents)
        if array._is_sparse:
            sparse = True
        if array._place is not place:
            check_places(call.op.name, place, inputs)
    if call.takes_any_input and len(operands) == 1:
        has_integers = state.recording and not operands[0].dtype.is_floating_point
    elif operands:
        has_integers = call.check(operands) and state.recording
    else:
        call.check_count(0)
        has_integers = False
    if inputs:
        place = place.results
    targets = () if out is None else outputs.checked(call, out, place)
    if call.op.fill is not None:
        call = outputs.filled(call, operands, targets)

    # Choose
    in_place = bool(targets) and outputs.are_weights(call, inputs, targets)
    kernel = call.in_place if in_place else call.run
    if call.supplied:
        kernel = functools.partial(kernel, **call.supply(place))
    if has_integers:
        kernel = integer_gradients.kernel_for(call, kernel)
    if not inputs:
        kernel = _creation_kernel(call, kernel, place, targets)
    elif sparse:
        kernel = functools.partial(updates.in_place if in_place else kernels.compute, call, kernel)
    if in_place or call.mutated:
        written = call.updated if in_place else call.mutated
        kernel = functools.partial(_writing, kernel, operands, written)
    if process.profiler is not None:
        kernel = functools.partial(process.profiler, call, kernel)

    # Run and record. MXNet keeps no history of an update in place.
    try:
        results = execute(kernel, call, () if in_place else inputs, operands, place, call.allocates)
    except Exception as error:
        raise explain(error, call.describe(operands)) from error
    if call.is_loss_head:
        tape.mark_loss_head(as_list(results))
    if out is None:
        return results
    if not in_place:
        outputs.store(call, as_list(results), targets, operands)
    return out


def updated_in_place(call: Call, inputs: Sequence[NDArrayBase]) -> bool:
    """Run an update of dense arrays into its weight, if no stage of `invoke` has more to do."""
    if state.recording or process.precision or process.profiler or call.supplied:
        return False
    if not DIRECT_UPDATES.is_active or is_inference_mode_enabled() or is_autocast_enabled():
        return False
    place, tensors = inputs[0]._place, []
    for array in inputs:
        if array._is_sparse or array._place is not place or not array.writable:
            return False
        tensors.append(array._data)
    call.check(tensors)
    DIRECT_UPDATES.hits += 1
    try:
        call.in_place(*tensors)
    except Exception as error:
        raise explain(error, call.describe(tensors)) from error
    finally:
        for index in call.updated:
            bump_version(tensors[index])
    return True


def execute(
    kernel: Kernel,
    op: tape.Op,
    inputs: Sequence[NDArrayBase],
    operands: Sequence[Any],
    place: Place,
    allocates: bool = False,
) -> Any:
    """Run `kernel` on `operands`, the contents of `inputs`, and record that as `op`.

    The result is an array on `place` that owns its memory, or a list of several. With
    `allocates`, a lone result of the kernel is known to be in new memory.
    """
    if next(_CHECKS_HEAP):
        allocator.release_holes()
    tracked = tape.track(inputs) if state.recording else None
    if is_inference_mode_enabled() or is_autocast_enabled() or (tracked and not is_grad_enabled()):
        return in_default_modes(execute)(kernel, op, inputs, operands, place, allocates)
    if tracked is not None:
        operands = tracked[0]
    results = kernel(*operands)
    if isinstance(results, Tensor):
        if not allocates:
            results = ensure_owned(results, operands)
        if tracked is None:
            return wrap_result(results, place)
        array = wrap_result(results.data, place)
        array._entry, array._tracked = (tape.Node(op, tracked[1]), 0), results
        return array
    if results is None:
        return []
    results = _each_owned(kernels.as_sequence(results), operands)
    arrays = [wrap_contents(result.data, place) for result in results]
    if tracked is not None:
        tape.record(tape.Node(op, tracked[1]), arrays, results)
    return arrays[0] if len(arrays) == 1 else arrays


def run(name: str, *inputs: NDArrayBase, out: Any = None, **params: Any) -> Any:
    """Invoke an operator by name."""
    return invoke(prepare(name, params), inputs, out)


def _cast(
    policy: Policy, call: Call, inputs: Sequence[NDArrayBase], out: Out | None
) -> tuple[Call, Sequence[NDArrayBase]]:
    """The call and its inputs under AMP. As in MXNet, that does not reach `mx.np` and `mx.npx`."""
    if state.np_suspended or not inputs or inputs[0]._numpy:
        return call, inputs
    found = [array._contents.dtype for array in inputs]
    out_dtype = None if out is None else as_list(out)[0]._contents.dtype
    return policy.with_loss_scale(call), [
        array if old is new else run("amp_cast", array, dtype=dtypes.NAME[new])
        for array, old, new in zip(
            inputs, found, policy.input_dtypes(call, found, out_dtype), strict=True
        )
    ]


def _place_to_fill(call: Call, out: Out | None) -> Place:
    """Where an operator with no inputs runs."""
    return place_of(getattr(call.params, "ctx", None)) if out is None else as_list(out)[0]._place


def _creation_kernel(
    call: Call, kernel: Kernel, place: Place, targets: Sequence[NDArrayBase]
) -> Kernel:
    """The kernel of an operator with no inputs, whose result may be pinned, shared or sparse."""
    if targets and targets[0]._is_sparse and call.op.sparse.kernel is not None:
        return functools.partial(call.op.sparse.kernel, call, targets[0].stype)
    if targets or place.results is place:
        return kernel
    return lambda: [place.adopt(x) for x in kernels.as_sequence(kernel())]


def _writing(
    kernel: Kernel, contents: Sequence[Operand], written: Sequence[int], *operands: Operand
) -> Any:
    """Run a kernel that changes the inputs at `written`, which it gets without their history."""
    if state.recording:
        operands = tuple(contents[i].data if i in written else x for i, x in enumerate(operands))
    try:
        return kernel(*operands)
    finally:
        for index in written:
            bump_version(values_of(contents[index]))


def _each_owned(results: Sequence[Operand], operands: Sequence[Operand]) -> list[Operand]:
    """`results`, each in memory that it shares with no other and with none of `operands`."""
    taken, owned = list(operands), []
    for result in results:
        values = ensure_owned(values_of(result), taken)
        if values is values_of(result):
            taken.append(values)
            owned.append(result)
        else:
            owned.append(values if isinstance(result, Tensor) else result.moved_to(values))
    return owned


def apply_view(
    array: NDArrayBase,
    function: Callable[[Tensor], Tensor],
    op: tape.Op,
    place: Place | None = None,
    float_function: Callable[[Tensor], Tensor] | None = None,
) -> Any:
    """The array `function(tensor)`, recorded if `array` is. Unlike a call, it may be an alias.

    `float_function` is for a function that casts to integers: the same, but casting to floats.
    """
    if state.recording and tape.on_tape(array):
        return _record_view(array, function, op, place or array._place, float_function)
    return wrap(function(array._data), place or array._place)


@in_default_modes
def _record_view(
    array: NDArrayBase, function: Kernel, op: tape.Op, place: Place, float_function: Kernel | None
) -> NDArrayBase:
    tracked = integer_gradients.run(function, float_function, array._tracked)
    result = wrap(tracked.data, place)
    result._entry, result._tracked = (tape.Node(op, [array._entry]), 0), tracked
    return result
