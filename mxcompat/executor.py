"""Executor: a graph bound to arrays."""

from __future__ import annotations

import copy
import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from torch import Tensor

from ._array import saving, tape
from ._array.base import NO_DATA, wrap
from ._array.ndarray import NDArray
from ._array.sparse import arrays as _sparse_arrays  # noqa: F401 (it defines the classes of sparse outputs)
from ._core import dtypes
from ._core.context import Context
from ._core.errors import MXNetError, MXValueError
from ._core.handles import Handled
from ._core.places import Place, place_of
from ._core.state import state
from ._core.torch_modes import in_default_modes
from ._graph import footprint, inference, printing, storage_types
from ._graph.common_subexpressions import eliminate_common_subexpressions
from ._graph.monitoring import gradient_monitor, monitor
from ._graph.nodes import Graph, Node
from ._graph.plan import Plan
from ._ops.framework.rules import declared
from ._ops.proxies import new_proxy, proxy_of, with_proxy

__all__ = ["Executor"]

#: "write", "add" or "null": for all arguments, for each in order, or by name.
GradReq: TypeAlias = str | Sequence[str] | Mapping[str, str]


def _in_order(what: str, arrays: Any, nodes: Sequence[Node], optional: bool = False) -> list[Any]:
    """An array for each of `nodes`, from a list or from a dict by name."""
    if isinstance(arrays, Mapping):
        if not optional and (absent := [x.name for x in nodes if x.name not in arrays]):
            raise ValueError(f"{what} lacks {', '.join(absent)}")
        arrays = [arrays.get(node.name) for node in nodes]
    elif not isinstance(arrays, (list, tuple)):
        raise TypeError(f"{what} must be a list or a dict of NDArrays")
    if len(arrays) != len(nodes):
        names = [node.name for node in nodes]
        raise ValueError(f"{what} holds {len(arrays)} arrays, but the symbol needs {names}")
    for node, array in zip(nodes, arrays, strict=True):
        if not isinstance(array, NDArray) and not (optional and array is None):
            raise TypeError(f"{what}: {node.name} must be an NDArray, not {type(array).__name__}")
    return list(arrays)


def requests_for(grad_req: GradReq, nodes: Sequence[Node]) -> list[str]:
    """A grad_req for each of `nodes`, from one for all, a list or a dict by name."""
    if isinstance(grad_req, Mapping):
        grad_req = [grad_req.get(node.name, "null") for node in nodes]
    elif grad_req is None or isinstance(grad_req, str):
        grad_req = [grad_req or "null"] * len(nodes)
    if len(grad_req) != len(nodes):
        raise MXValueError(f"grad_req has {len(grad_req)} items for {len(nodes)} arguments")
    return [tape.check_req(req) for req in grad_req]


def _by_name(names: Sequence[str], arrays: Sequence[Any]) -> dict[str, Any]:
    found = dict(zip(names, arrays, strict=True))
    if len(found) < len(names):
        twice = sorted({name for name in names if names.count(name) > 1})
        raise ValueError(f"these names occur more than once: {', '.join(twice)}")
    return found


def _draws_in_inference(node: Node) -> bool:
    supplied, always = node.call.supplied, getattr(node.call.params, "mode", None) == "always"
    return "generator" in supplied and (always or "training" not in supplied)


class Executor(Handled):
    """Runs a graph forward and backward over fixed arrays. `Symbol.bind` makes one."""

    def __init__(
        self,
        symbol: Any,
        ctx: Context,
        args: Any,
        args_grad: Any = None,
        grad_req: GradReq = "write",
        aux_states: Any = None,
        group2ctx: Mapping[str, Context] | None = None,
    ) -> None:
        if not isinstance(ctx, Context):
            raise TypeError(f"ctx must be a Context, not {ctx!r}")
        self._symbol, self._ctx, self._group2ctx = copy.copy(symbol), ctx, group2ctx
        self._graph = graph = eliminate_common_subexpressions(self._symbol._graph)
        self.arg_arrays: list[NDArray] = _in_order("args", args, graph.arguments)
        self.aux_arrays: list[NDArray] = _in_order("aux_states", aux_states or [], graph.auxiliary)
        self.grad_arrays: list[Any] = _in_order("args_grad", args_grad or {}, graph.arguments, True)
        self._grad_req = requests_for(grad_req, graph.arguments)

        bound = zip(
            graph.arguments + graph.auxiliary, self.arg_arrays + self.aux_arrays, strict=True
        )
        arrays = dict(bound)
        self._inputs = [arrays[node] for node in graph.variables]
        position = {node: i for i, node in enumerate(graph.variables)}
        #: For each gradient to compute: the input's position, the buffer and the request.
        self._targets = []
        for node, grad, req in zip(graph.arguments, self.grad_arrays, self._grad_req, strict=True):
            if grad is not None and req != "null":
                if grad.shape != arrays[node].shape:
                    shapes = f"{grad.shape}, not {arrays[node].shape}"
                    raise MXNetError(f"the gradient array of {node.name} has shape {shapes}")
                self._targets.append((position[node], grad, req))

        trained = (graph.variables[position] for position, _, _ in self._targets)
        self._paths = footprint.gradient_paths(graph, trained)

        types = [dtypes.to_torch(array.dtype) for array in self._inputs]
        self._tables = inference.infer_from_tensors(graph, [x.shape for x in self._inputs], types)
        self._storage = storage_types.infer_storage(graph, [x.stype for x in self._inputs])
        #: Whether inference is random, so that `backward` cannot repeat it.
        self._draws = any(_draws_in_inference(node) for node in graph.nodes if node.op)
        self._monitor: tuple[Callable[..., Any], bool] | None = None
        self._plan = self._compile()
        for node, array in arrays.items():
            place = self._plan.place_for(node)
            if not group2ctx and array._place.is_gpu | place.is_gpu and array._place is not place:
                raise MXNetError(f"{node.name} is on {array.context}, but the executor is on {ctx}")
        self.outputs: list[NDArray] = [self._buffer(*entry) for entry in graph.outputs]
        self._last: tuple[list[Tensor], list[Tensor]] | None = None

    def _compile(self, observer: Any = None, hook: Any = None) -> Plan:
        groups = {name: place_of(ctx) for name, ctx in (self._group2ctx or {}).items()}
        arguments = self._graph, *self._tables, place_of(self._ctx), groups
        options = {"observer": observer, "hook": hook, "stateful": True}
        return storage_types.make_plan(self._storage, *arguments, **options)

    def _buffer(self, node: Node, output: int) -> NDArray:
        shape, dtype = self._tables[0][node][output], self._tables[1][node][output]
        place = self._plan.place_for(node)
        if not shape.complete:
            return wrap(NO_DATA, place)
        return saving.zeros(self._storage[node], shape.dims, dtype.dtype, place)

    @functools.cached_property
    def arg_dict(self) -> dict[str, NDArray]:
        """The arguments by name."""
        return _by_name([node.name for node in self._graph.arguments], self.arg_arrays)

    @functools.cached_property
    def grad_dict(self) -> dict[str, NDArray | None]:
        """The gradients by the name of their argument."""
        return _by_name([node.name for node in self._graph.arguments], self.grad_arrays)

    @functools.cached_property
    def aux_dict(self) -> dict[str, NDArray]:
        """The auxiliary states by name."""
        return _by_name([node.name for node in self._graph.auxiliary], self.aux_arrays)

    @functools.cached_property
    def output_dict(self) -> dict[str, NDArray]:
        """The outputs by name."""
        return _by_name([entry.name for entry in self._graph.outputs], self.outputs)

    @in_default_modes
    def _run(self, is_train: bool, for_backward: bool) -> list[Any]:
        self._last = None
        tensors: list[Any] = [
            x._contents.data if for_backward else x._contents for x in self._inputs
        ]
        leaves = []
        for position, _, _ in self._targets if for_backward else ():
            # Off the paths, so that nothing is kept behind a BlockGrad, it wants no gradient.
            on_path = self._graph.variables[position] in self._paths
            leaves.append(new_proxy(tensors[position]).requires_grad_(on_path))
            tensors[position] = with_proxy(tensors[position], leaves[-1])
        outer = state.recording, state.training
        state.recording, state.training = False, is_train
        try:
            results = self._plan(tensors, is_train, for_backward)
        finally:
            state.recording, state.training = outer
        if for_backward:
            self._last = [proxy_of(result) for result in results], leaves
        return results

    def forward(self, is_train: bool = False, **kwargs: Any) -> list[NDArray]:
        """Copy `kwargs` into the arguments of those names, and compute `outputs` in place."""
        for name, values in kwargs.items():
            if not isinstance(values, (NDArray, np.ndarray)):
                raise ValueError(f"{name} must be an NDArray or a NumPy array")
            if name not in self.arg_dict:
                raise TypeError(f"the symbol has no argument {name!r}")
            if values.shape != (shape := self.arg_dict[name].shape):
                raise ValueError(f"{name} was bound with shape {shape}, not {values.shape}")
            self.arg_dict[name][:] = values
        results = self._run(bool(is_train), bool(self._targets and (is_train or self._draws)))
        for (node, index), output, result in zip(
            self._graph.outputs, self.outputs, results, strict=True
        ):
            if not self._tables[0][node][index].complete:
                # Its shape depends on the data, so the buffer is dense and made anew.
                output._data, result = NO_DATA, result.data.to_dense()
            output._write(result.data)
        return list(self.outputs)

    def backward(self, out_grads: Any = None, is_train: bool = True) -> None:
        """Fill the gradient arrays. Outputs with no entry in `out_grads` count with ones."""
        if isinstance(out_grads, Mapping):
            out_grads = [out_grads[entry.name] for entry in self._graph.outputs]
        seeds = [out_grads] if isinstance(out_grads, NDArray) else list(out_grads or ())
        if not all(seed is None or isinstance(seed, NDArray) for seed in seeds):
            raise TypeError("out_grads must be NDArrays")
        del seeds[len(self.outputs) :]  # MXNet passes over any that are left.
        if not self._targets:
            return
        if self._last is None:
            # The last pass was for inference, and kept nothing.
            self._run(is_train=False, for_backward=True)
        assert self._last is not None
        results, leaves = self._last
        tensors = [None if seed is None else seed._data for seed in seeds]
        tensors += [None] * (len(results) - len(seeds))
        outer = state.recording, state.training
        state.recording, state.training = False, bool(is_train)
        try:
            grads = tape.differentiate(results, tensors, leaves, retain=True)
        finally:
            state.recording, state.training = outer
        for (_, buffer, req), grad in zip(self._targets, grads, strict=True):
            tape.accumulate_gradient(buffer, grad, req)

    def set_monitor_callback(self, callback: Callable[..., Any], monitor_all: bool = False) -> None:
        """Have `callback(name, handle)` see outputs and gradients, and inputs too if asked."""

        def report(name: str, node: Node, tensor: Tensor, place: Place) -> None:
            array = wrap(tensor.data.contiguous(), place)
            callback(name.encode(), array.handle.value)

        self._monitor = callback, monitor_all
        self._plan = self._compile(monitor(report, monitor_all), gradient_monitor(report))

    def copy_params_from(
        self,
        arg_params: Mapping[str, NDArray],
        aux_params: Mapping[str, NDArray] | None = None,
        allow_extra_params: bool = False,
    ) -> None:
        """Copy arrays into the arguments and auxiliary states of the same names."""
        for kind, given, own in (
            ("argument", arg_params, self.arg_dict),
            ("auxiliary state", aux_params or {}, self.aux_dict),
        ):
            for name, array in given.items():
                if name not in own:
                    if not allow_extra_params:
                        raise ValueError(f"the symbol has no {kind} {name!r}")
                elif array.shape != own[name].shape:
                    raise MXNetError(f"{name} must have shape {own[name].shape}, not {array.shape}")
                elif array is not own[name]:
                    array.copyto(own[name])

    def reshape(
        self, partial_shaping: bool = False, allow_up_sizing: bool = False, **kwargs: Any
    ) -> Executor:
        """An executor for other input shapes, over the same memory.

        `partial_shaping` lets arrays that are not named change shape, and `allow_up_sizing` lets
        arrays grow, into new memory.
        """
        graph = self._graph
        given = {x: declared(kwargs[x.name]) for x in graph.variables if x.name in kwargs}
        shapes = complete_shapes(graph, given, self._tables[1])

        def fitted(node: Node, array: Any) -> Any:
            shape = shapes[node]
            if array is None or array.shape == shape:
                return array
            if node.name not in kwargs and not partial_shaping:
                raise MXNetError(
                    f"{node.name} would change from {array.shape} to {shape}, and so share no "
                    "values with this executor. Pass partial_shaping=True if that is intended"
                )
            if math.prod(shape) <= array.size and array.stype == "default":
                return front_view(array, shape)
            if math.prod(shape) > array.size and not allow_up_sizing:
                raise MXNetError(
                    f"{node.name} would grow from {array.shape} to {shape}. "
                    "Pass allow_up_sizing=True to allocate it anew"
                )
            return saving.zeros(array.stype, shape, dtypes.to_torch(array.dtype), array._place)

        args = list(map(fitted, graph.arguments, self.arg_arrays))
        grads = list(map(fitted, graph.arguments, self.grad_arrays))
        aux = list(map(fitted, graph.auxiliary, self.aux_arrays))
        result = Executor(
            self._symbol, self._ctx, args, grads, self._grad_req, aux, self._group2ctx
        )
        for index, (old, new) in enumerate(zip(self.outputs, result.outputs, strict=True)):
            if old.stype == new.stype == "default" and new.shape and new.size <= old.size:
                result.outputs[index] = front_view(old, new.shape)
        if self._monitor is not None:
            result.set_monitor_callback(*self._monitor)
        return result

    def debug_str(self) -> str:
        """A listing of the graph, and an estimate of the memory that its inner values take."""
        megabytes = footprint.peak_bytes(self._graph, *self._tables, self._paths) >> 20
        totals = f"Total {megabytes} MB allocated\nTotal 0 TempSpace resource requested\n"
        return printing.describe(self._graph) + totals

    def get_optimized_symbol(self) -> Any:
        """The graph that runs, which computes a repeated expression once."""
        symbol = copy.copy(self._symbol)
        symbol._outputs = self._graph.copy().outputs
        return symbol


def front_view(array: NDArray, shape: tuple[int, ...]) -> NDArray:
    """A view of the first elements of `array`."""
    return wrap(array._data.view(-1)[: math.prod(shape)].view(shape), array._place)


def complete_shapes(
    graph: Graph, given: Mapping[Node, Any], types: inference.TypeTable
) -> dict[Node, tuple[int, ...]]:
    """The shape of every variable, or an error that lists those which cannot be inferred."""
    table = inference.infer_shapes(graph, given, types)
    if blanks := [f"{x.name}: {table[x][0]}" for x in graph.variables if not table[x][0].complete]:
        raise MXNetError(f"these shapes cannot be inferred; give them: {', '.join(blanks[:10])}")
    return {node: table[node][0].dims for node in graph.variables}
