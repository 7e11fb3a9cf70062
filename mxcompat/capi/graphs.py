"""NNVM's graphs: a symbol with attributes, to which passes are applied."""

from __future__ import annotations

import dataclasses
import json
from typing import Any

from .._core.errors import MXNetError
from ..symbol.core import Symbol
from ..symbol.symbol import load_json
from .marshal import Pointer, UInt
from .table import export, export_free


@dataclasses.dataclass
class Graph:
    """Each attribute is a symbol, or a list of a type's name and a value."""

    symbol: Symbol
    attrs: dict[str, Any] = dataclasses.field(default_factory=dict)


export_free(Graph, "NNGraphFree")


@export("NNGraphCreate")
def create(symbol: Symbol, graph: Pointer[Graph]) -> None:
    """A graph with the symbol's outputs and no attributes."""
    graph.set(Graph(symbol))


@export("NNGraphGetSymbol")
def get_symbol(graph: Graph, symbol: Pointer[Symbol]) -> None:
    """The graph's outputs."""
    symbol.set(graph.symbol)


@export("NNGraphSetJSONAttr")
def set_attr(handle: Graph, key: str, json_value: str) -> None:
    """Set an attribute from text such as `["int", 3]`."""
    value = json.loads(json_value)
    if not (isinstance(value, list) and len(value) == 2 and isinstance(value[0], str)):
        raise MXNetError(f'attribute {key} must look like ["type", value], not {json_value}')
    handle.attrs[key] = value


@export("NNGraphGetJSONAttr")
def get_attr(handle: Graph, key: str, json_out: Pointer[str], success: Pointer[int]) -> None:
    """An attribute as JSON, if the graph has it."""
    if key in handle.attrs:
        json_out.set(json.dumps(handle.attrs[key], ensure_ascii=False))
    success.set(key in handle.attrs)


@export("NNGraphSetNodeEntryListAttr_")
def set_outputs_attr(handle: Graph, key: str, list: Symbol) -> None:
    """Set an attribute to the outputs of a symbol."""
    handle.attrs[key] = list


def _applied(graph: Graph, name: str) -> Graph:
    if name == "SaveJSON":
        return Graph(Symbol(None), {"json": ["str", graph.symbol.tojson(remove_amp_cast=False)]})
    if name not in ("LoadJSON", "LoadLegacyJSON"):
        raise MXNetError(f"the pass {name} is not supported; only those that save and load are")
    if "json" not in graph.attrs:
        raise MXNetError(f"the pass {name} needs the attribute json")
    return Graph(load_json(graph.attrs["json"][1]))


@export("NNGraphApplyPasses")
def apply_passes(src: Graph, num_pass: UInt, pass_names: Pointer[str], dst: Pointer[Graph]) -> None:
    """The graph that results from SaveJSON, LoadJSON and LoadLegacyJSON, in the order given."""
    graph = Graph(src.symbol, dict(src.attrs))
    for name in pass_names.read(num_pass):
        graph = _applied(graph, name)
    dst.set(graph)
