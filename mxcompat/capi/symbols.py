"""Symbols. The MX functions and the NN functions take the same handles.

They differ over attributes such as `lr_mult`: only the MX ones spell those `__lr_mult__`.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence

from .._core.errors import MXIndexError, MXNetError
from .._graph import compose, json_writer
from .._graph.nodes import Entry, Node
from .._ops.framework.call import HIDDEN_KEYS
from ..symbol import symbol as symbols
from ..symbol.core import Symbol
from ..symbol.functions import symbol_of
from .marshal import FileName, Pointer, UInt, give_list, pairs
from .operators import Op
from .table import export, export_free

export_free(Symbol, "MXSymbolFree", "NNSymbolFree")

# Making symbols


@export("MXSymbolCreateAtomicSymbol", translate=True)
@export("NNSymbolCreateAtomicSymbol", translate=False)
def create_atomic(
    creator: Op,
    num_param: UInt,
    keys: Pointer[str],
    vals: Pointer[str],
    out: Pointer[Symbol],
    translate: bool,
) -> None:
    """An operator with its parameters, and no name or inputs yet."""
    attrs = pairs(num_param, keys, vals)
    node = compose.atomic(creator, attrs) if translate else Node(creator, "", attrs)
    out.set(symbol_of(node.outputs))


@export("MXSymbolCreateVariable", "NNSymbolCreateVariable")
def create_variable(name: str, out: Pointer[Symbol]) -> None:
    """A named input."""
    out.set(symbol_of(Node(None, name).outputs))


@export("MXSymbolCreateGroup", "NNSymbolCreateGroup")
def create_group(num_symbols: UInt, symbols: Pointer[Symbol], out: Pointer[Symbol]) -> None:
    """One symbol with the outputs of several."""
    out.set(symbol_of(entry for x in symbols.read(num_symbols) for entry in x._outputs))


def connect(symbol: Symbol, name: str, inputs: Sequence[Symbol], keys: Sequence[str]) -> None:
    """Compose `symbol` in place, by position if there are no `keys`."""
    outputs = [x._outputs for x in inputs]
    named = dict(zip(keys, outputs, strict=True)) if keys else {}
    compose.compose(symbol._graph, name, [] if keys else outputs, named)


@export("MXSymbolCompose", "NNSymbolCompose")
def compose_symbol(
    sym: Symbol, name: str | None, num_args: UInt, keys: Pointer[str], args: Pointer[Symbol]
) -> None:
    """Give an operator its inputs, or replace a graph's variables, in place."""
    connect(sym, name or "", args.read(num_args), keys.read(num_args) if keys else [])


@export("NNAddControlDeps")
def add_control_deps(handle: Symbol, src_dep: Symbol) -> None:
    """Have one node run after the output nodes of `src_dep`."""
    if len(handle) != 1:
        raise MXNetError(f"the symbol must have one output, not {len(handle)}")
    node = handle._outputs[0].node
    if node in src_dep._graph.nodes:
        raise MXNetError(f"node {node.name!r} would have to run after itself")
    node.control_deps += tuple(entry.node for entry in src_dep._outputs)


@export("MXSymbolCopy", "NNSymbolCopy")
def deep_copy(symbol: Symbol, out: Pointer[Symbol]) -> None:
    """A symbol that shares no node, and no variable, with this one."""
    out.set(copy.copy(symbol))


@export("MXShallowCopySymbol")
def shallow_copy(src: Symbol, out: Pointer[Symbol]) -> None:
    """Another handle to the same nodes."""
    out.set(symbol_of(src._outputs))


@export("MXGenAtomicSymbolFromSymbol")
def atomic_of(sym_handle: Symbol, ret_sym_handle: Pointer[Symbol]) -> None:
    """The output node's operator and parameters, without its inputs."""
    ret_sym_handle.set(sym_handle._gen_atomic_symbol())


@export("MXSymbolRemoveAmpCast")
def remove_amp_casts(sym_handle: Symbol, ret_sym_handle: Pointer[Symbol]) -> None:
    """A copy without the casts of automatic mixed precision."""
    ret_sym_handle.set(symbol_of(json_writer.without_amp_casts(sym_handle._graph.copy()).outputs))


# Text


@export("MXSymbolCreateFromFile")
def load(fname: FileName, out: Pointer[Symbol]) -> None:
    """The graph in a JSON file."""
    out.set(symbols.load(fname))


@export("MXSymbolCreateFromJSON")
def from_json(json: str, out: Pointer[Symbol]) -> None:
    """The graph in JSON text."""
    out.set(symbols.load_json(json))


@export("MXSymbolSaveToFile")
def save(symbol: Symbol, fname: FileName) -> None:
    """Write the graph as JSON."""
    symbol.save(fname, remove_amp_cast=False)


@export("MXSymbolSaveToJSON")
def to_json(symbol: Symbol, out_json: Pointer[str]) -> None:
    """The graph as JSON."""
    out_json.set(symbol.tojson(remove_amp_cast=False))


@export("MXSymbolPrint", "NNSymbolPrint")
def describe(symbol: Symbol, out_str: Pointer[str]) -> None:
    """A listing of the graph."""
    out_str.set(symbol.debug_str())


# Attributes


@export("MXSymbolGetName", key="name", translate=True)
@export("MXSymbolGetAttr", translate=True)
@export("NNSymbolGetAttr", translate=False)
def get_attr(
    symbol: Symbol, key: str, out: Pointer[str | None], success: Pointer[int], translate: bool
) -> None:
    """An attribute of the output node; null if it has none such, or for a group."""
    value = symbol.attr(key)
    if value is not None and key in HIDDEN_KEYS and not translate:
        value = symbol._outputs[0].node.attrs.get(key)
    out.set(value)
    success.set(value is not None)


@export("MXSymbolSetAttr")
def set_attr(symbol: Symbol, key: str, value: str) -> None:
    """Set an attribute of the output node. The key `name` renames it."""
    symbol._set_attr(**{key: value})


@export("NNSymbolSetAttrs")
def set_attrs(symbol: Symbol, num_param: UInt, keys: Pointer[str], values: Pointer[str]) -> None:
    """Set attributes of the output node. The key `name` renames it."""
    node, attrs = symbol._graph.sole_node("set attributes on"), pairs(num_param, keys, values)
    name = attrs.pop("name", node.name)
    node.set_attrs(attrs)
    node.name = name


@export("MXSymbolListAttr", recursive_option=0, translate=True)
@export("MXSymbolListAttrShallow", recursive_option=1, translate=True)
@export("NNSymbolListAttrs", translate=False)
def list_attrs(
    symbol: Symbol,
    recursive_option: int,
    out_size: Pointer[UInt],
    out: Pointer[list[str]],
    translate: bool,
) -> None:
    """Keys and values in turn, counted in pairs. Option 0 lists every node's, as `node$key`."""

    def attrs(node: Node) -> Mapping[str, str]:
        return compose.listed_attrs(node) if translate else node.attrs

    if recursive_option == 0:
        nodes = symbol._graph.nodes
        found = {f"{x.name}${key}": text for x in nodes for key, text in attrs(x).items()}
    else:
        found = dict(attrs(symbol._outputs[0].node))
    out_size.set(len(found))
    out.set([text for pair in found.items() for text in pair])


# Inputs and outputs


def _inputs(symbol: Symbol, option: int) -> list[Node]:
    listed = {0: "variables", 1: "arguments", 2: "auxiliary"}.get(option)
    return getattr(symbol._graph, listed) if listed else []


@export("MXSymbolListArguments", option=1)
@export("MXSymbolListAuxiliaryStates", option=2)
@export("NNSymbolListInputNames")
def list_input_names(
    symbol: Symbol, option: int, out_size: Pointer[UInt], out_str_array: Pointer[list[str]]
) -> None:
    """The names of all variables (option 0), of those only read (1) or of those changed (2)."""
    give_list(out_size, out_str_array, [node.name for node in _inputs(symbol, option)])


@export("NNSymbolListInputVariables")
def list_input_variables(
    symbol: Symbol, option: int, out_size: Pointer[UInt], out_sym_array: Pointer[list[Symbol]]
) -> None:
    """As `NNSymbolListInputNames`, but the graph's own variables."""
    give_list(out_size, out_sym_array, [symbol_of(x.outputs) for x in _inputs(symbol, option)])


@export("MXSymbolGetInputSymbols")
def get_input_symbols(sym: Symbol, inputs: Pointer[list[Symbol]], input_size: Pointer[int]) -> None:
    """A variable for each time that an operator takes one."""
    found = [symbol_of([x]) for node in sym._graph.nodes for x in node.inputs if x.node.op is None]
    give_list(input_size, inputs, found)


@export("MXSymbolCutSubgraph")
def cut_subgraph(sym: Symbol, inputs: Pointer[list[Symbol]], input_size: Pointer[int]) -> None:
    """Feed the nodes with the output's `__subgraph_name__` from new variables, in place.

    It returns what they were fed from before.
    """
    key, sources = "__subgraph_name__", []
    variables: dict[Entry, Entry] = {}
    label = sym._outputs[0].node.attrs.get(key)
    inside = [node for node in sym._graph.nodes if label and node.attrs.get(key) == label]
    for node in inside:
        for index, entry in enumerate(node.inputs):
            if entry.node.attrs.get(key) != label:
                node.inputs[index] = variables.setdefault(entry, Entry(Node(None, entry.name)))
                sources.append(symbol_of([entry]))
    give_list(input_size, inputs, sources)


@export("MXSymbolListOutputs", "NNSymbolListOutputNames")
def list_outputs(
    symbol: Symbol, out_size: Pointer[UInt], out_str_array: Pointer[list[str]]
) -> None:
    """The names of the outputs."""
    give_list(out_size, out_str_array, symbol.list_outputs())


@export("MXSymbolGetNumOutputs", "NNSymbolGetNumOutputs")
def count_outputs(symbol: Symbol, output_count: Pointer[UInt]) -> None:
    """The number of outputs."""
    output_count.set(len(symbol))


@export("MXSymbolGetOutput", "NNSymbolGetOutput")
def get_output(symbol: Symbol, index: UInt, out: Pointer[Symbol]) -> None:
    """One output."""
    if index >= len(symbol):
        raise MXIndexError(f"there is no output {index} among {len(symbol)}")
    out.set(symbol[index])


@export("MXSymbolGetInternals", "NNSymbolGetInternals")
def get_internals(symbol: Symbol, out: Pointer[Symbol]) -> None:
    """A group of every variable and every operator's outputs."""
    out.set(symbol.get_internals())


@export("MXSymbolGetChildren", "NNSymbolGetChildren")
def get_children(symbol: Symbol, out: Pointer[Symbol]) -> None:
    """A group, which may be empty, of the inputs of the output nodes."""
    children = symbol.get_children()
    out.set(symbol_of(()) if children is None else children)
