"""Converted normalization layers have the right gradient on any strides."""

import copy
import random

import mxnet as mx
import pytest
import torch
from torch import nn

from mxcompat.migrate.codegen import norms

sym = mx.sym
X = sym.var("x")


def norm(data, name="norm"):
    return sym.BatchNorm(data, fix_gamma=False, name=name)


def conv(data):
    return sym.Convolution(data, kernel=(1, 1), num_filter=3)


def as_loaded(tensor):
    """The same values, laid out as `image.permute(2, 0, 1)[None]` is."""
    return tensor[0].movedim(0, -1).contiguous().movedim(-1, 0)[None]


def by_definition(layer, x):
    axes, view = (0, *range(2, x.ndim)), (-1, *[1] * (x.ndim - 2))
    mean, var = x.mean(axes, keepdim=True), x.var(axes, correction=0, keepdim=True)
    if not layer.training and layer.track_running_stats:
        mean, var = layer.running_mean.view(view), layer.running_var.view(view)
    return (x - mean) / (var + layer.eps).sqrt() * layer.weight.view(view) + layer.bias.view(view)


def assert_right_gradients(model, shape):
    plain, generator = copy.deepcopy(model), torch.Generator().manual_seed(0)
    for layer in plain.modules():
        if "Norm" in type(layer).__name__:
            layer.forward = lambda x, layer=layer: by_definition(layer, x)
    data = torch.randn(shape, generator=generator, dtype=torch.float64)
    head = torch.randn(model(data).shape, generator=generator, dtype=torch.float64)
    plain.load_state_dict(model.state_dict())
    layouts = torch.clone, as_loaded, lambda x: x.movedim(1, -1).contiguous().movedim(-1, 1)
    for x in (layout(data).requires_grad_() for layout in layouts):
        for dy in (layout(head) for layout in layouts):
            got, wanted = (
                torch.autograd.grad(m(x), [x, *m.parameters()], dy) for m in (model, plain)
            )
            torch.testing.assert_close(got, wanted)


@pytest.mark.parametrize("train", [False, True])
@pytest.mark.parametrize(
    ("symbol", "shape"),
    [
        (norm(X), (1, 3, 4, 2)),
        (norm(X), (1, 3, 2, 2, 2)),
        (norm(conv(X)).relu(), (1, 3, 4, 2)),
        (conv(norm(conv(X)).reshape((3, 4, 2)).transpose((1, 2, 0)).expand_dims(0)), (1, 3, 4, 2)),
        (sym.InstanceNorm(X, name="norm"), (1, 3, 4, 2)),
    ],
    ids=["input", "volume", "output", "transposed", "instance"],
)
def test_gradients_on_any_strides(saved, symbol, shape, train):
    model = saved(symbol, x=shape).convert()
    assert {"norm.weight", "norm.bias"} <= model.state_dict().keys()
    assert isinstance(model.norm, (nn.BatchNorm2d, nn.BatchNorm3d, nn.InstanceNorm2d))
    assert_right_gradients(model.double().train(train), shape)


@pytest.mark.parametrize("seed", range(12))
def test_stock_layers_are_kept_only_where_they_are_right(saved, seed):
    choose, values = random.Random(seed).choice, [conv(X)]
    steps = [
        lambda x: x + choose(values),
        lambda x: sym.broadcast_mul(sym.Pooling(x, global_pool=True, pool_type="avg"), x),
        lambda x: sym.concat(x, choose(values)).slice_axis(1, 1, 4),
        lambda x: sym.Pooling(
            sym.UpSampling(x, scale=2, sample_type="nearest"), (2, 2), stride=(2, 2)
        ),
        lambda x: sym.slice_like(x.repeat(2, -1).repeat(2, -2), x, axes=(2, 3)),
        lambda x: x.clip(-1, 1) * 2,
        conv,
    ]
    for index in range(4):
        values.append(choose(steps)(norm(values[-1], f"norm{index}")))
    pooled = sym.Pooling(values[-1], global_pool=True, pool_type="avg")
    model = saved(
        choose([pooled, conv(values[-1]), values[-1].flatten()]), x=(1, 3, 4, 2)
    ).convert()
    assert type(model.norm0) is nn.BatchNorm2d
    assert_right_gradients(model.double().train(), (1, 3, 4, 2))


def test_the_check_catches_the_stock_layer(saved, monkeypatch, capsys):
    x = as_loaded(torch.rand(1, 3, 2, 2)).requires_grad_()
    layer, head = nn.BatchNorm2d(3), torch.rand(1, 3, 2, 2)
    got, wanted = (torch.autograd.grad(y, x, head)[0] for y in (layer(x), by_definition(layer, x)))
    if torch.allclose(got, wanted, atol=1e-3):
        pytest.skip("this PyTorch has the right gradient")
    monkeypatch.setattr(norms, "meets_unusual_strides", lambda graph: False)
    assert saved(norm(X.transpose((2, 0, 1)).expand_dims(0)), x=(2, 2, 3)).command() == 1
    assert "the gradient of" in capsys.readouterr().err
