"""Recording computations on arrays, and differentiating them.

Mark the variables with `attach_grad`, compute inside `record()`, and call `backward` on the result.
Each variable's `grad` then holds the gradient of the sum of that result.

Example:
    >>> x = mx.nd.array([1, 2])
    >>> x.attach_grad()
    >>> with mx.autograd.record():
    ...     y = x**3
    >>> y.backward()
    >>> x.grad
    [ 3. 12.]
    <NDArray 2 @cpu(0)>
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ._array import tape
from ._array.base import wrap
from ._array.invoke import execute
from ._array.ndarray import NDArray
from ._array.outputs import as_list
from ._core.errors import MXNetError
from ._core.state import state
from ._graph.nodes import Entry, Graph, Node
from ._ops.framework.call import Call
from ._ops.proxies import new_proxy, proxy_of, save_object, saved_object, with_proxy
from ._ops.sparse.layout import Operand
from ._ops.tensor.conversion import convert
from .symbol.core import Symbol
from .symbol.functions import symbol_of

Arrays = NDArray | Sequence[NDArray]


def is_recording() -> bool:
    """Whether this thread records operations."""
    return state.recording


def is_training() -> bool:
    """Whether operators such as Dropout behave, on this thread, as they do in training."""
    return state.training


def set_recording(is_recording: bool) -> bool:
    """Turn recording on or off, and return what it was."""
    was, state.recording = state.recording, bool(is_recording)
    return was


def set_training(train_mode: bool) -> bool:
    """Turn training mode on or off, and return what it was."""
    was, state.training = state.training, bool(train_mode)
    return was


class _RecordingStateScope:
    """Sets the two modes for a block. None leaves a mode alone."""

    def __init__(self, is_record: bool | None, train_mode: bool | None) -> None:
        self._wanted = [(set_recording, is_record), (set_training, train_mode)]

    def __enter__(self) -> None:
        self._outer = [(change, change(on)) for change, on in self._wanted if on is not None]

    def __exit__(self, *exception: object) -> None:
        for change, was in self._outer:
            change(was)


def record(train_mode: bool = True) -> _RecordingStateScope:
    """A `with` scope in which operations are recorded, so that `backward` can differentiate them.

    Args:
        train_mode: Whether layers such as Dropout and BatchNorm behave as in training.

    Example:
        >>> w = mx.nd.array([3])
        >>> w.attach_grad()
        >>> with mx.autograd.record():
        ...     loss = (w - 1).square()
        >>> loss.backward()
        >>> w.grad
        [4.]
        <NDArray 1 @cpu(0)>
    """
    return _RecordingStateScope(True, train_mode)


def pause(train_mode: bool = False) -> _RecordingStateScope:
    """A `with` scope in which nothing is recorded. What is computed there counts as a constant.

    Args:
        train_mode: Whether layers such as Dropout and BatchNorm behave as in training.

    Example:
        >>> with mx.autograd.record(), mx.autograd.pause():
        ...     mx.autograd.is_recording(), mx.autograd.is_training()
        (False, False)
    """
    return _RecordingStateScope(False, train_mode)


def train_mode() -> _RecordingStateScope:
    """A `with` scope in training mode, whether or not it is recorded."""
    return _RecordingStateScope(None, True)


def predict_mode() -> _RecordingStateScope:
    """A `with` scope in inference mode, whether or not it is recorded."""
    return _RecordingStateScope(None, False)


def _as_list(arrays: Any) -> list[Any]:
    return [arrays] if isinstance(arrays, NDArray) else list(arrays)


def mark_variables(
    variables: Arrays, gradients: Arrays, grad_reqs: str | Sequence[str] = "write"
) -> None:
    """Make arrays variables, whose gradients go into `gradients`."""
    arrays = _as_list(variables)
    requests = [grad_reqs] * len(arrays) if isinstance(grad_reqs, str) else grad_reqs
    for array, buffer, req in zip(arrays, _as_list(gradients), requests, strict=True):
        tape.mark_variable(array, buffer, req)


def _heads(
    heads: Arrays, head_grads: NDArray | Sequence[NDArray | None] | None
) -> tuple[list[NDArray], list[NDArray | None]]:
    arrays = _as_list(heads)
    seeds = [None] * len(arrays) if head_grads is None else _as_list(head_grads)
    if len(seeds) != len(arrays):
        raise ValueError(f"there are {len(arrays)} heads, but {len(seeds)} head_grads")
    return arrays, seeds


def backward(
    heads: Arrays,
    head_grads: NDArray | Sequence[NDArray | None] | None = None,
    retain_graph: bool = False,
    train_mode: bool = True,
) -> None:
    """Fill the gradient buffers of the variables that `heads` were computed from."""
    tape.backward(*_heads(heads, head_grads), retain_graph=retain_graph, train_mode=train_mode)


def grad(
    heads: Arrays,
    variables: Arrays,
    head_grads: NDArray | Sequence[NDArray | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    train_mode: bool = True,
) -> Any:
    """A list of new arrays, even for one variable. With `create_graph` they are recorded too."""
    retain = create_graph if retain_graph is None else retain_graph
    arrays, seeds = _heads(heads, head_grads)
    return tape.backward(arrays, seeds, _as_list(variables), retain, create_graph, train_mode)


def _op_as_nodes(op: Any, inputs: list[Entry], name: str) -> Sequence[Entry]:
    if isinstance(op, str):
        raise MXNetError(f"get_symbol: the history holds {op}, which has no symbol")
    if isinstance(op, Graph):
        return op.copy(dict(zip(op.variables, inputs, strict=True))).outputs
    for call in [op] if isinstance(op, Call) else op():
        inputs = Node(call.op, name, call.attrs, inputs).outputs
    return inputs


def get_symbol(x: NDArray) -> Symbol:
    """The recorded history of `x` as a graph. Variables and constants become its arguments."""
    if x._entry is None or not tape.on_tape(x):
        raise MXNetError("get_symbol: the array has no recorded history")
    outputs: dict[int, Sequence[Entry]] = {}
    stack = [x._entry[0]]
    while stack:
        step = stack[-1]
        if not isinstance(step, tape.Node) or not step.parents:
            outputs.setdefault(id(stack.pop()), Node(None, "").outputs)
            continue
        parents = [parent if type(parent) is tuple else (parent, 0) for parent in step.parents]
        if waiting := [source for source, _ in parents if id(source) not in outputs]:
            stack += waiting
        elif id(stack.pop()) not in outputs:
            inputs = [outputs[id(source)][index] for source, index in parents]
            outputs[id(step)] = _op_as_nodes(step.op, inputs, f"node_{len(outputs)}")
    graph = Graph([outputs[id(x._entry[0])][x._entry[1]]])
    for number, node in enumerate(graph.variables):
        node.name = f"var{number}"
    return symbol_of(graph.outputs)


class _UserFunction(torch.autograd.Function):
    """Puts results that a Function has already computed into PyTorch's graph."""

    @staticmethod
    def forward(ctx: Any, function: Function, outputs: Any, *proxies: Tensor) -> tuple[Tensor, ...]:
        save_object(ctx, function)
        ctx.outputs = [(x._contents.dtype, x._place) for x in outputs]
        ctx.layouts = [(x.shape, x.dtype, x.device) for x in proxies]
        return tuple(new_proxy(array._contents) for array in outputs)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        function = saved_object(ctx)
        copies = (
            wrap(convert(grad.data, dtype).clone(memory_format=torch.contiguous_format), place)
            for grad, (dtype, place) in zip(grads, ctx.outputs, strict=True)
        )
        with _RecordingStateScope(False, None):
            results = _as_list(function.backward(*copies))
        name = f"{type(function).__name__}.backward"
        if len(results) != len(ctx.layouts) or not all(isinstance(x, NDArray) for x in results):
            raise MXNetError(
                f"{name} must return {len(ctx.layouts)} NDArray(s), one for each input"
            )
        pairs = zip(results, ctx.layouts, strict=True)
        return None, None, *(x._data.to(at, dtype).expand(shape) for x, (shape, dtype, at) in pairs)


class Function:
    """An operation with a gradient of your own. Define `forward` and `backward` on arrays.

    Neither is recorded. An instance keeps what `backward` needs, so it can be called only once.
    """

    _used = False
    saved_tensors: tuple[Any, ...] = ()

    def save_for_backward(self, *args: Any) -> None:
        """Keep `args` in `saved_tensors`."""
        self.saved_tensors = args

    def __call__(self, *inputs: NDArray) -> Any:
        if self._used:
            raise AssertionError(f"this {type(self).__name__} was called before; make another")
        self._used = True
        with _RecordingStateScope(False, None):
            returned = self.forward(*inputs)
        if not (state.recording and any(map(tape.on_tape, inputs))):
            return returned
        arrays = _as_list(returned)

        def attach(*operands: Operand) -> list[Operand]:
            proxies = _UserFunction.apply(self, arrays, *map(proxy_of, operands))
            return [with_proxy(x._contents, y) for x, y in zip(arrays, proxies, strict=True)]

        # New arrays, so that an input which `forward` returns as it is keeps its own history.
        contents, op = [array._contents for array in inputs], f"the Function {type(self).__name__}"
        outputs = as_list(execute(attach, op, inputs, contents, arrays[0]._place))
        for output, array in zip(outputs, arrays, strict=True):
            output._place = array._place
        tape.mark_loss_head(outputs)  # `backward` may give a gradient where none arrives.
        if isinstance(returned, NDArray):
            return outputs[0]
        return tuple(outputs) if isinstance(returned, tuple) else list(outputs)

    def forward(self, *inputs: Any) -> Any:
        """Compute the outputs."""
        raise NotImplementedError(f"{type(self).__name__} must define forward")

    def backward(self, *output_grads: Any) -> Any:
        """From a gradient for each output, compute one for each input."""
        raise NotImplementedError(f"{type(self).__name__} must define backward")
