"""Groups of nodes that PyTorch has one name for, such as GELU, attention and an LSTM cell."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import torch

from ..._graph.nodes import Entry, Graph, Node
from ..roles import op_name
from ..standalone.layers import ChannelShuffle, SelfAttention
from . import text
from .attributes import WeightSlice, dtype_option
from .method import Method, Statement
from .naming import common_prefix, layer_name
from .node_view import NodeView
from .patterns import (
    Match,
    Op,
    Pattern,
    activation,
    add,
    matches,
    multiply,
    scalar,
    scaled,
    subtract,
)


@dataclasses.dataclass
class Idiom:
    """`write`, given the expressions for `inputs`, gives the expression for `outputs`."""

    inputs: Sequence[Entry]
    write: Callable[..., str]
    #: By default, the output of the last node alone. Otherwise each with a name for its value.
    outputs: Mapping[str, Entry] = dataclasses.field(default_factory=dict)
    #: A name for any input whose own would say little.
    labels: Mapping[Entry, str] = dataclasses.field(default_factory=dict)

    def emit(self, node: Node, method: Method) -> None:
        """Add its statement to `method`."""
        value = text.parse(self.write(*(method.values[entry] for entry in self.inputs)))
        names = [method.placeholder(label) for label in self.outputs]
        method.values.update(zip(self.outputs.values(), names, strict=True))
        pattern = ", ".join(["{}"] * len(names)) if len(names) > 1 else ""
        method.statements.append(Statement(names, value, node, pattern))
        for entry, label in self.labels.items():
            method.relabel(method.values[entry], label, fixed=True)


#: Gives the idiom for a match that ends at the view's node, or None if it would not be exact.
Reader = Callable[[NodeView, Match], Idiom | None]
_READERS: list[tuple[Pattern, Reader]] = []


def _reads(pattern: Pattern) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        _READERS.append((pattern, reader))
        return reader

    return register


def _dims(view: NodeView, entry: Entry) -> Sequence[object]:
    cell = view.info.shapes[entry.node][entry.output]
    return cell.dims if cell.ranked else ()


def _stored(view: NodeView, match: Match, paths: Sequence[str]) -> dict[str, WeightSlice] | None:
    """The values under these keys, if they all come from the file."""
    weights = {path: WeightSlice(match.values[path].node) for path in paths}
    return weights if all(x.variable in view.info.weights for x in weights.values()) else None


def _function(pattern: Pattern, expression: str) -> None:
    @_reads(pattern)
    def read(view: NodeView, match: Match) -> Idiom | None:
        # In half precision, one rounding in place of several would show.
        exact = view.dtype() in (torch.float32, torch.float64)
        return Idiom([match.values["x"]], expression.format) if exact else None


def _gelu(cumulative: Pattern) -> Pattern:
    twice = scalar("plus", cumulative, 1)
    halved = [multiply(scaled("x", 0.5), twice), multiply("x", scaled(twice, 0.5))]
    return [*halved, scaled(multiply("x", twice), 0.5)]


_CLIPPED = Op(("clip",), (scalar("plus", "x", 3),), lambda p: (p.a_min, p.a_max) == (0, 6))
_CUBIC = add("x", scaled(scalar("power", "x", 3), 0.044715))
_function(multiply("x", activation("sigmoid", ["x", scaled("x", 1)])), "F.silu({})")
_function(
    [scaled(multiply("x", _CLIPPED), 1 / 6), multiply("x", scaled(_CLIPPED, 1 / 6))],
    "F.hardswish({})",
)
_function(scaled(_CLIPPED, 1 / 6), "F.hardsigmoid({})")
_function(_gelu(Op(("erf",), (scaled("x", 0.5**0.5),))), "F.gelu({})")
_function(
    _gelu(activation("tanh", scaled(_CUBIC, math.sqrt(2 / math.pi)))),
    "F.gelu({}, approximate='tanh')",
)


def _mean(data: Pattern, key: str) -> Pattern:
    return Op(("mean",), (data,), lambda p: p.keepdims and not p.exclude, key)


_CENTRED = subtract("x", _mean("x", "mean"))
_SQUARED: Pattern = [Op(("square",), (_CENTRED,)), scalar("power", _CENTRED, 2)]
_VARIANCE = Op(("_plus_scalar",), (_mean(_SQUARED, "variance"),), key="eps")
_NORMALIZED: Pattern = [
    multiply(_CENTRED, Op(("rsqrt",), (_VARIANCE,))),
    Op(("broadcast_div",), (_CENTRED, Op(("sqrt",), (_VARIANCE,)))),
]


@_reads(add(multiply(_NORMALIZED, "weight"), "bias"))
def layer_norm(view: NodeView, match: Match) -> Idiom | None:
    """`nn.LayerNorm`, for one that is spelled out."""
    dims, weights = _dims(view, match.values["x"]), _stored(view, match, ("weight", "bias"))
    axes = {match.params(key).axis for key in ("mean", "variance")}
    if not weights or view.dtype() is not torch.float32 or axes - {(-1,), (len(dims) - 1,)}:
        return None
    if any(view.info.weights[x.variable].shape != dims[-1:] for x in weights.values()):
        return None
    constructor = text.call(
        "nn.LayerNorm", str(dims[-1]), eps=text.tidy(match.params("eps").scalar)
    )
    return _layer(view, constructor, weights, [match.values["x"]])


def _layer(
    view: NodeView,
    constructor: str,
    weights: Mapping[str, WeightSlice],
    inputs: Sequence[Entry],
    arguments: str = "{}",
) -> Idiom:
    """An idiom that is one layer, named as its weights are."""
    label = common_prefix(x.variable.name for x in weights.values()) or layer_name(view.node)

    def write(*values: str) -> str:
        layer = view.attributes.layer(view.node, constructor, weights, label=label)
        return f"self.{layer.name}({arguments.format(*values)})"

    return Idiom(inputs, write)


def _reshape(data: Pattern, key: str = "") -> Pattern:
    return Op(("Reshape",), (data,), key=key)


_SWAPPED = Op(("SwapAxis",), (_reshape("x", "split"),), lambda p: {p.dim1, p.dim2} == {1, 2})


@_reads(_reshape(_SWAPPED))
def channel_shuffle(view: NodeView, match: Match) -> Idiom | None:
    """ShuffleNet's reordering of channels."""
    split = match.params("split")
    if split.reverse or view.p.reverse or view.p.shape != (0, -3, -2):
        return None
    if split.shape[:2] != (0, -4) or split.shape[3:] != (-1, -2):
        return None
    constructor = f"{view.library.name_of(ChannelShuffle)}({split.shape[2]})"
    return _layer(view, constructor, {}, [match.values["x"]])


def _gates(data: str, side: str) -> Pattern:
    return Op(("FullyConnected",), (data, f"weight_{side}", f"bias_{side}"))


def _gate(data: Pattern, index: int, count: int, key: str) -> Pattern:
    return Op(
        ("SliceChannel",),
        (data,),
        lambda p: p.num_outputs == count and p.axis in (1, -1) and not p.squeeze_axis,
        key,
        index,
    )


def _lstm_step() -> Pattern:
    both = add(_gates("x", "ih"), _gates("h", "hh"))
    i, f, g, o = (
        activation(kind, _gate(both, index, 4, "gates"))
        for index, kind in enumerate(("sigmoid", "sigmoid", "tanh", "sigmoid"))
    )
    return multiply(o, activation("tanh", add(multiply(f, "c"), multiply(i, g), "next_c")))


def _gru_step() -> Pattern:
    (x_r, x_z, x_n), (h_r, h_z, h_n) = (
        [_gate(_gates(data, side), index, 3, side) for index in range(3)]
        for data, side in (("x", "ih"), ("h", "hh"))
    )
    r, z = activation("sigmoid", add(x_r, h_r)), activation("sigmoid", add(x_z, h_z))
    n = activation("tanh", add(x_n, multiply(r, h_n)))
    rest: Pattern = [scalar("rminus", z, 1), subtract(Op(("ones_like",), (z,)), z)]
    return add(multiply(rest, n), multiply(z, "h"))


@_reads([_lstm_step(), _gru_step()])
def recurrent_cell(view: NodeView, match: Match) -> Idiom | None:
    """`nn.LSTMCell` and `nn.GRUCell`."""
    weights = _stored(view, match, ("weight_ih", "weight_hh", "bias_ih", "bias_hh"))
    is_lstm = "c" in match.values
    x, *state = inputs = [match.values[key] for key in ("xhc" if is_lstm else "xh")]
    dims, result = _dims(view, x), _dims(view, Entry(view.node))
    if not weights or len(dims) != 2 or any(_dims(view, y) != result for y in state):
        return None
    # A sum has no first operand, so only the names tell the input's weights from the state's.
    if "h2h" in weights["weight_ih"].variable.name or len(result) != 2:
        return None
    options = dtype_option(view.info.weights[weights["weight_ih"].variable].dtype)
    kind = "nn.LSTMCell" if is_lstm else "nn.GRUCell"
    constructor = text.call(kind, str(dims[1]), str(result[1]), **options)
    idiom = _layer(view, constructor, weights, inputs, "{}, ({}, {})" if is_lstm else "{}, {}")
    idiom.outputs = {"h": Entry(view.node)} | ({"c": match.values["next_c"]} if is_lstm else {})
    return idiom


def _softmax(*inputs: Pattern) -> Pattern:
    """Plain softmax over the last axis, and perhaps dropout."""
    shares = Op(
        ("softmax",), inputs, lambda p: p.axis == -1 and not p.dtype and p.temperature in (None, 1)
    )
    plain = Op(("Dropout",), (shares,), lambda p: p.mode == "training" and not p.axes, "dropout")
    return [plain, shares]


def _dropout(match: Match) -> float:
    return text.tidy(match.params("dropout").p) if "dropout" in match.values else 0


_PROJECTIONS = ("query", "key", "value")


def _self_attention() -> Pattern:
    """GluonNLP's, which interleaves the heads of three projections to multiply them at once."""
    matrices, vectors = (
        [_reshape(f"{name}.{kind}", f"{name}.{kind} by head") for name in _PROJECTIONS]
        for kind in ("weight", "bias")
    )
    weight = _reshape(Op(("Concat",), matrices, lambda p: p.dim in (1, -2)))
    bias = _reshape(Op(("stack",), vectors, lambda p: p.axis == 1))
    projected = Op(("FullyConnected",), ("x", weight, bias), lambda p: not p.flatten, "projected")
    scores = Op(("_contrib_interleaved_matmul_selfatt_qk",), (projected,), key="scores")
    spread = Op(("expand_dims",), ("lengths",), lambda p: p.axis == 1)
    lengths = _reshape(Op(("broadcast_axis",), (spread,), lambda p: p.axis == (1,)))
    shares = [_softmax(scores, lengths), _softmax(scores)]
    return Op(("_contrib_interleaved_matmul_selfatt_valatt",), (projected, shares))


@_reads(_self_attention())
def self_attention(view: NodeView, match: Match) -> Idiom | None:
    """Three `nn.Linear` layers and `F.scaled_dot_product_attention`."""
    paths = [f"{name}.{kind}" for name in _PROJECTIONS for kind in ("weight", "bias")]
    weights, heads = _stored(view, match, paths), view.p.heads
    if not weights or view.dtype() is not torch.float32 or match.params("scores").heads != heads:
        return None
    features = len(view.info.weights[weights["query.bias"].variable])
    for path, weight in weights.items():
        rest = (features,) * path.endswith("weight")
        by_head = _dims(view, match.values[f"{path} by head"])
        if view.info.weights[weight.variable].shape != (features, *rest):
            return None
        if by_head != (heads, features // heads, *rest):
            return None
    inputs = [match.values["x"]]
    if lengths := match.values.get("lengths"):
        if _dims(view, lengths) != _dims(view, inputs[0])[1::-1]:
            return None
        cast = op_name(lengths.node) == "Cast" and lengths.node.call.params.dtype
        inputs.append(lengths.node.inputs[0] if cast in (torch.int32, torch.int64) else lengths)
    options = {"heads": heads} | ({"dropout": _dropout(match)} if _dropout(match) else {})
    constructor = text.call(view.library.name_of(SelfAttention), str(features), **options)
    idiom = _layer(view, constructor, weights, inputs, ", ".join(["{}"] * len(inputs)))
    idiom.labels = dict.fromkeys(inputs[1:], "lengths")
    return idiom


_SCORES = Op(("batch_dot",), ("q", "k"), lambda p: p.transpose_b and not p.transpose_a)
_SCALED: Pattern = [Op(("_mul_scalar", "_div_scalar"), (_SCORES,), key="scale"), _SCORES]


@_reads(Op(("batch_dot",), (_softmax(_SCALED), "v"), lambda p: not p.transpose_a + p.transpose_b))
def attention(view: NodeView, match: Match) -> Idiom | None:
    """`F.scaled_dot_product_attention`."""
    if view.dtype() not in (torch.float32, torch.float64):
        return None
    scale = match.params("scale").scalar if "scale" in match.values else 1.0
    if not 0 < scale < math.inf:
        return None
    if "scale" in match.values and op_name(match.values["scale"].node) == "_div_scalar":
        scale = 1 / scale
    options = [f"dropout_p={_dropout(match)} if self.training else 0.0"] * bool(_dropout(match))
    function = "F.scaled_dot_product_attention"
    expression = text.call(function, "{}", "{}", "{}", *options, scale=scale)
    return Idiom([match.values[key] for key in "qkv"], expression.format)


def _stack(view: NodeView) -> Iterator[tuple[Match, Idiom]]:
    """`torch.stack`, for a concatenation along an axis that each part has just gained."""
    parts = [source for source, _ in view.node.inputs]
    if view.op == "Concat" and all(
        op_name(x) == "expand_dims" and x.call.params.axis == view.p.dim for x in parts
    ):

        def write(*values: str) -> str:
            return f"torch.stack([{', '.join(values)}], dim={view.p.dim})"

        yield Match({}, frozenset({view.node, *parts})), Idiom([x.inputs[0] for x in parts], write)


def _candidates(view: NodeView) -> Iterator[tuple[Match, Idiom]]:
    yield from _stack(view)
    for pattern, reader in _READERS:
        for match in matches(pattern, Entry(view.node), Match()):
            if (idiom := reader(view, match)) is not None:
                yield match, idiom


def plan(graph: Graph, view_of: Callable[[Node], NodeView]) -> dict[Node, Idiom | None]:
    """The nodes that are still to be written, each with the idiom that gives its output, if any."""
    returned = {entry.node for entry in graph.outputs}
    needed: dict[Node, Idiom | None] = dict.fromkeys(returned)
    for node in reversed(graph.nodes):
        if node.op is None or node not in needed or needed[node] is not None:
            continue
        view, inputs = view_of(node), node.inputs
        for match, idiom in _candidates(view):
            idiom.outputs = idiom.outputs or {layer_name(node): Entry(node)}
            results = {entry.node for entry in idiom.outputs.values()}
            inner = match.nodes - results
            readers = {reader for x in inner for reader in view.info.readers[x]}
            if readers <= match.nodes and not inner & returned:
                needed |= dict.fromkeys(results, idiom)
                inputs = list(idiom.inputs)
                break
        for source, _ in inputs:
            needed.setdefault(source, None)
    return needed
