"""The `out=` argument of a call: checking it, and storing results in it."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

from .._core import dtypes
from .._core.errors import MXNetError
from .._core.places import Place
from .._core.state import state
from .._ops.framework.call import Call
from .._ops.sparse.layout import Operand
from . import tape
from .base import NO_DATA, NDArrayBase, check_places

#: An `out=` argument.
Out: TypeAlias = NDArrayBase | Sequence[NDArrayBase]


def as_list(out: Any) -> Sequence[Any]:
    """The arrays in an `out=` argument."""
    if isinstance(out, NDArrayBase):
        return (out,)
    if not isinstance(out, (list, tuple)) or not all(isinstance(x, NDArrayBase) for x in out):
        raise TypeError(f"out must be an NDArray or a list of them, not {type(out).__name__}")
    return out


def checked(call: Call, out: Out, place: Place) -> Sequence[NDArrayBase]:
    """The arrays in `out`, if `call` may write to them."""
    name, count, targets = call.op.name, len(call.output_names), as_list(out)
    if len(targets) != count:
        raise MXNetError(f"{name} has {count} output(s), but out holds {len(targets)}")
    if not call.op.casts_to_output:
        check_places(name, place, targets)
    for array in targets:
        if not array.writable:
            raise ValueError(f"{name}: the output array is read-only")
        tape.check_overwrite(array)
    return targets


def are_weights(call: Call, inputs: Sequence[NDArrayBase], targets: Sequence[NDArrayBase]) -> bool:
    """Whether `call` is an update whose outputs go to its own weights."""
    update = call.op.update
    return bool(update and all(map(operator.is_, targets, inputs[update.weights(len(inputs))])))


def filled(call: Call, operands: Sequence[Operand], targets: Sequence[NDArrayBase]) -> Call:
    """`call`, with the parameters that follow from its output array."""
    if targets and (target := targets[0]._contents) is not NO_DATA:
        shapes, types = call.infer([x.shape for x in operands], [x.dtype for x in operands])
        call.apply(lambda _, cells, p: cells[0].unify(target.shape), (), shapes)
        chosen = types[0].complete and getattr(call.params, "dtype", True) is not None
        return call.filled(target.shape, types[0].dtype if chosen else target.dtype)
    if not operands and (state.np_shape,) not in call.checked:
        shape = call.infer((), ())[0][0]
        if not shape.complete:
            raise MXNetError(
                f"{call.op.name}: the shape is {shape}. Outside np_shape(), () and a size of 0 "
                "stand for unknown"
            )
        call.check(())
    return call


def overwrite(target: NDArrayBase, source: NDArrayBase) -> None:
    """Give `target` the values of `source`, and while recording its history too."""
    target._write(source._contents if target._is_sparse else source._data)
    if state.recording and tape.on_tape(source):
        tape.copy_history(target, source)


def store(
    call: Call,
    results: Sequence[NDArrayBase],
    targets: Sequence[NDArrayBase],
    operands: Sequence[Operand],
) -> None:
    """Write the results of `call` into the arrays of `out`."""
    op = call.op
    for result, target in zip(results, targets, strict=True):
        new, old = result._contents, target._contents
        fits = new.shape == old.shape and (new.dtype is old.dtype or op.casts_to_output)
        if not fits and old is not NO_DATA:
            found, wanted = (f"{dtypes.name_of(x.dtype)} {tuple(x.shape)}" for x in (old, new))
            where = call.describe(operands)
            raise MXNetError(f"{where}: the result is {wanted}, but the output array is {found}")
    for result, target in zip(results, targets, strict=True):
        if op.merge_with_output is not None:
            result._write(op.merge_with_output(call.params, result._data, target._data))
        overwrite(target, result)
