"""Putting model.py and its state_dict together."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ..._graph.nodes import Entry
from ..checkpoint import Checkpoint
from . import norms, text
from .attributes import Attribute, WeightSlice, declaration, join_path
from .library import MODEL_IMPORTS, import_block
from .writer import Writer

_HEADER = '''"""A model converted from an MXNet checkpoint. It needs PyTorch alone.

conversion.json gives the original names of the inputs, the outputs and the weights.
"""'''

_LOAD = '''def load(path=None):
    """The model with its weights, in eval mode. By default they come from model.pt."""
    path = path or Path(__file__).with_name("model.pt")
    model = Model()
    model.load_state_dict(torch.load(path, map_location="cpu", weights_only=True))
    return model.eval()'''


@dataclasses.dataclass
class Program:
    """model.py and its state_dict."""

    source: str
    state: dict[str, Tensor]
    #: For each key of `state` that comes from the checkpoint, the array or the part that it holds.
    weights: dict[str, WeightSlice]
    #: The methods that the user must write.
    unfinished: list[str]

    def instantiate(self, **scope: object) -> nn.Module:
        """The model with its weights, in eval mode. `scope` holds further globals for it."""
        names: dict[str, Any] = {**scope, "__name__": "converted_model", "__file__": "model.py"}
        exec(compile(self.source, "model.py", "exec"), names)
        # Making layers draws their initial weights, which must not move the caller's stream.
        with torch.random.fork_rng(devices=[]):
            model = names["Model"]()
        model.load_state_dict(self.state)
        return model.eval()

    @property
    def parameters(self) -> dict[str, list[str]]:
        """For each of MXNet's arrays, the keys of `state` that hold it."""
        keys = collections.defaultdict(list)
        for key, weight in self.weights.items():
            keys[weight.variable.name].append(key)
        return dict(keys)


def _flat_declarations(attributes: Sequence[Attribute]) -> list[str]:
    rows = []
    for attribute in attributes:
        name = attribute.name
        rows += declaration(name, attribute.kind, attribute.constructor)
        for path, (owner, owned) in attribute.ties.items():
            tied = text.parse(join_path("self", owner.name, owned))
            rows += text.lines(8, f"self.{name}.{path} = ", tied)
        rows += [f"        self.{name}.{path}.requires_grad_(False)" for path in attribute.frozen]
    return rows


def _train_method(always_eval: Sequence[str]) -> list[str]:
    return [
        "    def train(self, mode=True):",
        "        super().train(mode)",
        "        # These use their stored statistics in training too.",
        *(f"        {layer}.eval()" for layer in always_eval),
        "        return self",
    ]


def _source(writer: Writer, traced: bool) -> str:
    attributes = list(writer.attributes.by_name.values())
    rows = _flat_declarations(attributes)
    always_eval = [f"self.{x.name}" for x in attributes if x.always_eval]
    read = {name for method in (writer.forward, *writer.methods) for name in method.reads}
    helpers, imports = writer.library.render(read)
    reserved = {*writer.library.names, *MODEL_IMPORTS}
    start = ["    def __init__(self):", "        super().__init__()", *rows]
    methods = [start + ["        self.train()"] * bool(always_eval)] * bool(rows)
    methods += [_train_method(always_eval)] * bool(always_eval)
    methods.append(writer.forward.render(reserved, traced))
    methods += [method.render(reserved) for method in writer.methods]
    methods += writer.stubs.values()
    model = "class Model(nn.Module):\n" + "\n\n".join(map("\n".join, methods))
    imports |= {line for name, line in MODEL_IMPORTS.items() if name != "F" or name in read}
    classes = norms.subclasses((x.constructor for x in attributes), writer.info.unusual_strides)
    head = f"{_HEADER}\n\n{import_block(imports)}"
    return "\n\n\n".join([head, *classes, model, _LOAD, *helpers]) + "\n"


def _program(writer: Writer, source: str, paths: Mapping[Attribute, str]) -> Program:
    state: dict[str, Tensor] = {}
    weights: dict[str, WeightSlice] = {}
    for attribute, prefix in paths.items():
        for path, weight in attribute.weights.items():
            weights[key := join_path(prefix, path)] = weight
            state[key] = weight.of(writer.checkpoint.weights[weight.variable])
        state |= {join_path(prefix, path): x for path, x in attribute.overrides.items()}
    return Program(source, state, weights, list(writer.stubs))


def build_program(checkpoint: Checkpoint) -> Program:
    """The PyTorch for a checkpoint."""
    writer = Writer(checkpoint)
    paths = {attribute: name for name, attribute in writer.attributes.by_name.items()}
    return _program(writer, _source(writer, traced=False), paths)


def build_traced(
    checkpoint: Checkpoint, values: dict[Entry, Tensor | None]
) -> tuple[Program, Callable[..., None]]:
    """The flat program, but calling `watch` around each statement; and a `watch` for it.

    That puts each node's outputs in `values`. They are None while the node runs.
    """
    writer = Writer(checkpoint)

    def watch(number: int, *results: Tensor | Sequence[Tensor]) -> None:
        if (node := writer.forward.statements[number].node) is not None:
            values[Entry(node)] = None
            flat = [x for y in results for x in ([y] if isinstance(y, Tensor) else y)]
            values.update(zip(node.outputs, flat, strict=False))

    paths = {attribute: name for name, attribute in writer.attributes.by_name.items()}
    return _program(writer, _source(writer, traced=True), paths), watch
