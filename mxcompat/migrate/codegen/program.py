"""Putting model.py and its state_dict together."""

from __future__ import annotations

import ast
import collections
import dataclasses
import runpy
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from ..._graph.nodes import Entry
from ..checkpoint import Checkpoint
from . import norms, text
from .attributes import Layout, WeightSlice, declaration, from_self, join_path
from .blocks import restructure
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

_OPERATORS_HEADER = (
    '''"""The operators of MXNet's that model.py calls, and that PyTorch lacks."""'''
)

_LOAD_OPERATORS = """\
# Loaded by its path, so that each converted model gets its own, however it is imported.
_operators = runpy.run_path(str(Path(__file__).with_name("operators.py")))"""

#: The block form keeps an operator in model.py if its source has at most this many lines.
_LONG = 40


@dataclasses.dataclass
class Program:
    """model.py and its state_dict."""

    #: The text of model.py, and of any other file that it needs.
    files: dict[str, str]
    state: dict[str, Tensor]
    #: For each key of `state` that comes from the checkpoint, the array or the part that it holds.
    weights: dict[str, WeightSlice]
    #: The methods that the user must write.
    unfinished: list[str]

    def instantiate(self, **scope: object) -> nn.Module:
        """The model with its weights, in eval mode. `scope` holds further globals for it."""
        with tempfile.TemporaryDirectory() as folder:
            for name, source in self.files.items():
                Path(folder, name).write_text(source, encoding="utf-8")
            names = runpy.run_path(str(Path(folder, "model.py")), scope)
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


def _flat_layout(writer: Writer) -> Layout:
    rows, attributes = [], writer.attributes.by_name.values()
    for attribute in attributes:
        name = attribute.name
        rows += declaration(name, attribute.kind, attribute.constructor)
        for path, (owner, owned) in attribute.ties.items():
            tied = text.parse(from_self(owner.name, owned))
            rows += text.lines(8, f"self.{name}.{path} = ", tied)
        rows += [f"        self.{name}.{path}.requires_grad_(False)" for path in attribute.frozen]
    return Layout(rows, {attribute: attribute.name for attribute in attributes})


def _train_method(always_eval: Sequence[str]) -> list[str]:
    return [
        "    def train(self, mode=True):",
        "        super().train(mode)",
        "        # These use their stored statistics in training too.",
        *(f"        {layer}.eval()" for layer in always_eval),
        "        return self",
    ]


def _file(header: str, imports: set[str], parts: Sequence[str]) -> str:
    gap = "\n" * (2 if parts[0].startswith("#") else 3)
    return f"{header}\n\n{import_block(imports)}{gap}" + "\n\n\n".join(parts) + "\n"


def _files(writer: Writer, layout: Layout, traced: bool, split: bool) -> dict[str, str]:
    """model.py; and if `split` allows, operators.py for each operator whose source is long."""
    always_eval = [from_self(path) for x, path in layout.paths.items() if x.always_eval]
    reserved = {*writer.library.names, *MODEL_IMPORTS}
    start = ["    def __init__(self):", "        super().__init__()", *layout.rows]
    methods = [start + ["        self.train()"] * bool(always_eval)] * bool(layout.rows)
    methods += [_train_method(always_eval)] * bool(always_eval)
    methods.append(writer.forward.render(reserved, traced))
    methods += [method.render(reserved) for method in writer.methods]
    methods += writer.stubs.values()
    model = "class Model(nn.Module):\n" + "\n\n".join(map("\n".join, methods))
    subclasses = norms.subclasses(
        (x.constructor for x in layout.paths), writer.info.unusual_strides
    )
    body = "\n\n\n".join([*subclasses, *layout.classes, model, _LOAD])
    read = {x.id for x in ast.walk(ast.parse(body)) if isinstance(x, ast.Name)}
    called = sorted(read & writer.library.names) if split else []
    long = [x for x in called if "".join(writer.library.render({x})[0]).count("\n") > _LONG]
    files, bindings = {}, []
    if long:
        helpers, imports = writer.library.render(set(long))
        files["operators.py"] = _file(_OPERATORS_HEADER, imports, helpers)
        bindings = ["\n".join([_LOAD_OPERATORS, *(f'{x} = _operators["{x}"]' for x in long)])]
    helpers, imports = writer.library.render(read.difference(long))
    imports |= {line for name, line in MODEL_IMPORTS.items() if name in read}
    imports |= {"import runpy"} if long else set()
    layers = [x for x in helpers if "(nn.Module):" in x]  # A block may name one as a default.
    parts = [*bindings, *layers, body, *(x for x in helpers if x not in layers)]
    return {"model.py": _file(_HEADER, imports, parts)} | files


def _program(writer: Writer, layout: Layout, traced: bool = False, split: bool = False) -> Program:
    state: dict[str, Tensor] = {}
    weights: dict[str, WeightSlice] = {}
    for attribute, prefix in layout.paths.items():
        for path, weight in attribute.weights.items():
            weights[key := join_path(prefix, path)] = weight
            state[key] = weight.of(writer.checkpoint.weights[weight.variable])
        state |= {join_path(prefix, path): x for path, x in attribute.overrides.items()}
    return Program(_files(writer, layout, traced, split), state, weights, list(writer.stubs))


def build_program(
    checkpoint: Checkpoint, blocks: bool = False, for_loss: Sequence[Entry] = ()
) -> Program:
    """The PyTorch for a checkpoint, flat or with classes for its repeated `blocks`.

    `forward(..., for_loss=True)` gives the inner values `for_loss`, if there are any.
    """
    writer = Writer(checkpoint, blocks, for_loss)
    return _program(writer, restructure(writer) if blocks else _flat_layout(writer), split=blocks)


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

    return _program(writer, _flat_layout(writer), traced=True), watch
