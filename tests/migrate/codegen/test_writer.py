"""The converted source is short, and says things as PyTorch's users do."""

import json

import mxnet as mx
import numpy as np
import pytest
import torch

sym = mx.sym
X, Y = sym.var("a"), sym.var("b")
IMAGE, PAIR = {"a": (2, 6, 4, 4)}, {"a": (2, 6, 4, 4), "b": (2, 6, 3, 2)}
SPELLINGS = {
    "a.unflatten(1, (3, -1))": (X.reshape((0, -4, 3, -1, -2)), IMAGE),
    "a.flatten(1, 2)": (X.reshape((0, -3, -2)), IMAGE),
    "a.flatten(2)": (X.reshape((0, 0, -1)), IMAGE),
    "a.reshape(-1, 4)": (X.reshape((1, -1)).reshape((-1, 4)), IMAGE),
    "a[:, :, :b.shape[2], :b.shape[3]]": (sym.slice_like(X, Y * 0, axes=(2, 3)), PAIR),
    "F.pad(a, (3, 4, 1, 2))": (X.pad("constant", (0, 0, 0, 0, 1, 2, 3, 4)), IMAGE),
    "F.conv2d(a, b[:1], padding=1)": (
        sym.Convolution(
            X, Y.slice_axis(0, 0, 1), kernel=(3, 2), pad=(1, 1), num_filter=1, no_bias=True
        ),
        PAIR,
    ),
    "F.adaptive_avg_pool2d(a, 2)": (sym.contrib.AdaptiveAvgPooling2D(X, 2), IMAGE),
    "F.interpolate(a, b.shape[2:], ": (sym.contrib.BilinearResize2D(X, Y, mode="like"), PAIR),
    "a * -1000000000": (X * -1e9, IMAGE),
    "a.mean().reshape(1)": (X.mean(), IMAGE),
    "torch.cat([a[:, 1:2], a[:, :1]], dim=1)": (
        sym.concat(X.slice_axis(1, 1, 2), X.slice_axis(1, 0, 1)),
        IMAGE,
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_one_expression_and_no_helper(saved, spelling):
    symbol, shapes = SPELLINGS[spelling]
    checkpoint = saved(symbol, **shapes)
    model = checkpoint.convert()
    assert f"return {spelling}" in checkpoint.source
    assert checkpoint.source.count("\ndef ") == 1
    inputs = {name: torch.rand(5, *shape[1:]) for name, shape in shapes.items()}
    wanted = checkpoint.run(**inputs).outputs[0].asnumpy()
    np.testing.assert_allclose(model(*inputs.values()), wanted, rtol=1e-5)


def residual_network(prefix, unit):
    net = sym.Convolution(X, kernel=(1, 1), num_filter=2, name=f"{prefix}stem")
    for stage in range(2):
        branch = net
        for step in range(9):
            name = f"{prefix}stage{stage}_{unit}conv{step}"
            branch = sym.Convolution(branch, kernel=(1, 1), num_filter=2, name=name)
            branch = sym.Activation(branch, "relu", name=f"{name}_relu")
        net = net + branch
    return net


def test_long_gluon_names_lose_whole_words(saved):
    unit = "residualunit0_bottleneckbranch0_convolutionblock0_"
    checkpoint = saved(residual_network("somenetwork0_", unit), a=(1, 2, 2, 2))
    names = dict(checkpoint.convert().named_children())
    assert {"stem", "stage1_residualunit0_convolutionblock0_conv8"} <= names.keys()
    assert max(map(len, checkpoint.source.splitlines())) <= 88
    report = json.loads((checkpoint.out / "conversion.json").read_text())
    assert report["parameters"]["somenetwork0_stem_bias"] == ["stem.bias"]


def test_short_names_are_kept_and_values_share_names(saved):
    checkpoint = saved(residual_network("net0_", ""), a=(1, 2, 2, 2))
    assert hasattr(checkpoint.convert(), "net0_stage1_conv8")
    assert "x = F.relu(self.net0_stage1_conv0(shortcut))" in checkpoint.source


def test_an_unrolled_cell_declares_each_layer_once(saved):
    cell, state = mx.rnn.RNNCell(3, prefix="rnn_"), [sym.var("b")]
    for step in X.split(3, squeeze_axis=True):
        _, state = cell(sym.Dropout(step, name="drop"), state)
    model = saved(state[0], a=(2, 3, 4), b=(2, 3)).convert()
    assert dict(model.named_children()).keys() == {"drop", "rnn_i2h", "rnn_h2h"}
