"""Plans: a graph compiled to straight-line Python over tensors."""

from __future__ import annotations

import functools
import traceback
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

import torch
from torch import Tensor

from .._core import fast_paths, versions
from .._core.errors import MXNetError, explain
from .._core.places import Place
from .._core.state import process, state
from .._core.torch_modes import in_default_modes
from .._ops import integer_gradients
from .._ops.framework.call import Call
from .._ops.framework.registry import Site, Subgraph
from .._ops.framework.traits import Kernel
from .._ops.sparse.layout import values_of
from . import compiling, cpu_convolutions, loss_heads
from .fused.graph import fuse
from .inference import ShapeTable, TypeTable, infer_from_tensors
from .monitoring import Hook, Observer
from .nodes import Entry, Graph, Node

_PLAN_LIMIT = 64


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


def _as_list(results: Any) -> Sequence[Tensor]:
    return (results,) if isinstance(results, Tensor) else results


class Plan:
    """Runs `graph` for inputs like those that `shapes` and `types` were inferred from.

    Parameters are parsed once, and each value is dropped after its last use. `groups` places the
    nodes that have a `ctx_group`. If `stateful`, custom operators last from one run to the next.
    Inference on a CPU fuses convolutions, unless the plan is `unfused`. Without `use_fast_paths`,
    it rounds as a converted model does. No text from the graph enters the generated source.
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
        self._source = graph, shapes, types
        self._place, self._groups, self._stateful = place, groups or {}, stateful
        self._operators = [node for node in graph.nodes if node.op is not None]
        self._scope: dict[str, Any] = {"listed": _as_list, "observe": observer, "Site": Site}
        self._calls: dict[str, Call] = {}
        self._spread = any(x.device != place.device for x in self._groups.values())
        custom = any("site" in node.call.supplied for node in self._operators)
        use_fast_paths = use_fast_paths and fast_paths.enabled
        unfused = unfused or not use_fast_paths or custom or bool(groups) or observer is not None
        self._fuses = not unfused and place.device.type == "cpu"
        compiled = not unfused and compiling.is_wanted()
        # The compiler chooses its own kernels and layouts.
        self._plain = compiled or not use_fast_paths
        names = {Entry(node): f"x{i}" for i, node in enumerate(graph.variables)}
        lines = ["def run(inputs, training):", f" [{', '.join(names.values())}] = inputs"]
        last_use = {entry: node for node in self._operators for entry in node.inputs}
        heads = loss_heads.avoidable_heads(graph)
        kept = {*graph.outputs, *heads}
        for number, node in enumerate(self._operators):
            names |= {entry: f"v{number}_{entry.output}" for entry in node.outputs}
            line = self._statement(number, node, settled_call(node, shapes, types), names)
            if hook is not None:
                name = f"f{number}"
                self._scope[name] = hook(node, self.place_for(node), self._scope[name])
            dead = {
                e for e in (*node.inputs, *node.outputs) if last_use.get(e, node) is node
            } - kept
            lines.append(
                line + (f"; del {', '.join(sorted(names[e] for e in dead))}" if dead else "")
            )
        outputs, roots = (", ".join(names[entry] for entry in x) for x in (graph.outputs, heads))
        lines.append(
            f" return attach_loss_roots([{outputs}], [{roots}])"
            if heads
            else f" return [{outputs}]"
        )
        self._scope["attach_loss_roots"] = loss_heads.attach_loss_roots
        exec(compile("\n".join(lines), "<plan>", "exec"), self._scope)
        self._run = self._scope.pop("run")
        auxiliary = set(graph.auxiliary)
        self._changed = [i for i, node in enumerate(graph.variables) if node in auxiliary]
        laid_out = self._fuses and not compiled and cpu_convolutions.can_gain(self._operators)
        for number, node in enumerate(self._operators):
            name = f"f{number}"
            if laid_out and cpu_convolutions.is_plain(node, shapes, types):
                self._scope[name] = cpu_convolutions.choose(node, shapes, self._scope[name])
        self._fastest = compiling.Compiled(self._run) if compiled else self._run

    @functools.cached_property
    def _fused(self) -> tuple[Plan, Callable[[Sequence[Tensor]], list[Any]]] | None:
        """The plan for inference, if it differs, and what makes its inputs of ours."""
        found = fuse(*self._source) if self._fuses else None
        if found is None:
            return None
        tables = found.graph, found.shapes, found.types
        return Plan(*tables, self._place, unfused=True), found.arrange

    def place_for(self, node: Node) -> Place:
        """Where `node` runs."""
        return self._groups.get(node.attrs.get("__ctx_group__", ""), self._place)

    def _gives_one_tensor(self, call: Call) -> bool:
        return call.op.signature.gives_one_tensor

    def _kernel(self, node: Node, call: Call) -> Kernel:
        kernel, types = call.plain if self._plain else call.function, self._source[2]
        cells = [*(types[source][output] for source, output in node.inputs), *types[node]]
        if all(cell.dtype.is_floating_point for cell in cells):
            return kernel
        return integer_gradients.kernel_for(call, kernel)

    def _statement(self, number: int, node: Node, call: Call, names: dict[Entry, str]) -> str:
        place = f"p{number}"
        self._calls[f"f{number}"] = call
        self._scope |= {
            f"f{number}": self._kernel(node, call),
            place: self.place_for(node),
            f"n{number}": node,
        }
        inputs = [names[entry] for entry in node.inputs]
        arguments = [
            f"{name}.data"
            if i in call.mutated
            else f"{name}.to({place}.device)"
            if self._spread
            else name
            for i, name in enumerate(inputs)
        ]
        for index, subgraph in enumerate(node.subgraphs):
            self._scope[f"g{number}_{index}"] = Plans(subgraph).on(self._scope[place])
            arguments.insert(index, f"g{number}_{index}(training)")
        supplied = {
            "training": "training",
            "ctx": f"{place}.device",
            "generator": f"{place}.generator",
            "site": f"s{number}" if self._stateful else f"Site({place}, in_graph=True)",
        }
        if "site" in call.supplied:
            self._scope[f"s{number}"] = Site(self._scope[place], in_graph=True)
        arguments += [f"{key}={supplied[key]}" for key in call.supplied]
        results = f"[{', '.join(names[entry] for entry in node.outputs)}]"
        value = f"f{number}({', '.join(arguments)})"
        lone = self._gives_one_tensor(call)
        line = f" {results[1:-1]} = {value}" if lone else f" {results} = listed({value})"
        if self._scope["observe"] is not None:
            line += f"; observe(n{number}, [{', '.join(inputs)}], {results}, {place})"
        return line

    @in_default_modes
    def __call__(
        self, inputs: Sequence[Tensor], training: bool, grad: bool = False
    ) -> list[Tensor]:
        """The outputs, which may alias `inputs`: a tensor for each of the graph's variables."""
        if not (training or grad) and self._fused:
            plan, arrange = self._fused
            return plan(arrange(inputs), False)
        run, code = self._fastest, self._run.__code__
        if (profiler := process.profiler) is not None:
            watched = {
                name: functools.partial(profiler, call, self._scope[name])
                for name, call in self._calls.items()
            }
            run = FunctionType(code, self._scope | watched)
        try:
            with torch.set_grad_enabled(grad):
                return run(inputs, training)
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            line = next((n for frame, n in frames if frame.f_code is code), 0)
            if not 0 <= line - 3 < len(self._operators):
                raise
            node = self._operators[line - 3]
            raise explain(error, f"node {node.name!r}: {node.call.op.name}") from error
        finally:
            for index in self._changed:
                versions.bump_version(values_of(inputs[index]))


class Plans:
    """The plans of one graph: one for each set of shapes, dtypes and place that it meets."""

    def __init__(self, graph: Graph, observer: Observer | None = None) -> None:
        self._graph, self._observer = graph, observer
        self._plans: dict[tuple[Any, ...], Plan] = {}

    def _layout(self, tensors: Sequence[Any]) -> tuple[Any, ...]:
        """All that a plan assumes of its inputs: their shapes, their dtypes, and perhaps more."""
        return tuple([x.shape for x in tensors]), tuple([x.dtype for x in tensors])

    def _make(self, layout: tuple[Any, ...], *arguments: Any) -> Plan:
        return Plan(self._graph, *arguments, observer=self._observer)  # type: ignore[misc]

    def find(self, tensors: Sequence[Any], place: Place) -> Plan:
        """The plan for a tensor like each of `tensors`, in the order of the graph's variables."""
        layout = self._layout(tensors)
        plan = self._plans.get(key := (layout, place, state.np_shape, fast_paths.enabled))
        if plan is None:
            if len(tensors) != len(self._graph.variables):
                names = [node.name for node in self._graph.variables]
                raise MXNetError(f"the graph takes {len(names)} inputs {names}, got {len(tensors)}")
            tables = infer_from_tensors(self._graph, *layout[:2])
            if len(self._plans) >= _PLAN_LIMIT:
                self._plans.clear()
            plan = self._plans[key] = self._make(layout, *tables, place)
        return plan

    def on(self, place: Place) -> Callable[[bool], Subgraph]:
        """For either value of `training`, the graph as the function that control flow calls."""

        def run(training: bool, *tensors: Tensor) -> list[Tensor]:
            return self.find(tensors, place)(tensors, training, torch.is_grad_enabled())

        return lambda training: functools.partial(run, training)
