"""Reading symbol JSON of every generation, and upgrading the older ones."""

from __future__ import annotations

import json
import warnings
from typing import Any

from .._core import files
from .._core.errors import MXNetError
from .._core.state import state
from .._ops.framework.call import HIDDEN_KEYS
from .._ops.framework.params import Shape, format_value, kind_of
from .._ops.framework.registry import Operator, find
from . import mkldnn
from .compose import implicit_variable, set_initializers
from .json_writer import VERSION, to_json
from .nodes import Entry, Graph, Node

MAX_NESTING = 64
# Each level of JSON within a JSON string doubles its backslashes.
_MAX_QUOTING = 8

_GRAPH_KEYS = {"nodes", "arg_nodes", "heads", "node_row_ptr", "attrs"}
_NODE_KEYS = {"op", "name", "inputs", "attrs", "attr", "param"}
_NODE_KEYS |= {"backward_source_id", "control_deps", "subgraphs"}

#: Operators that were renamed, or that only a GPU build or a fork had.
_RENAMED = {
    "CuDNNBatchNorm": "BatchNorm",
    "ChannelwiseConvolution": "Convolution",
    **{
        name: f"_contrib_{name}"
        for name in (
            "MultiBoxPrior", "MultiBoxTarget", "MultiBoxDetection", "Proposal", "MultiProposal",
            "PSROIPooling", "DeformableConvolution", "DeformablePSROIPooling",
        )
    },
}  # fmt: skip


def stored_operator(name: str) -> Operator:
    """The operator that a file calls `name`."""
    return find(_RENAMED.get(name, name))


def _field(holder: dict[str, Any], key: str, kind: type, default: object | None = None) -> Any:
    value = holder.get(key, default)
    if not isinstance(value, kind):
        noun = {"list": "a list", "dict": "an object", "str": "a string"}[kind.__name__]
        raise MXNetError(f"{key!r} must be {noun}" if key in holder else f"{key!r} is missing")
    return value


def _check_keys(holder: Any, allowed: set[str]) -> None:
    if not isinstance(holder, dict):
        raise MXNetError("a JSON object is needed here")
    if stray := holder.keys() - allowed:
        raise MXNetError(f"the key {min(stray)!r} is not part of MXNet's graph format")


def _earlier_node(number: Any, nodes: list[Node]) -> Node:
    if type(number) is not int or not 0 <= number < len(nodes):
        raise MXNetError(f"it refers to node {number!r}, which is absent or comes later (a cycle?)")
    return nodes[number]


def _entry(item: Any, nodes: list[Node]) -> Entry:
    if not isinstance(item, list) or len(item) not in (2, 3) or type(item[1]) is not int:
        raise MXNetError(
            f"{item!r:.60} is not of the form [node, output] or [node, output, version]"
        )
    node = _earlier_node(item[0], nodes)
    if not 0 <= item[1] < (len(node.call.output_names) if node.op else 1):
        raise MXNetError(
            f"it refers to output {item[1]} of {node.name!r}, which has no such output"
        )
    return Entry(node, item[1])


def _attrs(item: dict[str, Any]) -> dict[str, str]:
    attrs: dict[str, Any] = {}
    for key in ("param", "attr", "attrs"):
        attrs |= _field(item, key, dict, {})
    for key, text in attrs.items():
        if not isinstance(text, str):
            raise MXNetError(f"attribute {key!r} must be a string, not {text!r:.60}")
    return attrs


def _upgrade_keys(node: Node) -> None:
    """Rename `lr_mult` and its kin, and move `weight_lr_mult` to the variable that it is about."""
    moved = []
    for key in list(node.attrs):
        for hidden in (*HIDDEN_KEYS, "profiler_scope"):
            if key == hidden:
                node.attrs[f"__{key}__"] = node.attrs.pop(key)
            elif node.op and key.endswith(f"_{hidden}"):
                moved.append((key.removesuffix(f"_{hidden}"), hidden, node.attrs.pop(key)))
    for name, hidden, text in moved:
        source = dict(zip(node.call.input_names or (), node.inputs, strict=False)).get(name)
        if source is not None and source.node.op is None:
            source.node.attrs[f"__{hidden}__"] = text
        else:
            node.attrs[f"__{name}_{hidden}__"] = text


def _upgrade(node: Node, version: int) -> None:
    assert node.op is not None
    if version < 905 and node.op.name in ("argmax", "argmin") and node.attrs.get("axis") == "-1":
        del node.attrs["axis"]
        node.set_attrs({})
    if version < 900:
        missing = (node.call.input_names or ())[len(node.inputs) :]
        node.inputs += [implicit_variable(node, name) for name in missing]
    if version < 904:
        set_initializers(node)


def _node(item: Any, nodes: list[Node], version: int, depth: int) -> Node:
    _check_keys(item, _NODE_KEYS)
    op_name = _field(item, "op", str)
    op = None if op_name == "null" else stored_operator(op_name)
    inputs = [_entry(entry, nodes) for entry in _field(item, "inputs", list)]
    subgraphs = [_graph(x, version, depth + 1) for x in _field(item, "subgraphs", list, [])]
    attrs = _attrs(item)
    if op_name in mkldnn.FIRST_LAYERS:
        return mkldnn.read(op_name, _field(item, "name", str), attrs, inputs, subgraphs)
    if op_name == "ChannelwiseConvolution" and "num_filter" in attrs:
        attrs.setdefault("num_group", attrs["num_filter"])
    if op_name == "_CachedOp" and len(subgraphs) == 1:
        # MXNet's back ends write this form, but it reads back only the one with an attribute.
        if depth >= _MAX_QUOTING:
            raise MXNetError(f"_CachedOp nodes are nested more than {_MAX_QUOTING} deep")
        attrs["subgraph"] = to_json(subgraphs.pop())
    node = Node(op, _field(item, "name", str), attrs, inputs, subgraphs)
    node.control_deps = tuple(
        _earlier_node(x, nodes) for x in _field(item, "control_deps", list, [])
    )
    _upgrade_keys(node)
    if op is None:
        if inputs:
            raise MXNetError("a variable cannot have inputs")
        return node
    if op.count_key and op.count_key not in node.attrs:
        node.set_attrs({op.count_key: str(len(inputs))})
    _upgrade(node, version)
    node.call.check_count(len(node.inputs))
    return node


def _graph(document: Any, version: int, depth: int) -> Graph:
    if depth > MAX_NESTING:
        raise MXNetError(f"subgraphs are nested more than {MAX_NESTING} deep")
    _check_keys(document, _GRAPH_KEYS)
    nodes: list[Node] = []
    for number, item in enumerate(_field(document, "nodes", list)):
        try:
            nodes.append(_node(item, nodes, version, depth))
        except MXNetError as error:
            name = f" ({item['name']!r:.80})" if isinstance(item, dict) and "name" in item else ""
            raise MXNetError(f"node {number}{name}: {error}") from error
    arguments, heads = _field(document, "arg_nodes", list), _field(document, "heads", list)
    if not heads:
        raise MXNetError("the graph has no outputs")
    try:
        for number in arguments:
            _earlier_node(number, nodes)
        return Graph([_entry(head, nodes) for head in heads])
    except MXNetError as error:
        raise MXNetError(f"in 'arg_nodes' or 'heads': {error}") from error


def parse_document(text: str | bytes) -> dict[str, Any]:
    """The JSON object in `text`. Bytes may be UTF-8, -16 or -32, with or without a mark."""
    try:
        document = json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text, strict=False
        )
    except RecursionError:
        raise MXNetError("the JSON is nested far too deeply to be a graph") from None
    except ValueError as error:
        head = text[:512].encode(errors="replace") if isinstance(text, str) else text[:512]
        if not files.begins_json(head):
            raise MXNetError(f"this is not a graph: {files.identify(head)}") from None
        if isinstance(error, UnicodeError):
            raise MXNetError(f"the JSON is truncated, or not saved as Unicode: {error}") from None
        raise MXNetError(f"the JSON is truncated or damaged: {error}") from None
    if not isinstance(document, dict) or "nodes" not in document:
        raise MXNetError("this is JSON, but not a graph: it has no 'nodes'")
    return document


def version_of(document: dict[str, Any]) -> int:
    """The version that wrote a graph, as major * 10000 + minor * 100 + patch."""
    stamp = _field(document, "attrs", dict, {}).get("mxnet_version", ["int", 800])
    if not isinstance(stamp, list) or len(stamp) != 2 or type(stamp[1]) is not int:
        raise MXNetError(f"'mxnet_version' must look like [\"int\", {VERSION}], not {stamp!r:.60}")
    return stamp[1]


def has_numpy_shapes(document: dict[str, Any]) -> bool:
    """Whether a graph was written in NumPy shape mode, where () and 0 are not unknown."""
    return "is_np_shape" in _field(document, "attrs", dict, {})


def _mark_unknown_sizes(variable: Node) -> None:
    text = variable.attrs["__shape__"]
    try:
        shape = kind_of(Shape).parse(text)
    except (ValueError, TypeError) as error:
        raise MXNetError(f"the __shape__ of {variable.name!r} is {text!r:.60}") from error
    variable.attrs["__shape__"] = format_value([size or -1 for size in shape])


def from_json(text: str | bytes) -> Graph:
    """The graph in `text`, upgraded to today's generation."""
    document = parse_document(text)
    version = version_of(document)
    if version > VERSION:
        warnings.warn(
            f"this graph was written by a later MXNet ({version}) than 1.9.1", stacklevel=3
        )
    graph = _graph(document, version, 0)
    if state.np_shape and not has_numpy_shapes(document):
        for node in graph.variables:
            if "__shape__" in node.attrs:
                _mark_unknown_sizes(node)
    return graph


def load(name: files.FileName) -> Graph:
    """The graph in a file."""
    with files.reading(name) as stream:
        return from_json(stream.read())
