"""Rewriting a float graph into a quantized one, in the form that MXNet runs on a CPU."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Collection, Mapping, Sequence

import torch

from ..._graph import mkldnn
from ..._graph.nodes import Entry, Graph, Node
from ..._ops.framework.call import is_annotation
from ..._ops.framework.registry import find

#: On a node that calibration gives a range: the name of the float array to watch.
WATCHED = "__calibrated_by__"
#: Ends the name of a weight that is stored as int8. `_min` and `_max` follow for its range.
STORED = "_quantize"

_CONV, _DENSE = "_sg_mkldnn_conv", "_sg_mkldnn_fully_connected"
_ADD, _EMBEDDING = "_contrib_quantized_elemwise_add", "_contrib_quantized_embedding"
#: What is worth quantizing for its own sake. Other layers only spare a trip through floats.
_WEIGHTED = _CONV, _DENSE, _EMBEDDING


@dataclasses.dataclass(frozen=True)
class Settings:
    """What to quantize, and how."""

    stored: Collection[str]
    excluded_names: Collection[str]
    excluded_ops: Collection[str]
    dtype: str
    everything: bool
    channel_wise: bool
    calibrated: bool


def _op_name(node: Node) -> str:
    return node.op.name if node.op else ""


def _is_relu(node: Node) -> bool:
    return _op_name(node) == "Activation" and node.call.params.act_type == "relu"


def _quantized_form(node: Node) -> str | None:
    """The operator that takes the place of `node`, where MXNet has a kernel for its settings."""
    name, p = _op_name(node), node.call.params
    planar = len(getattr(p, "kernel", ())) in (2, 3) and getattr(p, "layout", None) in (
        None, "NCHW", "NCDHW",
    )  # fmt: skip
    if name == "Pooling" and planar and p.pool_type in ("avg", "max"):
        whole = p.global_pool or p.pooling_convention == "valid"
        return "_contrib_quantized_pooling" if whole else None
    forms = {
        "Convolution": planar and _CONV,
        "FullyConnected": _DENSE,
        "Embedding": getattr(p, "dtype", None) is torch.float32 and _EMBEDDING,
        "Activation": _is_relu(node) and "_contrib_quantized_act",
        "Concat": getattr(p, "dim", 0) > 0 and "_contrib_quantized_concat",
        "Flatten": "_contrib_quantized_flatten",
        "elemwise_add": _ADD,
    }
    return forms.get(name) or None


class _Rewriter:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings = graph, settings
        self._readers: dict[Node, list[Node | None]] = collections.defaultdict(list)
        for reader in graph.nodes:
            for source, _ in reader.inputs:
                self._readers[source].append(reader)
        for source, _ in graph.outputs:
            self._readers[source].append(None)
        #: Each array of the float graph in the new one: as floats, and as integers with a range.
        self._floats: dict[Entry, Entry] = {}
        self._integers: dict[Entry, list[Entry]] = {}

    def _is_excluded(self, node: Node, form: str | None = None) -> bool:
        names, ops = self._settings.excluded_names, self._settings.excluded_ops
        return node.name in names or _op_name(node) in ops or form in ops

    def _chain(self, first: Node, form: str) -> list[Node]:
        """`first`, and the layers after it that its quantized form takes in."""
        chain = [first]

        def follower() -> Node | None:
            reader, *others = self._readers[chain[-1]]
            if others or reader is None or self._is_excluded(reader):
                return None
            return reader if reader.inputs[0].node is chain[-1] else None

        if form == _CONV and (node := follower()) and _op_name(node) == "BatchNorm":
            p = node.call.params
            chain += [node] * (p.axis == 1 and not p.output_mean_var)
        if form in (_CONV, _DENSE) and (node := follower()):
            # MXNet leaves a fused clip to the calibrated range.
            clips = _op_name(node) == "clip" and node.call.params.a_min == 0
            chain += [node] * (_is_relu(node) or (clips and self._settings.calibrated))
        return chain

    def _choose(self) -> dict[Node, tuple[str, list[Node]]]:
        """For the last node of each chain to quantize: its operator, and the chain."""
        chains: dict[Node, tuple[str, list[Node]]] = {}
        taken: set[Node] = set()
        for node in self._graph.nodes:
            form = _quantized_form(node) if node.op and node not in taken else None
            if form and not self._is_excluded(node, form):
                chain = self._chain(node, form)
                taken.update(chain)
                chains[chain[-1]] = form, chain
        if self._settings.everything:
            return chains
        weighted = {last for last, (form, _) in chains.items() if form in _WEIGHTED}
        fed, feeding = set(weighted), {chains[last][1][0] for last in weighted}
        for node in chains:
            fed.update([node] * any(source in fed for source, _ in node.inputs))
        for node in reversed(chains):
            feeding.update([node] * any(reader in feeding for reader in self._readers[node]))
        return {x: chain for x, chain in chains.items() if x in weighted or x in fed & feeding}

    def _as_floats(self, entry: Entry) -> Entry:
        if entry not in self._floats:
            name = f"{entry.node.name}_dequantize"
            node = Node(find("_contrib_dequantize"), name, {}, self._integers[entry])
            self._floats[entry] = Entry(node)
        return self._floats[entry]

    def _as_integers(self, entry: Entry) -> list[Entry]:
        if entry not in self._integers:
            attrs = {"out_type": self._settings.dtype, WATCHED: entry.name}
            op, name = find("_contrib_quantize_v2"), entry.name + STORED
            self._integers[entry] = Node(op, name, attrs, [self._floats[entry]]).outputs
        return self._integers[entry]

    def _as_int8_weight(self, entry: Entry) -> list[Entry]:
        name = entry.name + STORED
        if entry.node.op or entry.name not in self._settings.stored:
            return Node(find("_contrib_quantize_v2"), name, {}, [self._as_floats(entry)]).outputs
        variables = [Entry(Node(None, name + end)) for end in ("", "_min", "_max")]
        return self._integers.setdefault(entry, variables)

    def _quantize(self, form: str, chain: Sequence[Node]) -> None:
        first, last, channel_wise = chain[0], chain[-1], self._settings.channel_wise
        sources = [*first.inputs, *(entry for node in chain[1:] for entry in node.inputs[1:])]
        arrays: list[Entry] = []
        ranges: list[Entry] = []
        for index, source in enumerate(sources):
            if index and form in _WEIGHTED:
                stays = form == _CONV or (form == _DENSE and channel_wise)
                parts = [self._as_floats(source)] if stays else self._as_int8_weight(source)
            else:
                parts = (
                    [self._as_floats(source)] if form == _EMBEDDING else self._as_integers(source)
                )
            arrays.append(parts[0])
            ranges += parts[1:]
        attrs = mkldnn.fused_attrs(form, chain) if form in (_CONV, _DENSE) else dict(first.attrs)
        attrs = {key: text for key, text in attrs.items() if not is_annotation(key)}
        if form == _DENSE:
            # MXNet takes channel_wise_quantize to be on whenever it is there.
            attrs["enable_float_output"] = "True"
            attrs |= {"channel_wise_quantize": "True"} if channel_wise else {}
        node = Node(find(form), f"quantized_{last.name}", attrs, [*arrays, *ranges])
        if form in (_CONV, _ADD):
            attrs = {WATCHED: Entry(last).name}
            node = Node(find("_contrib_requantize"), f"requantize_{last.name}", attrs, node.outputs)
        if form == _DENSE:
            self._floats[Entry(last)] = Entry(node)
        else:
            self._integers[Entry(last)] = node.outputs

    def rewrite(self) -> Graph:
        chains = self._choose()
        inner = {node for _, chain in chains.values() for node in chain[:-1]}
        for node in self._graph.nodes:
            if node in chains:
                self._quantize(*chains[node])
            elif node not in inner:
                copy = node.with_inputs([self._as_floats(entry) for entry in node.inputs])
                self._floats.update(zip(node.outputs, copy.outputs, strict=True))
        return Graph([self._as_floats(entry) for entry in self._graph.outputs])


def quantized(graph: Graph, settings: Settings) -> Graph:
    """`graph` with quantized layers, which find their ranges as they run."""
    return _Rewriter(graph, settings).rewrite()


def watched_names(graph: Graph) -> set[str]:
    """The arrays of the float graph whose ranges the quantized `graph` can use."""
    return {node.attrs[WATCHED] for node in graph.nodes if WATCHED in node.attrs}


def calibrated(graph: Graph, ranges: Mapping[str, tuple[float, float]]) -> Graph:
    """The quantized `graph` with fixed ranges. A layer with one needs no `requantize` after it."""
    graph, replaced = graph.copy(), dict[Node, Node]()
    for node in graph.nodes:
        node.inputs = [Entry(replaced.get(source, source), i) for source, i in node.inputs]
        if (name := node.attrs.pop(WATCHED, "")) in ranges:
            low, high = map(float, ranges[name])
            attrs = {"min_calib_range": str(low), "max_calib_range": str(high)}
            if _op_name(node) == "_contrib_requantize":
                replaced[node] = node.inputs[0].node
            elif low < 0:  # uint8 would lose the negative numbers.
                attrs["out_type"] = "int8"
            replaced.get(node, node).set_attrs(attrs)
    return Graph(graph.outputs)
