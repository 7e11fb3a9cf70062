"""The tape: which arrays were computed from which, and the backward pass over them.

PyTorch's graph computes the gradients. The tape only finds the variables behind a result, so
that their buffers can be filled as MXNet fills them.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import cudnn, torch_internals
from .._core.errors import MXNetError, explain
from .._core.places import has_used_gpu
from .._core.state import state
from .._core.torch_modes import in_default_modes
from .._ops.framework.call import prepare
from .._ops.integer_gradients import StraightThrough
from .._ops.proxies import new_proxy, proxy_of, with_proxy
from .._ops.sparse import layout
from .._ops.sparse.layout import Operand
from .._ops.tensor.conversion import convert
from .base import NDArrayBase, ensure_owned, wrap_contents

GRAD_REQS = {"null": 0, "write": 1, "add": 3}


#: What a node did, for `get_symbol`: a call, a graph, a function that gives a chain of calls, or
#: the description of something that has no symbol.
Op = object


class Node:
    """One recorded operation.

    Each parent is an input's (node, index), or its storage if it was a constant. `parents` is
    None once a backward pass has freed the node.
    """

    __slots__ = ("loss_roots", "op", "parents")

    def __init__(self, op: Op, parents: Sequence[Any] | None) -> None:
        self.op, self.parents = op, parents
        #: The outputs of a loss head. Backward starts from them too, with gradients of zero.
        self.loss_roots: Sequence[Tensor] = ()


class GradientNode(Node):
    """A recorded backward pass. Freeing it leaves the history behind it whole."""

    __slots__ = ()


class Variable(Node):
    """An array with a gradient buffer."""

    __slots__ = ("dtype", "fresh", "grad", "leaf", "place", "req")

    def __init__(self, array: NDArrayBase, grad: NDArrayBase, req: str) -> None:
        super().__init__(None, ())
        self.leaf = new_proxy(array._contents).requires_grad_(req != "null")
        self.dtype, self.place = array._contents.dtype, array._place
        self.grad: Any = grad
        self.req, self.fresh = req, False


def check_req(req: str) -> str:
    """`req`, if it is a valid grad_req."""
    if req not in GRAD_REQS:
        raise ValueError(f"grad_req must be one of {', '.join(GRAD_REQS)}, not {req!r}")
    return req


@in_default_modes
def mark_variable(array: NDArrayBase, grad: NDArrayBase, req: str) -> None:
    """Cut `array` off from its history, and have its gradient stored in `grad`."""
    variable = Variable(array, grad, check_req(req))
    record(variable, [array], [with_proxy(array._contents, variable.leaf)])


def variable_of(array: NDArrayBase) -> Variable | None:
    """The variable that `array` is, if it is one."""
    entry = array._entry
    return entry[0] if entry is not None and type(entry[0]) is Variable else None


def on_tape(array: NDArrayBase) -> bool:
    """Whether `array` is a variable, or a result whose history is still there."""
    entry = array._entry
    return entry is not None and entry[0].parents is not None


def track(inputs: Sequence[NDArrayBase]) -> tuple[list[Any], list[Any]] | None:
    """The operands to compute with and the parents to record; None if all inputs are constants."""
    parents: list[Any] = []
    operands, live = [], False
    for array in inputs:
        entry = array._entry
        if entry is not None and entry[0].parents is not None:
            operands.append(array._tracked_contents)
            parents.append(entry)
            live = True
        else:
            operands.append(array._contents.data)
            parents.append(array._contents)
    return (operands, parents) if live else None


def record(node: Node, outputs: Iterable[NDArrayBase], results: Iterable[Any]) -> None:
    """Put `outputs`, whose values were computed as the operands `results`, on the tape."""
    for index, (array, result) in enumerate(zip(outputs, results, strict=True)):
        array._entry, array._tracked = (node, index), result


def mark_loss_head(outputs: Sequence[NDArrayBase]) -> None:
    """Have backward visit the node that has just made `outputs`, even if no gradient reaches it."""
    if outputs and (entry := outputs[0]._entry) is not None:
        entry[0].loss_roots = [proxy_of(array._tracked_contents) for array in outputs]


@in_default_modes
def copy_history(target: NDArrayBase, source: NDArrayBase) -> None:
    """Record that `target`, of any dtype, device and storage type, is now a copy of `source`."""
    contents, tracked = target._contents, source._tracked_contents
    proxy = StraightThrough.apply(proxy_of(tracked), new_proxy(contents), tracked.dtype)
    record(Node(prepare("_copy"), [source._entry]), [target], [with_proxy(contents, proxy)])


def check_overwrite(array: NDArrayBase) -> None:
    """Refuse a write that would change recorded history."""
    if state.recording and on_tape(array):
        raise MXNetError(
            "an array that is being recorded cannot be changed in place (+=, x[...] = , out=). "
            "Assign the result to a new array, or make the change outside autograd.record()"
        )


@contextlib.contextmanager
def _gpu_backward() -> Iterator[None]:
    """PyTorch would use a thread for each device, where a Function would not see our modes."""
    with cudnn.scope(), torch.autograd.set_multithreading_enabled(False):
        yield


@in_default_modes
def differentiate(
    heads: Sequence[Tensor],
    head_grads: Sequence[Tensor | None],
    leaves: Sequence[Tensor],
    retain: bool,
    create: bool = False,
) -> list[Tensor | None]:
    """The gradient for each of `leaves`, or None where none arrives. `heads` are proxies."""
    roots, seeds = [], []
    for head, seed in zip(heads, head_grads, strict=True):
        if not head.requires_grad:  # MXNet never reads the head gradient of such an output.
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
        with _gpu_backward() if has_used_gpu() else contextlib.nullcontext():
            grads = iter(torch_internals.run_backward(roots, seeds, wanted, retain, create))
    except MXNetError:
        raise
    except (RuntimeError, IndexError) as error:
        raise explain(error, "backward") from error
    return [next(grads) if leaf.requires_grad else None for leaf in leaves]


def accumulate_gradient(buffer: NDArrayBase, grad: Tensor | None, req: str) -> None:
    """Write a gradient into its buffer, or add it. None is a gradient of zeros."""
    if grad is None:
        if req != "add":
            buffer._clear()
        return
    if not (dtype := buffer._contents.dtype).is_floating_point:
        grad = convert(grad.to_dense(), dtype)
    if req == "add":
        buffer._accumulate(grad)
    else:
        buffer._write(grad.to_dense() if grad.is_sparse and not buffer._is_sparse else grad)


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
    for head in heads:
        # A loss that is kept would keep PyTorch's nodes, which fragment the heap.
        if variable_of(head) is None:
            head._entry, head._tracked = None, head._contents  # type: ignore[assignment]
    while entries:
        entry = entries.pop()
        if type(entry) is tuple and type(node := entry[0]) is not Variable:
            if type(node) is not GradientNode:
                entries += node.parents or ()
            node.parents, node.loss_roots = None, ()


def _variables(nodes: Sequence[Node], arrays: Sequence[NDArrayBase] | None) -> list[Variable]:
    """The variables among `nodes` that want a gradient: all of them, or those of `arrays`."""
    found = [node for node in nodes if type(node) is Variable and node.req != "null"]
    if arrays is not None:
        reached, found = set(found), []
        for index, array in enumerate(arrays):
            variable = variable_of(array)
            if variable is None or variable not in reached:
                cause = "has no attach_grad()" if variable is None else "does not lead to the heads"
                raise MXNetError(f"cannot differentiate: variable {index} {cause}")
            found.append(variable)
    if not found:
        raise MXNetError("cannot differentiate: none of the inputs asks for a gradient")
    return found


def _as_operand(
    variable: Variable, grad: Tensor | None, taken: list[Tensor], keep: bool
) -> Operand:
    """A variable's gradient in its dtype, and in memory that is not among `taken`."""
    if grad is not None and grad.is_sparse and variable.grad._is_sparse and not keep:
        rows = layout.compressed(grad, layout.ROWS)
        return rows.holding(rows.values.clone())
    grad = torch.zeros_like(variable.leaf) if grad is None else grad.to_dense()
    if not variable.dtype.is_floating_point:
        return with_proxy(convert(grad, variable.dtype).contiguous(), grad)
    taken.append(ensure_owned(grad, taken))
    return taken[-1]


@in_default_modes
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
    targets = _variables(nodes, variables)
    roots = [proxy_of(head._tracked_contents) for head in heads]
    seeds = [
        None if seed is None else seed._tracked if create_graph and on_tape(seed) else seed._data
        for seed in head_grads
    ]
    taken, visited = [seed for seed in seeds if seed is not None], set(map(id, roots))
    for root in (x for node in nodes for x in node.loss_roots if id(x) not in visited):
        roots.append(root)
        seeds.append(torch.zeros_like(root))
    outer = state.recording, state.training
    state.recording, state.training = create_graph, train_mode
    try:
        keep = retain_graph or any(type(node) is GradientNode for node in nodes)
        grads = differentiate(roots, seeds, [x.leaf for x in targets], keep, create_graph)
    finally:
        state.recording, state.training = outer

    arrays = []
    if variables is None:
        for variable, grad in zip(targets, grads, strict=True):
            values = grad.data if create_graph and grad is not None else grad
            accumulate_gradient(variable.grad, values, variable.req)
            variable.fresh = True
    else:
        pairs = zip(targets, grads, strict=True)
        results = [_as_operand(variable, grad, taken, create_graph) for variable, grad in pairs]
        arrays = [wrap_contents(x.data, y.place) for x, y in zip(results, targets, strict=True)]
        if create_graph:
            sources = [x._entry for x in (*heads, *head_grads) if x is not None and on_tape(x)]
            record(GradientNode("a gradient", sources), arrays, results)
    if not retain_graph:
        _free_graph(heads)
    return arrays
