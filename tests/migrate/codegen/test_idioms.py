"""Groups of nodes are written by PyTorch's name for them, where that is exact."""

import math

import mxnet as mx
import numpy as np
import pytest
import torch

sym = mx.sym
X = sym.var("x")
WIDE = X * 12 - 6


def layer_norm(axis=-1):
    centred = sym.broadcast_sub(X, X.mean(axis=axis, keepdims=True))
    scale = sym.rsqrt(centred.square().mean(axis=axis, keepdims=True) + 1e-6)
    scaled = sym.broadcast_mul(sym.broadcast_mul(centred, scale), sym.var("gamma", shape=(4,)))
    return sym.broadcast_add(scaled, sym.var("beta", shape=(4,)))


def attention(**options):
    shares = sym.softmax(sym.batch_dot(X, X.sin(), transpose_b=True) / 2, **options)
    return sym.batch_dot(sym.Dropout(shares, p=0.25), X.cos())


CUBIC = math.sqrt(2 / math.pi) * (WIDE + 0.044715 * WIDE**3)
SPELLINGS = {
    "F.silu": (WIDE * WIDE.sigmoid(), WIDE * X.sigmoid()),
    "F.hardswish": (WIDE * (WIDE + 3).clip(0, 6) / 6, WIDE * (WIDE + 3).clip(0, 5) / 6),
    "F.gelu": (
        WIDE * 0.5 * (1 + sym.erf(WIDE / math.sqrt(2))),
        WIDE * 0.5 * (1 + sym.erf(WIDE / 1.4)),
    ),
    'approximate="tanh"': (0.5 * WIDE * (1 + CUBIC.tanh()), 0.5 * X * (1 + CUBIC.tanh())),
    "nn.LayerNorm": (layer_norm(), layer_norm(axis=1)),
    "F.scaled_dot_product_attention": (attention(), attention(axis=1)),
    "ChannelShuffle(2)": tuple(
        X.reshape((0, -4, 2, -1, -2)).swapaxes(1, axis).reshape((0, -3, -2)) for axis in (2, 3)
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_only_the_exact_spelling_is_renamed(saved, name):
    for symbol, is_exact in zip(SPELLINGS[name], (True, False), strict=True):
        checkpoint = saved(symbol, x=(2, 6, 4))
        checkpoint.convert("--blocks", "--force")
        assert (name in checkpoint.source) == is_exact


def encoder_layer(data, lengths, name):
    def by_head(kind, shape, codes):
        parts = (sym.var(f"{name}_{x}_{kind}", shape=shape) for x in ("query", "key", "value"))
        return [x.reshape(codes, reverse=True) for x in parts]

    weight = sym.concat(*by_head("weight", (8, 8), (2, -1, 0)), dim=-2).reshape(
        (-1, 0), reverse=True
    )
    bias = sym.stack(*by_head("bias", (8,), (2, -1)), axis=1).reshape(-1)
    projected = sym.FullyConnected(data, weight, bias, num_hidden=24, flatten=False)
    scores = sym.contrib.interleaved_matmul_selfatt_qk(projected, heads=2)
    spread = lengths.expand_dims(1).broadcast_axes(1, 2).reshape((-1, 0), reverse=True)
    shares = sym.softmax(scores, spread, use_length=True)
    mixed = sym.contrib.interleaved_matmul_selfatt_valatt(projected, shares, heads=2)
    data = sym.LayerNorm(mixed + data, name=f"{name}_norm1")
    inner = sym.FullyConnected(data, num_hidden=5, flatten=False, name=f"{name}_fc1").relu()
    inner = sym.FullyConnected(inner, num_hidden=8, flatten=False, name=f"{name}_fc2")
    return sym.LayerNorm(inner + data, name=f"{name}_norm2")


@pytest.fixture
def encoder(saved):
    positions = sym.contrib.arange_like(X, axis=0)
    table = sym.Embedding(positions, input_dim=400, output_dim=8, name="position")
    net = sym.broadcast_add(X, table.expand_dims(1))
    lengths = sym.broadcast_add(
        sym.var("n").reshape((-1, 1)), positions.zeros_like().reshape((1, -1))
    )
    lengths = lengths.astype("int32")
    for index in range(3):
        net = encoder_layer(net, lengths, f"layer{index}")
    return saved(net, x=(4, 2, 8), n=(2,))


def test_an_encoder_is_a_list_of_layers(encoder):
    model = encoder.convert("--blocks")
    assert "nn.ModuleList(TransformerLayer(8) for _ in range(3))" in encoder.source
    data, lengths = torch.rand(6, 3, 8), torch.tensor([6.0, 0, 3])
    wanted = encoder.run(x=data, n=lengths).outputs[0].asnumpy()
    np.testing.assert_allclose(model(data, lengths).detach(), wanted, atol=1e-5)


@pytest.mark.parametrize("flags", [[], ["--blocks"]])
def test_positions_stay_exact_in_bfloat16(encoder, flags):
    model, seen = encoder.convert(*flags).bfloat16(), []
    model.position.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    assert model(torch.rand(301, 1, 8).bfloat16(), torch.tensor([301])).dtype == torch.bfloat16
    assert seen[0].tolist() == list(range(301))
