"""Writing any operator from its own definition: inlined if that is one `return`, else called."""

from __future__ import annotations

import ast
import copy
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ..._ops.framework.call import Call
from . import text
from .library import Library, definition, unused_keywords
from .method import substitute
from .node_view import NodeView


def _keywords(
    view: NodeView, call: Call, overrides: Mapping[str, str], every: bool
) -> dict[str, str]:
    """The keywords that the function reads, as source. Defaults are left out unless `every`."""
    unused = unused_keywords(definition(call.op.function))
    keywords = {}
    for name, argument in call.op.signature.params.items():
        value = getattr(call.params, name)
        if name in unused:
            continue
        if name in overrides:
            keywords[name] = overrides[name]
        elif name == "ctx":
            keywords[name] = f"{view.attributes.template()}.device"
        elif isinstance(value, torch.dtype) and value.is_floating_point:
            keywords[name] = view.attributes.dtype(value)
        elif every or value != argument.default:
            keywords[name] = text.literal(value)
    supplied = {"training": "self.training", "generator": "None"}
    keywords |= {name: supplied[name] for name in call.supplied if name in supplied.keys() - unused}
    return keywords | {name: x for name, x in overrides.items() if name not in keywords}


class _DropFloatCasts(ast.NodeTransformer):
    """`torch.exp(x).to(x.dtype)` is there for integers, and is `torch.exp(x)` for floats."""

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Call(
                func=ast.Attribute(
                    attr="to",
                    value=ast.Call(
                        func=ast.Attribute(attr=name), args=[ast.Name(id=data)]
                    ) as inner,
                ),
                args=[ast.Attribute(value=ast.Name(id=like), attr="dtype")],
            ) if data == like and not name.startswith(("is", "logical", "arg")):
                return inner
        return node


def inlined(view: NodeView, call: Call, overrides: Mapping[str, str]) -> str | None:
    """The operator's body, if that is a single expression over torch and its arguments."""
    statements = definition(call.op.function).body[1:]
    if (
        call.op.signature.variadic
        or len(statements) != 1
        or len(view.inputs) != len(call.op.signature.inputs)
    ):
        return None
    value = getattr(statements[0], "value", None)
    if not isinstance(statements[0], ast.Return) or value is None:
        return None
    # A choice between constants would be dead code, and a comprehension has names of its own.
    if any(
        isinstance(x, (ast.IfExp, ast.BoolOp, ast.comprehension, ast.Lambda, ast.Starred))
        for x in ast.walk(value)
    ):
        return None
    names = {x.id for x in ast.walk(value) if isinstance(x, ast.Name)}
    arguments = dict(zip(call.input_names or (), view.inputs, strict=True))
    if names - {"torch", "F", *arguments, *call.op.signature.params, *call.supplied}:
        return None
    if view.inputs and all(map(view.is_float, range(len(view.inputs)))):
        value = _DropFloatCasts().visit(copy.deepcopy(value))
    arguments |= _keywords(view, call, overrides, every=True)
    return ast.unparse(substitute(value, {name: text.parse(x) for name, x in arguments.items()}))


def called(
    view: NodeView,
    call: Call,
    overrides: Mapping[str, str],
    library: Library,
    subgraphs: Sequence[str],
) -> str:
    """A call to a copy of the operator's function. `subgraphs` are the methods that it runs."""
    inputs = view.inputs
    declared = [argument.name for argument in call.op.signature.inputs]
    if not call.op.signature.variadic:
        names = call.input_names or ()
        inputs = [x if declared[i] == names[i] else f"{names[i]}={x}" for i, x in enumerate(inputs)]
    function = library.name_of(call.op.function)
    keywords = _keywords(view, call, overrides, every=False)
    return text.call(
        function, *subgraphs, *inputs, *(f"{name}={x}" for name, x in keywords.items())
    )


def returns_sequence(call: Call) -> bool:
    """Whether the operator's function gives its outputs in a list or a tuple."""
    annotation = str(call.op.function.__annotations__["return"])
    return len(call.output_names) != 1 or "Tensor" not in map(str.strip, annotation.split("|"))
