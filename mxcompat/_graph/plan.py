"""Plans: choosing the kernel of each node of a graph, and keeping those choices."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import allocator, fast_paths, versions
from .._core.errors import MXNetError
from .._core.places import Place
from .._core.state import state
from .._core.torch_modes import in_default_modes
from .._ops import integer_gradients
from .._ops.framework.call import Call
from .._ops.framework.registry import Subgraph
from .._ops.framework.traits import Kernel
from .._ops.sparse.layout import values_of
from . import compiling, cpu_convolutions, early_pooling
from .fused.graph import FusedGraph, fuse
from .guards import Guards
from .inference import ShapeTable, TypeTable, infer_from_tensors
from .monitoring import Hook, Observer
from .nodes import Graph, Node
from .program import Program

#: The most sets of input shapes that a graph remembers, and the most plans that it keeps for them.
_MOST_LAYOUTS, _MOST_PLANS = 1024, 64


def settled_call(node: Node, shapes: ShapeTable, types: TypeTable) -> Call:
    """A node's call, with the parameters that only inference can tell."""
    call, shape = node.call, shapes[node][:1]
    if call.op.fill is None or not shape:
        return call
    if shape[0].complete:
        return call.filled(shape[0].dims, types[node][0].dtype)
    if not node.inputs:
        raise MXNetError(f"the shape of {node.name!r} cannot be inferred beyond {shape[0]}")
    return call


class Plan:
    """Runs `graph` for inputs like those that `shapes` and `types` were inferred from.

    `groups` places the nodes that have a `ctx_group`. If `stateful`, custom operators last from one
    run to the next. Inference on a CPU fuses convolutions, unless the plan is `unfused`. Without
    `use_fast_paths`, it rounds as a converted model does.
    """

    def __init__(
        self,
        graph: Graph,
        shapes: ShapeTable,
        types: TypeTable,
        place: Place,
        groups: Mapping[str, Place] | None = None,
        observer: Observer | None = None,
        stateful: bool = False,
        unfused: bool = False,
        hook: Hook | None = None,
        use_fast_paths: bool = True,
    ) -> None:
        self._graph, self._types, self._guards = graph, types, Guards(shapes)
        self._place, self._groups, self._stateful = place, groups or {}, stateful
        self._observer, self._hook = observer, hook
        self._operators = [node for node in graph.nodes if node.op is not None]
        self._calls = {node: node.call for node in self._operators}
        for node in self._operators:
            if node.call.op.fill is not None:
                self._calls[node] = settled_call(node, shapes, types)
                self._guards.ask(functools.partial(self._settled_attrs, node))
        self._fast = use_fast_paths and fast_paths.enabled
        custom = any("site" in node.call.supplied for node in self._operators)
        self._optimized = self._fast and not (unfused or custom or groups or observer)
        self._optimized_for_cpu = self._optimized and place.device.type == "cpu"
        auxiliary = set(graph.auxiliary)
        self._changed = [i for i, node in enumerate(graph.variables) if node in auxiliary]

    def _settled_attrs(self, node: Node, shapes: ShapeTable) -> dict[str, str]:
        return settled_call(node, shapes, self._types).attrs

    def place_for(self, node: Node) -> Place:
        """Where `node` runs."""
        return self._groups.get(node.attrs.get("__ctx_group__", ""), self._place)

    def suits(self, shapes: ShapeTable) -> bool:
        """Whether this plan is also the one for other shapes of the same dtypes."""
        # Each of these asks its own questions as it is made.
        _ = self._channels_last, self._fused
        return self._guards.hold_for(shapes)

    def _kernel(self, node: Node, plain: bool) -> Kernel:
        call, types = self._calls[node], self._types
        kernel = call.plain if plain else call.function
        cells = [*(types[source][output] for source, output in node.inputs), *types[node]]
        if not all(cell.dtype.is_floating_point for cell in cells):
            kernel = integer_gradients.kernel_for(call, kernel)
        if node.subgraphs:
            bodies = [Plans(subgraph).on(self.place_for(node)) for subgraph in node.subgraphs]
            return functools.partial(_with_subgraphs, kernel, bodies, "training" in call.supplied)
        return kernel

    @functools.cached_property
    def _channels_last(self) -> set[Node]:
        """The convolutions that may work in that layout."""
        if not (self._optimized_for_cpu and cpu_convolutions.can_gain(self._operators)):
            return set()
        tables = self._guards, self._types
        return {node for node in self._operators if cpu_convolutions.is_plain(node, *tables)}

    @functools.cached_property
    def _program(self) -> Program:
        compiled = self._optimized and compiling.is_wanted()
        kernels = {}
        for node in self._operators:
            # The compiler chooses its own kernels and layouts.
            kernel = self._kernel(node, plain=compiled or not self._fast)
            if not compiled and node in self._channels_last:
                kernel = cpu_convolutions.with_layout(node, kernel)
            if self._hook is not None:
                kernel = self._hook(node, self.place_for(node), kernel)
            kernels[node] = kernel
        return self._write(self._graph, kernels, self._observer, compiled)

    def _write(
        self, graph: Graph, kernels: dict[Node, Kernel], observer: Observer | None, compiled: bool
    ) -> Program:
        if self._optimized_for_cpu and not (compiled or self._hook):
            early_pooling.activate_after_max_pooling(graph, kernels)
        places = {node: self.place_for(node) for node in kernels}
        moves = any(x.device != self._place.device for x in self._groups.values())
        return Program(graph, kernels, places, moves, observer, self._stateful, compiled)

    @functools.cached_property
    def _fused(self) -> tuple[Program, FusedGraph] | None:
        """The program for inference, if it differs, and its graph."""
        found = fuse(self._graph, self._guards, self._types) if self._optimized_for_cpu else None
        if found is None:
            return None
        originals = found.originals
        kernels = {
            node: self._kernel(originals[node], False) if node in originals else node.call.function
            for node in found.graph.nodes
            if node.op is not None
        }
        return self._write(found.graph, kernels, None, False), found

    @in_default_modes
    def __call__(
        self, inputs: Sequence[Tensor], training: bool, grad: bool = False
    ) -> list[Tensor]:
        """The outputs, which may alias `inputs`: a tensor for each of the graph's variables."""
        allocator.release_holes()
        if not (training or grad) and self._fused:
            program, fused = self._fused
            arguments, changed = fused.arrange(inputs), fused.changed
        else:
            program, arguments, changed = self._program, list(inputs), self._changed
        try:
            return program(arguments, training, grad)
        finally:
            for index in changed:
                versions.bump_version(values_of(inputs[index]))


def _with_subgraphs(
    kernel: Kernel,
    bodies: Sequence[Callable[[bool], Subgraph]],
    wants_mode: bool,
    *inputs: Tensor,
    training: bool,
    **supplied: Any,
) -> Any:
    if wants_mode:
        supplied["training"] = training
    return kernel(*[body(training) for body in bodies], *inputs, **supplied)


class Plans:
    """The plans of one graph. One serves all the shapes for which its guards hold."""

    def __init__(self, graph: Graph, observer: Observer | None = None) -> None:
        self._graph, self._observer = graph, observer
        self._by_layout: dict[Hashable, Plan] = {}
        #: Each plan with what it was made for beside shapes, the most recently matched last.
        self._plans: list[tuple[Hashable, Plan]] = []
        self._lock = threading.Lock()

    def _kinds(self, tensors: Sequence[Any]) -> tuple[Any, ...]:
        """All that a plan assumes of its inputs beside shapes: their dtypes, and perhaps more."""
        return (tuple([x.dtype for x in tensors]),)

    def _make(self, kinds: tuple[Any, ...], *arguments: Any) -> Plan:
        return Plan(self._graph, *arguments, observer=self._observer)  # type: ignore[misc]

    def find(self, tensors: Sequence[Any], place: Place) -> Plan:
        """The plan for a tensor like each of `tensors`, in the order of the graph's variables."""
        kinds = (*self._kinds(tensors), place, state.np_shape, fast_paths.enabled)
        shapes = tuple([x.shape for x in tensors])
        plan = self._by_layout.get((shapes, kinds))
        if plan is None:
            if len(tensors) != len(self._graph.variables):
                names = [node.name for node in self._graph.variables]
                raise MXNetError(f"the graph takes {len(names)} inputs {names}, got {len(tensors)}")
            with self._lock:
                plan = self._shared_or_new(shapes, kinds, place)
                if len(self._by_layout) >= _MOST_LAYOUTS:
                    del self._by_layout[next(iter(self._by_layout))]
                self._by_layout[shapes, kinds] = plan
        return plan

    def _shared_or_new(
        self, shapes: Sequence[Sequence[int]], kinds: tuple[Any, ...], place: Place
    ) -> Plan:
        alike = [plan for made_for, plan in reversed(self._plans) if made_for == kinds]
        types = alike[0]._types if alike else None
        tables = infer_from_tensors(self._graph, shapes, kinds[0], types)
        plan = next((x for x in alike if fast_paths.enabled and x.suits(tables[0])), None)
        if plan is not None:
            fast_paths.SHARED_PLANS.hits += 1
            self._plans.remove((kinds, plan))
        else:
            plan = self._make(kinds, *tables, place)
            if len(self._plans) >= _MOST_PLANS:
                _, oldest = self._plans.pop(0)
                self._by_layout = {k: x for k, x in self._by_layout.items() if x is not oldest}
        self._plans.append((kinds, plan))
        return plan

    def on(self, place: Place) -> Callable[[bool], Subgraph]:
        """For either value of `training`, the graph as the function that control flow calls."""

        def run(training: bool, *tensors: Tensor) -> list[Tensor]:
            return self.find(tensors, place)(tensors, training, torch.is_grad_enabled())

        return lambda training: functools.partial(run, training)
