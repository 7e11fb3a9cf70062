"""The tape: which arrays were computed from which, and the backward pass over them.

PyTorch's graph computes the gradients. The tape only finds the variables behind a result, so
that their buffers can be filled as MXNet fills them.
"""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import autotuning, dtypes, torch_internals
from .._core.errors import MXNetError, explain
from .._core.state import state
from .._ops.sparse import layout
from .base import NDArrayBase, ensure_owned, wrap, wrap_contents

GRAD_REQS = {"null": 0, "write": 1, "add": 3}


class Node:
    """One recorded operation.

    Each parent is an input's (step, index), or its storage if it was a constant. `parents` is
    None once a backward pass has used the step up. `op` is for `get_symbol`: a call, a
    graph, a function that gives a chain of calls, or a description of what has no symbol.
    """

    __slots__ = ("op", "parents")

    def __init__(self, op: Any, parents: Sequence[Any] | None) -> None:
        self.op, self.parents = op, parents


class GradientNode(Node):
    """A recorded backward pass. Using it up leaves the history behind it whole."""

    __slots__ = ()


class Variable(Node):
    """An array with a gradient buffer."""

    __slots__ = ("fresh", "grad", "leaf", "place", "req")

    def __init__(self, array: NDArrayBase, grad: Any, req: str) -> None:
        super().__init__(None, ())
        self.leaf = array._leaf().requires_grad_(False) if req == "null" else array._leaf()
        self.place, self.grad, self.req, self.fresh = array._place, grad, req, False


def check_req(req: str) -> str:
    """`req`, if it is a valid grad_req."""
    if req not in GRAD_REQS:
        raise ValueError(f"grad_req must be one of {', '.join(GRAD_REQS)}, not {req!r}")
    return req


def mark_variable(array: NDArrayBase, grad: NDArrayBase, req: str) -> None:
    """Cut `array` off from its history, and have its gradient stored in `grad`."""
    variable = Variable(array, grad, check_req(req))
    array._entry, array._tracked = (variable, 0), variable.leaf


def variable_of(array: NDArrayBase) -> Variable | None:
    """The variable that `array` is, if it is one."""
    entry = array._entry
    return entry[0] if entry is not None and type(entry[0]) is Variable else None


def on_tape(array: NDArrayBase) -> bool:
    """Whether `array` is a variable, or a result whose history is still there."""
    entry = array._entry
    return entry is not None and entry[0].parents is not None


def track(inputs: Sequence[NDArrayBase]) -> tuple[list[Tensor], list[Any]] | None:
    """The tensors to compute with and the parents to record; None if all inputs are constants."""
    parents: list[Any] = []
    tensors, live = [], False
    for array in inputs:
        entry = array._entry
        if entry is not None and entry[0].parents is not None:
            tensors.append(array._tracked)
            parents.append(entry)
            live = True
        else:
            tensors.append(array._data.data)
            parents.append(array._data)
    return (tensors, parents) if live else None


def record(node: Node, outputs: Iterable[NDArrayBase], results: Iterable[Tensor]) -> None:
    """Put `outputs`, whose values were computed as `results`, on the tape."""
    for index, (array, result) in enumerate(zip(outputs, results, strict=True)):
        array._entry, array._tracked = (node, index), result


def check_overwrite(array: NDArrayBase) -> None:
    """Refuse a write that would change recorded history."""
    if state.recording and on_tape(array):
        raise MXNetError(
            "an array that is being recorded cannot be changed in place (+=, x[...] = , out=). "
            "Assign the result to a new array, or make the change outside autograd.record()"
        )


def differentiate(
    heads: Sequence[Tensor],
    head_grads: Sequence[Tensor | None],
    leaves: Sequence[Tensor],
    retain: bool,
    create: bool = False,
) -> list[Tensor | None]:
    """The gradient for each of `leaves`, or None where none arrives."""
    roots, seeds = [], []
    for head, seed in zip(heads, head_grads, strict=True):
        if not head.requires_grad:  # MXNet never reads the head gradient of such an output.
            if not head.is_floating_point() and (seed is not None or len(heads) == 1):
                name = dtypes.name_of(head.dtype)
                warnings.warn(f"{name} arrays get no gradient, and pass none back", stacklevel=4)
            continue
        if seed is not None and seed.numel() != head.numel():
            raise MXNetError(
                f"backward: a head gradient has shape {tuple(seed.shape)}, "
                f"but its output has shape {tuple(head.shape)}"
            )
        roots.append(head)
        seeds.append(torch.ones_like(head) if seed is None else seed.to(head).reshape(head.shape))
    wanted = tuple(leaf for leaf in leaves if leaf.requires_grad)
    if not roots or not wanted:
        return [None] * len(leaves)
    try:
        with autotuning.scope() if wanted[0].is_cuda else contextlib.nullcontext():
            grads = iter(torch_internals.run_backward(roots, seeds, wanted, retain, create))
    except MXNetError:
        raise
    except RuntimeError as error:
        raise explain(error, "backward") from error
    return [next(grads) if leaf.requires_grad else None for leaf in leaves]


def accumulate_gradient(buffer: NDArrayBase, grad: Tensor | None, req: str) -> None:
    """Store a gradient in its buffer. None is a gradient of zeros."""
    if req == "add":
        if grad is not None:
            buffer._accumulate(grad)
    elif grad is None:
        buffer._clear()
    else:
        buffer._write(grad.to_dense() if grad.is_sparse and not buffer._is_sparse else grad)


def warn_of_integers(leaves: Iterable[Tensor]) -> None:
    """Say so if a gradient is asked for an array that cannot have one."""
    for leaf in leaves:
        if not leaf.is_floating_point():
            name = dtypes.name_of(leaf.dtype)
            warnings.warn(f"{name} arrays get no gradient: theirs is left at zero", stacklevel=4)


def _history(heads: Sequence[NDArrayBase]) -> list[Node]:
    for head in heads:
        if not on_tape(head):
            raise MXNetError(
                "cannot differentiate an array that has no recorded history. Compute it inside "
                "autograd.record(), from arrays with attach_grad(); to run backward twice, pass "
                "retain_graph=True the first time"
            )
    nodes = list(dict.fromkeys(head._entry[0] for head in heads if head._entry))
    seen = set(nodes)
    for node in nodes:
        if node.parents is None:
            raise MXNetError(
                "part of this computation was freed by an earlier backward pass. "
                "Pass retain_graph=True to that one"
            )
        for parent in node.parents:
            if type(parent) is tuple and parent[0] not in seen:
                seen.add(parent[0])
                nodes.append(parent[0])
    return nodes


def _free_graph(heads: Sequence[NDArrayBase]) -> None:
    entries: list[Any] = [head._entry for head in heads]
    while entries:
        entry = entries.pop()
        if type(entry) is tuple and type(node := entry[0]) is not Variable:
            if type(node) is not GradientNode:
                entries += node.parents or ()
            node.parents = None


def backward(
    heads: Sequence[NDArrayBase],
    head_grads: Sequence[NDArrayBase | None],
    variables: Sequence[NDArrayBase] | None = None,
    retain_graph: bool = False,
    create_graph: bool = False,
    train_mode: bool = True,
) -> list[Any]:
    """Fill the buffers of the variables behind `heads`, or return the gradients of `variables`."""
    nodes = _history(heads)
    targets = [node for node in nodes if type(node) is Variable and node.req != "null"]
    if variables is not None:
        reached, targets = set(targets), []
        for index, array in enumerate(variables):
            variable = variable_of(array)
            if variable is None or variable not in reached:
                cause = "has no attach_grad()" if variable is None else "does not lead to the heads"
                raise MXNetError(f"cannot differentiate: variable {index} {cause}")
            targets.append(variable)
    if not targets:
        raise MXNetError("cannot differentiate: none of the inputs asks for a gradient")
    leaves = [variable.leaf for variable in targets]
    if not any(leaf.requires_grad for leaf in leaves):
        raise MXNetError("integer arrays get no gradient; cast the variables to a float dtype")
    warn_of_integers(leaves)

    seeds = [
        None if seed is None else seed._tracked if create_graph and on_tape(seed) else seed._data
        for seed in head_grads
    ]
    outer = state.recording, state.training
    state.recording, state.training = create_graph, train_mode
    try:
        tracked = [head._tracked for head in heads]
        keep = retain_graph or any(type(node) is GradientNode for node in nodes)
        grads = differentiate(tracked, seeds, leaves, keep, create_graph)
    finally:
        state.recording, state.training = outer

    results = []
    if variables is None:
        for variable, grad in zip(targets, grads, strict=True):
            accumulate_gradient(
                variable.grad,
                grad.data if create_graph and grad is not None else grad,
                variable.req,
            )
            variable.fresh = True
    else:
        shared = [seed for seed in seeds if seed is not None]
        for variable, grad in zip(targets, grads, strict=True):
            if (
                grad is not None
                and grad.is_sparse
                and variable.grad._is_sparse
                and not create_graph
            ):
                rows = layout.compressed(grad, layout.ROWS)
                results.append(wrap_contents(rows.holding(rows.values.clone()), variable.place))
                continue
            grad = torch.zeros_like(variable.leaf) if grad is None else grad.to_dense()
            shared.append(ensure_owned(grad, shared))
            results.append(wrap(shared[-1].data, variable.place))
        if create_graph:
            sources = [x._entry for x in (*heads, *head_grads) if x is not None and on_tape(x)]
            record(GradientNode("a gradient", sources), results, shared[-len(results) :])
    if not retain_graph:
        _free_graph(heads)
    return results
