"""Loops and branches over subgraphs. `sym.contrib` builds these nodes.

The `*_locs` parameters are positions. Those of `_foreach` say which variable of the subgraph each
input feeds; those of the other two say which input feeds each variable.

Each rule here also gets, for each subgraph, a function `infer(inputs, outputs)` that ties those
cells to the subgraph's and infers through it.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core.errors import MXNetError
from .exporting import refuse_tracing
from .framework.cells import Dim, ShapeCell, TypeCell
from .framework.params import Longs
from .framework.registry import Subgraph, operator
from .framework.rules import Params, Shapes, Types

Infer = Callable[[Sequence[Any], Sequence[Any]], None]

_MOST = 100_000


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


def _data_names(p: Params, subgraphs: int, *keys: str) -> list[str]:
    """The names of the inputs, once the positions under `keys` are found to be among them."""
    count = p.num_args - subgraphs
    _require(0 <= count <= _MOST, f"num_args cannot be {p.num_args}")
    _require(0 < p.num_outputs <= _MOST, f"num_outputs cannot be {p.num_outputs}")
    for key in keys:
        _require(all(0 <= i < count for i in getattr(p, key)), f"{key} must be below {count}")
    return [f"data{i}" for i in range(count)]


def _check_carried(p: Params, key: str) -> None:
    carried = len(getattr(p, key))
    _require(
        0 <= p.num_out_data == p.num_outputs - carried,
        f"num_outputs must be num_out_data and one more for each of {key}",
    )


def _taken(items: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    return [items[position] for position in positions]


def _placed(items: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    """`items`, each moved to its position."""
    return [items[i] for i in sorted(range(len(items)), key=positions.__getitem__)]


def _is_true(results: Sequence[Tensor]) -> bool:
    refuse_tracing()
    if results[0].numel() != 1:
        raise ValueError(f"a condition must have one element, not {tuple(results[0].shape)}")
    return bool(results[0])


def _foreach_locs(p: Params) -> tuple[int, ...]:
    return p.in_data_locs + p.in_state_locs + p.remain_locs


def _foreach_inputs(p: Params) -> list[str]:
    names = _data_names(p, 1)
    _require(len(p.in_data_locs) > 0, "there must be an input to loop over")
    _require(
        sorted(_foreach_locs(p)) == list(range(len(names))),
        "in_data_locs, in_state_locs and remain_locs must place each input once",
    )
    _check_carried(p, "in_state_locs")
    return names


def _foreach_shape(inputs: Shapes, outputs: Shapes, p: Params, body: Infer) -> None:
    count, length = len(p.in_data_locs), Dim()
    for state, final in zip(inputs[count:], outputs[p.num_out_data :], strict=False):
        final.unify(state)
    wholes = [*inputs[:count], *outputs[: p.num_out_data]]
    steps = [ShapeCell(x.dims[1:] or (1,)) if x.ranked else ShapeCell() for x in wholes]
    given = _placed([*steps[:count], *inputs[count:]], _foreach_locs(p))
    body(given, [*steps[count:], *outputs[p.num_out_data :]])
    for whole, step in zip(wholes, steps, strict=True):
        if whole.ranked and len(whole.dims) == 1:
            whole.unify((length,))
        elif step.ranked:
            whole.unify((length, *step.dims))


def _foreach_dtype(inputs: Types, outputs: Types, p: Params, body: Infer) -> None:
    for state, final in zip(inputs[len(p.in_data_locs) :], outputs[p.num_out_data :], strict=False):
        final.unify(state)
    body(_placed(inputs, _foreach_locs(p)), outputs)


@operator(
    "_foreach",
    inputs=_foreach_inputs,
    outputs=lambda p: p.num_outputs,
    shape=_foreach_shape,
    dtype=_foreach_dtype,
)
def foreach(
    fn: Subgraph,
    *data: Tensor,
    num_args: int,
    num_outputs: int,
    num_out_data: int,
    in_state_locs: Longs,
    in_data_locs: Longs,
    remain_locs: Longs,
) -> list[Tensor]:
    """Run `fn` on each slice along axis 0. The inputs are sequences, states, then constants.

    Gives the first `num_out_data` results of every step, stacked, and then the last states.
    """
    count = len(in_data_locs)
    if len(data[0]) == 0:
        raise ValueError("there is nothing to loop over")
    sequences = [(x[:, None] if x.dim() == 1 else x).unbind() for x in data[:count]]
    states = list(data[count : count + len(in_state_locs)])
    constants, steps = data[count + len(states) :], []
    for slices in zip(*sequences, strict=True):
        inputs = [*slices, *states, *constants]
        results = fn(*_placed(inputs, (*in_data_locs, *in_state_locs, *remain_locs)))
        steps.append(results[:num_out_data])
        states = results[num_out_data:]
    return [*map(torch.stack, zip(*steps, strict=True)), *states]


def _first_run(infer: Infer, inputs: Shapes, count: int) -> list[ShapeCell]:
    """The output shapes of a subgraph that may never run, and so need not suit its inputs."""
    outputs = [ShapeCell() for _ in range(count)]
    with contextlib.suppress(MXNetError):
        infer(inputs, outputs)
    return outputs


def _agree(first: ShapeCell, second: ShapeCell) -> bool:
    return first.ranked and second.ranked and first.dims == second.dims


def _while_inputs(p: Params) -> list[str]:
    names = _data_names(p, 2, "cond_input_locs", "func_input_locs")
    _require(p.max_iterations > 0, "max_iterations must be at least 1")
    _require(
        all(0 <= i < len(p.func_input_locs) for i in p.func_var_locs),
        "func_var_locs must be positions in func_input_locs",
    )
    _check_carried(p, "func_var_locs")
    return names


def _while_shape(inputs: Shapes, outputs: Shapes, p: Params, test: Infer, body: Infer) -> None:
    # The shapes of the stacked outputs depend on whether any step runs.
    _first_run(test, _taken(inputs, p.cond_input_locs), 1)
    given = _taken(inputs, p.func_input_locs)
    after = _first_run(body, given, p.num_outputs)[p.num_out_data :]
    if all(map(_agree, _taken(given, p.func_var_locs), after)):
        for final, cell in zip(outputs[p.num_out_data :], after, strict=True):
            final.unify(cell)


def _while_dtype(inputs: Types, outputs: Types, p: Params, test: Infer, body: Infer) -> None:
    given = _taken(inputs, p.func_input_locs)
    for final, first in zip(outputs[p.num_out_data :], _taken(given, p.func_var_locs), strict=True):
        final.unify(first)
    body(given, outputs)
    test(_taken(inputs, p.cond_input_locs), [TypeCell()])


@operator(
    "_while_loop",
    inputs=_while_inputs,
    outputs=lambda p: p.num_outputs,
    shape=_while_shape,
    dtype=_while_dtype,
    exportable=False,
)
def while_loop(
    cond: Subgraph,
    func: Subgraph,
    *data: Tensor,
    num_args: int,
    num_outputs: int,
    num_out_data: int,
    max_iterations: int,
    cond_input_locs: Longs,
    func_input_locs: Longs,
    func_var_locs: Longs,
) -> list[Tensor]:
    """Run `func` while `cond` holds, and give its stacked outputs and the last loop variables.

    Each stack is padded with zeros to `max_iterations` rows. If no step runs, it is one zero.
    """
    values, carried = list(data), _taken(func_input_locs, func_var_locs)
    steps: list[list[Tensor]] = []
    while len(steps) < max_iterations and _is_true(cond(*_taken(values, cond_input_locs))):
        results = func(*_taken(values, func_input_locs))
        steps.append(results[:num_out_data])
        for position, value in zip(carried, results[num_out_data:], strict=True):
            values[position] = value
    finals = _taken(values, carried)
    if not steps:
        return [data[0].new_zeros(1) for _ in range(num_out_data)] + finals
    steps += [[torch.zeros_like(x) for x in steps[0]]] * (max_iterations - len(steps))
    return [*map(torch.stack, zip(*steps, strict=True)), *finals]


def _cond_shape(
    inputs: Shapes, outputs: Shapes, p: Params, test: Infer, then: Infer, otherwise: Infer
) -> None:
    _first_run(test, _taken(inputs, p.cond_input_locs), 1)
    if_true = _first_run(then, _taken(inputs, p.then_input_locs), p.num_outputs)
    if_false = _first_run(otherwise, _taken(inputs, p.else_input_locs), p.num_outputs)
    for output, first, second in zip(outputs, if_true, if_false, strict=True):
        if _agree(first, second):
            output.unify(first)


def _cond_dtype(
    inputs: Types, outputs: Types, p: Params, test: Infer, then: Infer, otherwise: Infer
) -> None:
    test(_taken(inputs, p.cond_input_locs), [TypeCell()])
    then(_taken(inputs, p.then_input_locs), outputs)
    otherwise(_taken(inputs, p.else_input_locs), outputs)


@operator(
    "_cond",
    inputs=lambda p: _data_names(p, 3, "cond_input_locs", "then_input_locs", "else_input_locs"),
    outputs=lambda p: p.num_outputs,
    shape=_cond_shape,
    dtype=_cond_dtype,
    exportable=False,
)
def branch(
    cond: Subgraph,
    then_branch: Subgraph,
    else_branch: Subgraph,
    *data: Tensor,
    num_args: int,
    num_outputs: int,
    cond_input_locs: Longs,
    then_input_locs: Longs,
    else_input_locs: Longs,
) -> list[Tensor]:
    """The outputs of `then_branch` if `cond` gives a value other than 0, else of `else_branch`."""
    if _is_true(cond(*_taken(data, cond_input_locs))):
        return then_branch(*_taken(data, then_input_locs))
    return else_branch(*_taken(data, else_input_locs))
