"""The nodes that MXNet's MKLDNN pass leaves in a file, each with its plain layers as a subgraph.

A float32 node is read as those layers. A quantized one stays a node, whose parameters take in the
settings of the layers; its subgraph is made again when it is written.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .._core.errors import MXNetError
from .._ops.framework.call import is_annotation
from .._ops.framework.registry import find
from .nodes import Entry, Graph, Node

#: For each fused operator, the layer that it begins with.
FIRST_LAYERS = {
    "_sg_mkldnn_conv": "Convolution",
    "_sg_mkldnn_fully_connected": "FullyConnected",
    "_sg_mkldnn_selfatt_qk": "_contrib_interleaved_matmul_selfatt_qk",
    "_sg_mkldnn_selfatt_valatt": "_contrib_interleaved_matmul_selfatt_valatt",
}
#: The back ends whose passes only changed how fast a graph ran.
BACKENDS = ("MKLDNN", "MKLDNN_QUANTIZE")

_OWN_KEYS = ("min_calib_range", "max_calib_range", "enable_float_output", "channel_wise_quantize")
_LEAKY = ("elu", "gelu", "leaky")


def check_backend(name: str) -> None:
    """Raise unless the subgraph back end `name` is a mere tuning hint."""
    if name not in BACKENDS:
        raise MXNetError(
            f"the subgraph back end {name!r} is not supported; {' and '.join(BACKENDS)} are "
            "accepted, and change nothing"
        )


def _name_of(node: Node) -> str:
    return node.op.name if node.op else ""


def _activation(node: Node) -> dict[str, str] | None:
    """The parameters that stand for `node`, if it is an activation that can be fused."""
    name, p = _name_of(node), node.call.params
    if name == "Activation" and p.act_type != "softsign":
        return {"activation": p.act_type}
    if name == "LeakyReLU" and p.act_type in _LEAKY:
        return {"activation": p.act_type, "alpha": str(p.slope)}
    if name == "clip" and p.a_min == 0:
        return {"activation": "clip", "alpha": str(p.a_max)}
    return {"activation": "abs"} if name == "abs" else None


def fused_attrs(op_name: str, layers: Sequence[Node]) -> dict[str, str]:
    """The parameters of the quantized operator `op_name` that stands for a chain of `layers`."""
    params, rest = find(op_name).signature.params, list(layers)

    def take(name: str, flag: str = "") -> dict[str, str]:
        if not rest or _name_of(rest[0]) != name or (flag and flag not in params):
            return {}
        kept = params.keys() - set(_OWN_KEYS)
        settings = {key: text for key, text in rest.pop(0).attrs.items() if key in kept}
        return settings | ({flag: "True"} if flag else {})

    attrs = take(FIRST_LAYERS[op_name])
    attrs |= take("BatchNorm", "with_bn") | take("elemwise_add", "with_sum")
    if rest and "activation" in params and (activation := _activation(rest[0])):
        attrs, rest = attrs | activation, rest[1:]
    if rest:
        raise MXNetError(f"{op_name} cannot hold the {_name_of(rest[0])} {rest[0].name!r} there")
    return attrs | ({"quantized": "True"} if "quantized" in params else {})


def read(
    op_name: str,
    name: str,
    attrs: Mapping[str, str],
    inputs: Sequence[Entry],
    subgraphs: Sequence[Graph],
) -> Node:
    """The node that gives the outputs of a fused node in a file."""
    if len(subgraphs) != 1 or len(subgraphs[0].outputs) != 1 or not subgraphs[0].outputs[0].node.op:
        raise MXNetError(f"{op_name} needs its layers as one subgraph, with one output")
    (body,) = subgraphs
    notes = {key: text for key, text in attrs.items() if is_annotation(key)}
    if attrs.get("quantized", "false").lower() in ("true", "1"):
        own = {key: attrs[key] for key in _OWN_KEYS if key in attrs}
        settings = fused_attrs(op_name, [node for node in body.nodes if node.op])
        node = Node(find(op_name), name, settings | own | notes, inputs)
        node.call.check_count(len(inputs))
        return node
    if len(inputs) != len(body.variables):
        raise MXNetError(f"{op_name} has {len(inputs)} inputs for {len(body.variables)} variables")
    last = body.copy(dict(zip(body.variables, inputs, strict=True))).outputs[0].node
    last.name, last.attrs = name, last.attrs | notes
    return last


def written(node: Node) -> tuple[dict[str, str], tuple[Graph, ...]]:
    """The attributes and the subgraphs that a file holds for `node`."""
    op_name = _name_of(node)
    if op_name not in FIRST_LAYERS:
        return node.attrs, node.subgraphs
    p, last = node.call.params, list[Entry]()
    variables = (Entry(Node(None, f"{x.name}{i}")) for i, x in enumerate(node.inputs))
    attrs = {key: x for key, x in node.attrs.items() if key in _OWN_KEYS or is_annotation(key)}
    attrs["quantized"] = str(getattr(p, "quantized", True))

    def append(layer: str, flag: str = "", **more: str) -> None:
        op = find(layer)
        shared = op.signature.params.keys() - set(_OWN_KEYS)
        settings = {key: text for key, text in node.attrs.items() if key in shared}
        made = Node(op, f"{node.name}_{layer.lower()}", settings | more, last)
        made.inputs += (next(variables) for _ in (made.call.input_names or ())[len(last) :])
        last[:] = [Entry(made)]
        attrs.update({flag: "True"} if flag else {})

    append(FIRST_LAYERS[op_name])
    if hasattr(p, "heads"):
        attrs["heads"] = str(p.heads)
    flag = "with_act" if hasattr(p, "with_sum") else "with_eltwise"
    if getattr(p, "with_bn", False):
        append("BatchNorm", "with_bn")
    if getattr(p, "with_sum", False):
        append("elemwise_add", "with_sum")
        flag = "with_postsum_act"
    kind = getattr(p, "activation", None)
    if kind == "clip":
        append("clip", flag, a_min="0", a_max=str(p.alpha))
    elif kind in _LEAKY:
        append("LeakyReLU", flag, act_type=kind, slope=str(p.alpha))
    elif kind == "abs":
        append("abs", flag)
    elif kind:
        append("Activation", flag, act_type=kind)
    return attrs, (Graph(last),)
