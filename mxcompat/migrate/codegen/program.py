"""Walking a checkpoint's graph, and putting model.py together."""

from __future__ import annotations

import collections
import dataclasses
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core.errors import MXNetError
from ..._graph import inference
from ..._graph.nodes import Entry, Graph
from ..._graph.plan import settled_call
from ..._ops.framework.call import Call
from ..._ops.sparse.storage_rules import GRAPH_OPERATORS
from ..checkpoint import Checkpoint
from . import expressions, fallback, helpers, layers, layouts, recurrent, text  # noqa: F401
from .body import Body
from .free_sizes import FreeSizes
from .module import Module
from .naming import layer_name
from .site import EMITTERS, Facts, Site

_HEADER = '''"""A model converted from an MXNet checkpoint. It needs PyTorch alone.

conversion.json gives the original names of the inputs, the outputs and the weights.
"""'''

_LOAD = '''def load(path=None):
    """The model with its weights, in eval mode. By default they come from model.pt."""
    path = path or Path(__file__).with_name("model.pt")
    model = Model()
    model.load_state_dict(torch.load(path, map_location="cpu", weights_only=True))
    return model.eval()
'''


@dataclasses.dataclass
class Program:
    """model.py and its state_dict."""

    source: str
    state: dict[str, Tensor]
    #: For each of MXNet's arrays, the keys of `state` that hold it.
    parameters: dict[str, list[str]]
    #: The methods that the user must write.
    unfinished: list[str]
    #: From a dict, the source of a twin that fills it with each output, and the `watch` it calls.
    traced: Callable[[dict[Entry, Any]], tuple[str, Callable[..., None]]]


class _Writer:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.module, self.library = Module(checkpoint), helpers.Library()
        self.free_sizes = FreeSizes(checkpoint)
        self.methods: list[Body] = []
        self.stubs: dict[str, list[str]] = {}
        self.forward = Body("forward", checkpoint.inputs, self.module.shorten)
        loose = {self.forward.placeholder(""): node for node in checkpoint.weights}
        self.forward.values |= {Entry(node): name for name, node in loose.items()}
        for node in checkpoint.inputs:
            dtype = checkpoint.types[node][0].dtype if node in checkpoint.types else None
            if dtype in (torch.float16, torch.bfloat16):
                # MXNet cast whatever it was fed, and pipelines rarely make half-precision data.
                self.forward.convert_parameter(node, self.module.dtype(dtype))
        facts = Facts(checkpoint.shapes, checkpoint.types, checkpoint.weights)
        self._write(checkpoint.graph, facts, self.forward)
        read = self.forward.reads
        self.loose = {name: self.module.weight(x) for name, x in loose.items() if name in read}

    def _write(self, graph: Graph, facts: Facts, body: Body) -> None:
        facts.readers = readers = collections.defaultdict(list)
        for node in graph.nodes:
            for source, _ in node.inputs:
                readers[source].append(node)
        for node in graph.nodes:
            if node.op is not None:
                self._node(Site(node, facts, self.module, body, self.library))
        body.finish(graph.outputs, as_list=body is not self.forward)

    def _node(self, site: Site) -> None:
        node, several = site.node, len(site.node.outputs) != 1
        for emitter in EMITTERS.get(site.op, ()):
            if (expression := emitter(site)) is not None:
                return site.body.assign(node, expression, several)
        if site.op in GRAPH_OPERATORS:
            raise MXNetError(
                f"node {node.name!r}: {site.op} needs csr arrays, and a model has none"
            )
        if site.op == "Custom":
            return site.body.assign(node, self._stub(site), several)
        call = settled_call(node, site.facts.shapes, site.facts.types)  # type: ignore[arg-type]
        overrides = self._inferred_sizes(site, call)
        expression = None if node.subgraphs else fallback.inlined(site, call, overrides)
        if expression is None:
            expression = fallback.called(site, call, overrides, self.library, self._subgraphs(site))
        return site.body.assign(node, expression, fallback.returns_sequence(call))

    def _subgraphs(self, site: Site) -> list[str]:
        node, facts = site.node, site.facts
        if not node.subgraphs:
            return []
        roles = [argument.name for argument in node.call.op.arguments[: len(node.subgraphs)]]
        tables = inference.subgraph_tables(node, facts.shapes, facts.types)  # type: ignore[arg-type]
        names = []
        for role, graph, (shapes, types) in zip(roles, node.subgraphs, tables, strict=True):
            name = self.module.names.new(f"{layer_name(node)}_{role}", "part")
            body = Body(name, graph.variables, self.module.shorten)
            self._write(graph, Facts(shapes, types), body)
            self.methods.append(body)
            names.append(f"self.{body.name}")
        return names

    def _inferred_sizes(self, site: Site, call: Call) -> dict[str, str]:
        """Parameters that were left to inference, in terms of the inputs' sizes."""
        node = site.node
        given, settled = (
            getattr(node.call.params, "shape", None),
            getattr(call.params, "shape", None),
        )
        counts = getattr(node.call.params, "infer_range", False) and site.p.stop is None
        if given == settled and not counts:
            return {}
        if site.body is not self.forward:
            warnings.warn(
                f"the size of {node.name!r} is fixed at what the inputs gave", stacklevel=2
            )
            return {}
        sizes = []
        for axis, size in enumerate(site.facts.shapes[node][0].dims):
            found = None if given and given[axis] > 0 else self.free_sizes.source_of(node, axis)
            if found is not None:
                factor, variable, input_axis = found
                size = f"{site.body.values[Entry(variable)]}.shape[{input_axis}]"
                size = size if factor == 1 else f"{factor} * {size}"
            sizes.append(str(size))
        if counts:
            start, step = map(text.literal, (site.p.start, site.p.step))
            return {"stop": f"{start} + {step} * ({sizes[0]} // {site.p.repeat})"}
        return {"shape": f"({', '.join(sizes)},)"}

    def _stub(self, site: Site) -> str:
        p, count = site.p, len(site.node.outputs)
        name = self.module.names.new(f"custom_{layer_name(site.node)}", "custom")
        names = text.Names({"self", *text.BUILTINS})
        parameters = [names.new(layer_name(source), "input") for source, _ in site.node.inputs]
        message = (
            f"write Model.{name}: MXNet's Custom operator {p.op_type!r}, with options {p.options}"
        )
        self.stubs[name] = [
            *text.signature(4, name, ["self", *parameters]),
            f"        # TODO: port this operator. It returns {count} tensor{'s' * (count != 1)}.",
            *text.lines(8, "raise ", text.parse(f"NotImplementedError({text.literal(message)})")),
        ]
        return text.call(f"self.{name}", *site.inputs)

    def _train_method(self) -> list[str]:
        return [
            "    def train(self, mode=True):",
            "        super().train(mode)",
            "        # These use their stored statistics in training too.",
            *(f"        self.{name}.eval()" for name in self.module.always_eval),
            "        return self",
        ]

    def source(self, traced: bool = False) -> str:
        read = {name for body in (self.forward, *self.methods) for name in body.reads}
        definitions, imports = self.library.render(read)
        reserved = {*self.library.names, *helpers.MODEL_IMPORTS}
        frozen = bool(self.module.always_eval)
        start = ["    def __init__(self):", "        super().__init__()", *self.module.rows]
        methods = [start + ["        self.train()"] * frozen] * bool(self.module.rows)
        methods += [self._train_method()] * frozen
        for body in (self.forward, *self.methods):
            main = body is self.forward
            parameters, rows = body.render(reserved, self.loose if main else {}, traced and main)
            methods.append([*text.signature(4, body.name, ["self", *parameters]), *rows])
        methods += self.stubs.values()
        model = "class Model(nn.Module):\n" + "\n\n".join(map("\n".join, methods))
        imports |= {
            line for name, line in helpers.MODEL_IMPORTS.items() if name != "F" or name in read
        }
        head = f"{_HEADER}\n\n{helpers.import_block(imports)}"
        return "\n\n\n".join([head, model, _LOAD.rstrip(), *definitions]) + "\n"

    def traced(self, values: dict[Entry, Any]) -> tuple[str, Callable[..., None]]:
        def watch(number: int, *results: Any) -> None:
            node = self.forward.statements[number].node
            if node is None:
                return
            flat: Sequence[Any] = results or [None]
            flat = flat[0] if isinstance(flat[0], (list, tuple)) else flat
            values.update(zip(node.outputs, flat, strict=False))

        return self.source(traced=True), watch


def build_program(checkpoint: Checkpoint) -> Program:
    """The PyTorch for a checkpoint."""
    writer = _Writer(checkpoint)
    module = writer.module
    parameters = dict(module.parameters)
    return Program(writer.source(), module.state, parameters, list(writer.stubs), writer.traced)
