"""A graph and its kernels, compiled to straight-line Python over tensors."""

from __future__ import annotations

import functools
import traceback
from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import Any

import torch
from torch import Tensor

from .._core.errors import explain
from .._core.places import Place
from .._core.state import process
from .._ops.framework.registry import Site
from .._ops.framework.traits import Kernel
from .._ops.sparse.kernels import as_sequence
from . import compiling, loss_heads
from .monitoring import Observer
from .nodes import Entry, Graph, Node

#: The number of the line of the first node.
_FIRST_LINE = 3


class Program:
    """Runs each node of `graph` by its kernel, and drops each value after its last use.

    With `moves`, a node's inputs are first moved to its place. If `stateful`, custom operators
    last from one run to the next. No text from the graph enters the generated source.
    """

    def __init__(
        self,
        graph: Graph,
        kernels: Mapping[Node, Kernel],
        places: Mapping[Node, Place],
        moves: bool,
        observer: Observer | None,
        stateful: bool,
        compiled: bool,
    ) -> None:
        self.nodes, self._moves, self._stateful = list(kernels), moves, stateful
        self._scope: dict[str, Any] = {"listed": as_sequence, "observe": observer, "Site": Site}
        self._scope["attach_loss_roots"] = loss_heads.attach_loss_roots
        names = {Entry(node): f"x{i}" for i, node in enumerate(graph.variables)}
        lines = ["def run(inputs, training):", f" [{', '.join(names.values())}] = inputs"]
        last_use = {entry: node for node in self.nodes for entry in node.inputs}
        heads = loss_heads.avoidable_heads(graph)
        kept = {*graph.outputs, *heads}
        for number, node in enumerate(self.nodes):
            self._scope |= {f"f{number}": kernels[node], f"p{number}": places[node]}
            outputs = node.outputs
            names |= {entry: f"v{number}_{entry.output}" for entry in outputs}
            line = self._statement(number, node, outputs, names)
            dead = {e for e in (*node.inputs, *outputs) if last_use.get(e, node) is node} - kept
            lines.append(
                f"{line}; del {', '.join(sorted(map(names.__getitem__, dead)))}" if dead else line
            )
        results, roots = (", ".join(names[entry] for entry in x) for x in (graph.outputs, heads))
        value = f"attach_loss_roots([{results}], [{roots}])" if heads else f"[{results}]"
        exec(compile("\n".join([*lines, f" return {value}"]), "<plan>", "exec"), self._scope)
        self._run = self._scope.pop("run")
        self._fastest = compiling.Compiled(self._run) if compiled else self._run

    def _statement(
        self, number: int, node: Node, outputs: Sequence[Entry], names: dict[Entry, str]
    ) -> str:
        call, place, inputs = node.call, f"p{number}", [names[entry] for entry in node.inputs]
        moved = f".to({place}.device)" if self._moves else ""
        arguments = [
            name + (".data" if i in call.mutated else moved) for i, name in enumerate(inputs)
        ]
        supplied = {
            "training": "training",
            "ctx": f"{place}.device",
            "generator": f"{place}.generator",
            "site": f"s{number}" if self._stateful else f"Site({place}, in_graph=True)",
        }
        if "site" in call.supplied:
            self._scope[f"s{number}"] = Site(self._scope[place], in_graph=True)
        # Subgraphs run in the mode of their node.
        wanted = dict.fromkeys((*call.supplied, *["training"] * bool(node.subgraphs)))
        arguments += [f"{key}={supplied[key]}" for key in wanted]
        results = ", ".join(names[entry] for entry in outputs)
        value = f"f{number}({', '.join(arguments)})"
        lone = call.op.signature.gives_one_tensor
        line = f" {results} = {value}" if lone else f" [{results}] = listed({value})"
        if self._scope["observe"] is not None:
            self._scope[f"n{number}"] = node
            line += f"; observe(n{number}, [{', '.join(inputs)}], [{results}], {place})"
        return line

    def __call__(self, inputs: Sequence[Any], training: bool, grad: bool) -> list[Tensor]:
        run, code = self._fastest, self._run.__code__
        if (profiler := process.profiler) is not None:
            timed = {
                f"f{number}": functools.partial(profiler, node.call, self._scope[f"f{number}"])
                for number, node in enumerate(self.nodes)
            }
            run = FunctionType(code, self._scope | timed)
        try:
            with torch.set_grad_enabled(grad):
                return run(inputs, training)
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            number = next((n for frame, n in frames if frame.f_code is code), 0) - _FIRST_LINE
            if not 0 <= number < len(self.nodes):
                raise
            node = self.nodes[number]
            raise explain(error, f"node {node.name!r}: {node.call.op.name}") from error
