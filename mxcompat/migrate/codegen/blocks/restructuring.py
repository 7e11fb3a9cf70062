"""Turning the flat form of a model into its block form."""

from __future__ import annotations

import ast
import dataclasses
import re
from collections.abc import Mapping, Sequence

from ...standalone.layers import ReLU6
from .. import text
from ..attributes import MODULE_NAMES, Attribute, Layout, declaration, from_self
from ..library import MODEL_IMPORTS
from ..writer import Writer
from . import containers, loops, regions
from .classes import Blocks, Instance
from .dataflow import Dataflow, Function
from .definitions import Definitions, with_names
from .names import attribute_labels, leaves

_LAYERS = {
    "F.relu": "nn.ReLU",
    "torch.relu": "nn.ReLU",
    "F.leaky_relu": "nn.LeakyReLU",
    "F.elu": "nn.ELU",
    "F.selu": "nn.SELU",
    "F.gelu": "nn.GELU",
    "F.silu": "nn.SiLU",
    "F.hardswish": "nn.Hardswish",
    "F.hardsigmoid": "nn.Hardsigmoid",
    "F.softplus": "nn.Softplus",
    "F.softsign": "nn.Softsign",
    "torch.sigmoid": "nn.Sigmoid",
    "torch.tanh": "nn.Tanh",
}
#: With more BatchNorm layers that MXNet's options affect, a subclass takes the options.
_MOST_LISTED = 4


def _functions_as_layers(flow: Dataflow, writer: Writer) -> None:
    """Give each activation the form of a layer, so that it can be a member of a class."""
    others = {"{}.flatten(1)": "nn.Flatten()"}
    others["bounded({}, 0, 6)"] = f"{writer.library.name_of(ReLU6)}()"
    replacements = {}
    for statement in flow.statements:
        operands = flow.operands(statement)
        if len(operands) != 1 or not flow.is_movable(statement) or flow.members([statement]):
            continue
        call = ast.unparse(statement.value).replace(operands[0], "{}")
        match = re.fullmatch(r"([\w.]+)\(\{\}(?:, ([^()]*))?\)", call)
        layer = match and match[1] in _LAYERS and f"{_LAYERS[match[1]]}({match[2] or ''})"
        if constructor := layer or others.get(call):
            value = text.parse(f"{flow.add(Function('', constructor, call=call))}({operands[0]})")
            replacements[statement] = [dataclasses.replace(statement, value=value)]
    flow.replace(replacements)


def _pass_options_to_norms(attributes: Sequence[Attribute]) -> None:
    """Where many layers have a fixed gamma or fixed statistics, say so in their constructors."""
    norms = [x for x in attributes if "num_batches_tracked" in x.overrides]
    if sum(x.always_eval or "weight" in x.overrides for x in norms) <= _MOST_LISTED:
        return
    for norm in norms:
        fixed = "weight" in norm.frozen
        options = ", fix_gamma=True" * fixed + ", use_global_stats=True" * norm.always_eval
        norm.constructor = f"{norm.constructor.removeprefix('nn.')[:-1]}{options})"
        norm.frozen, norm.always_eval = [x for x in norm.frozen if x != "weight"], False


def _ties_and_freezes(paths: Mapping[Attribute, str]) -> list[str]:
    """The lines that tie weights and freeze them. A module that is frozen whole takes one line."""

    def is_frozen(attribute: Attribute) -> bool:
        layers = [x for x in leaves(attribute) if x.has_weights]
        learned = [(x, path) for x in layers for path in x.weights if "running_" not in path]
        return any(x.frozen for x in layers) and all(path in x.frozen for x, path in learned)

    rows, whole = [], list[str]()
    for attribute, path in paths.items():
        for name, (owner, owned) in attribute.ties.items():
            source = text.parse(from_self(paths[owner], owned))
            rows += text.lines(8, f"{from_self(path, name)} = ", source)
        if not any(path.startswith(f"{outer}.") for outer in whole):
            names = [""] if is_frozen(attribute) else attribute.frozen
            whole += [path] * (names == [""])
            rows += [f"        {from_self(path, x)}.requires_grad_(False)" for x in names]
    return rows


def restructure(writer: Writer) -> Layout:
    """Regroup the writer's methods in place, and give the attributes and classes that they need."""
    forward, original = writer.forward, list(writer.attributes.by_name.values())
    others = [statement for method in writer.methods for statement in method.statements]
    _pass_options_to_norms(original)
    flow = Dataflow(forward.statements, dict(writer.attributes.by_name), others)
    loops.roll_loops(flow, forward)
    _functions_as_layers(flow, writer)
    blocks = Blocks(flow)
    regions.find_units(flow, blocks)
    regions.find_branching_blocks(flow, blocks)
    regions.find_blocks_without_shortcut(flow, blocks)
    if not all(block.is_unit for block in blocks.all):
        regions.find_branching_blocks(flow, blocks, alone=True)
    regions.find_alternating_layers(flow, blocks)
    containers.write_comprehensions(flow, forward)
    containers.write_sequences(flow, forward)

    own = [x for x in flow.uses if not isinstance(x, Function)]
    placed = {leaf for attribute in own for leaf in leaves(attribute)}
    own += [x for x in original if x.has_weights and x not in placed]
    taken = text.Names({*MODULE_NAMES, *writer.stubs, *(method.name for method in writer.methods)})
    labels = map(writer.attributes.shorten, attribute_labels(flow, own))
    names = {x: taken.new(label, "layer") for x, label in zip(own, labels, strict=True)}
    reserved = {"Model", *MODEL_IMPORTS, *text.BUILTINS, *writer.library.names}
    reserved |= {x.constructor.partition("(")[0] for x in original}
    definitions = Definitions(flow, forward, reserved)
    rows = [
        row
        for attribute, name in names.items()
        for row in declaration(name, attribute.kind, definitions.constructor(attribute))
    ]
    paths = dict(pair for x, name in names.items() for pair in definitions.paths(x, name))
    forward.statements = flow.statements
    for statement in flow.statements:
        if isinstance(flow.layer(statement), (Instance, containers.Container)):
            forward.relabel(statement.targets[0], "feature")
    for method in (forward, *writer.methods):
        method.statements = [with_names(flow, x, names) for x in method.statements]
    classes = definitions.sources({*writer.library.names, *MODEL_IMPORTS})
    return Layout(rows + _ties_and_freezes(paths), paths, classes)
