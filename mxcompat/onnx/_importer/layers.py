"""Activations, normalisations and the other layers without a window."""

from __future__ import annotations

import numpy as np

from ... import symbol as sym
from ...symbol import Symbol
from .shapes import merge_leading
from .values import OnnxNode, Unsupported, Value, held_as, translates

_SELU_ALPHA, _SELU_GAMMA = 1.6732631921768188, 1.0507010221481323


@translates("LeakyRelu")
def _leaky_relu(node: OnnxNode) -> Symbol:
    return sym.LeakyReLU(node.data, slope=node.attrs.get("alpha", 0.01))


@translates("Elu")
def _elu(node: OnnxNode) -> Symbol:
    return sym.LeakyReLU(node.data, act_type="elu", slope=node.attrs.get("alpha", 1.0))


@translates("Selu")
def _selu(node: OnnxNode) -> Symbol:
    elu = sym.LeakyReLU(node.data, act_type="elu", slope=node.attrs.get("alpha", _SELU_ALPHA))
    return elu * node.attrs.get("gamma", _SELU_GAMMA)


@translates("PRelu")
def _prelu(node: OnnxNode) -> Symbol:
    data, slope = node[0], node[1]
    # Before opset 7, a vector held a slope for each channel. MXNet's exporter kept to that.
    if slope.rank == 1 and data.rank > 2 and (node.opset < 7 or slope.dims[0] != data.dims[-1]):
        return sym.LeakyReLU(data.symbol, slope.symbol, act_type="prelu")
    below = sym.broadcast_mul(sym.minimum(data.symbol, 0), slope.symbol)
    return data.symbol.relu() + below


@translates("HardSigmoid")
def _hard_sigmoid(node: OnnxNode) -> Symbol:
    return sym.hard_sigmoid(node.data, node.attrs.get("alpha", 0.2), node.attrs.get("beta", 0.5))


@translates("Softplus")
def _softplus(node: OnnxNode) -> Symbol:
    return sym.Activation(node.data, "softrelu")


def _hardmax(data: Symbol, axis: int, rank: int) -> Symbol:
    places = sym.contrib.arange_like(data, axis=axis).reshape((-1, *[1] * (rank - axis - 1)))
    return sym.broadcast_equal(data.argmax(axis=axis, keepdims=True), places)


@translates("Softmax", "LogSoftmax", "Hardmax")
def _softmax(node: OnnxNode) -> Symbol:
    data, rank = node.data, node[0].rank
    axis = node[0].axis(node.attrs.get("axis", -1 if node.opset >= 13 else 1))
    # Before opset 13, all axes from `axis` on counted as one.
    if merged := node.opset < 13 and axis < rank - 1:
        data, rank = data.reshape((*[0] * axis, -1)), axis + 1
    if node.op == "Hardmax":
        result = _hardmax(data, axis, rank)
    else:
        result = data.softmax(axis=axis) if node.op == "Softmax" else data.log_softmax(axis=axis)
    return result.reshape_like(node.data) if merged else result


@translates("BatchNormalization", "SpatialBN")
def _batch_norm(node: OnnxNode) -> Symbol:
    node.refuse(training_mode=0)
    eps, data = node.attrs.get("epsilon", 1e-5), node.data
    vectors = [node[i] for i in range(1, 5)]
    if all(x.rank == 1 and x.constant is not None for x in vectors):
        wide = "float64" if node[0].dtype.name == "float64" else "float32"
        gamma, beta, mean, var = (_as_dtype(node, x, wide) for x in vectors)
        momentum = node.attrs.get("momentum", 0.9)
        return sym.BatchNorm(data, gamma, beta, mean, var, eps, momentum, False, True)
    trailing = [1] * (node[0].rank - 1 - vectors[0].rank)
    gamma, beta, mean, var = (
        x.symbol.astype(held_as(node[0].dtype)).reshape((-2, *trailing)) for x in vectors
    )
    scaled = sym.broadcast_mul(sym.broadcast_sub(data, mean), gamma / (var + eps).sqrt())
    return sym.broadcast_add(scaled, beta)


def _as_dtype(node: OnnxNode, value: Value, dtype: str) -> Symbol:
    """A constant as a variable of `dtype`, since an auxiliary state cannot be computed."""
    assert value.constant is not None
    return value.symbol if value.dtype.name == dtype else node.store(value.constant.astype(dtype))


@translates("InstanceNormalization")
def _instance_norm(node: OnnxNode) -> Symbol:
    return sym.InstanceNorm(
        node.data, node[1].symbol, node[2].symbol, node.attrs.get("epsilon", 1e-5)
    )


@translates("LayerNormalization")
def _layer_norm(node: OnnxNode) -> list[Symbol]:
    eps, axis = node.attrs.get("epsilon", 1e-5), node[0].axis(node.attrs.get("axis", -1))
    gamma = node[1].symbol
    beta = node[2].symbol if node.has(2) else gamma.zeros_like()
    if node.wanted == 1 and list(node[1].dims) == list(node[0].dims[axis:]) and node[1].rank == 1:
        return [sym.LayerNorm(node.data, gamma, beta, -1, eps)]
    axes = tuple(range(axis, node[0].rank))
    mean = node.data.mean(axes, True)
    centred = sym.broadcast_sub(node.data, mean)
    inverse = (centred.square().mean(axes, True) + eps).rsqrt()
    scaled = sym.broadcast_mul(sym.broadcast_mul(centred, inverse), gamma)
    return [sym.broadcast_add(scaled, beta), mean.astype("float32"), inverse.astype("float32")]


@translates("ImageScaler")
def _image_scaler(node: OnnxNode) -> Symbol:
    bias = np.array(node.attrs.get("bias", 0), held_as(node[0].dtype)).reshape(-1, 1, 1)
    return sym.broadcast_add(node.data * node.attrs.get("scale", 1.0), node.store(bias))


@translates("LRN")
def _lrn(node: OnnxNode) -> Symbol:
    get, half = node.attrs.get, node[0].dtype.name == "float16"
    data = node.data.astype("float32") if half else node.data  # The squares would overflow.
    size = node.attrs["size"]
    result = sym.LRN(data, get("alpha", 1e-4), get("beta", 0.75), get("bias", 1.0), size)
    return result.astype("float16") if half else result


@translates("LpNormalization")
def _lp_normalization(node: OnnxNode) -> Symbol:
    norm = node.data.norm(node.attrs.get("p", 2), node.attrs.get("axis", -1), keepdims=True)
    return sym.broadcast_div(node.data, norm + (norm == 0))


@translates("Dropout")
def _dropout(node: OnnxNode) -> list[Symbol]:
    (ratio,) = node.numbers("ratio", 1, [0.5])
    if not (ratio and any(node.numbers("training_mode", 2, [False]))):
        return [sym.Dropout(node.data, ratio), node.data.ones_like().astype("float32")]
    if "seed" in node.attrs:
        raise Unsupported("a seed is not supported; `mx.random.seed` decides the draws")
    factors = sym.Dropout(node.data.ones_like(), ratio, "always")
    return [node.data * factors, (factors > 0).astype("float32")]


@translates("FC")
def _fully_connected(node: OnnxNode) -> Symbol:
    node.refuse(axis_w=1)
    data = merge_leading(node.data, node.attrs.get("axis", 1))
    weight, bias = node[1].symbol, node[2].symbol
    return sym.FullyConnected(data, weight.flatten(), bias, num_hidden=node[1].fixed_size(0))
