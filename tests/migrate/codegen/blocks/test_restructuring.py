"""`convert --blocks` writes repeated structure once, and computes what the graph does."""

import json
import random
import re
import subprocess
import sys

import mxnet as mx
import numpy as np
import pytest
import torch
from torch import nn

sym = mx.sym
X = sym.var("x")
IMAGE = (2, 4, 8, 8)


def conv(data, width=4, size=1, stride=1, groups=1, name=None, **options):
    window = {"kernel": (size, size), "stride": (stride, stride), "pad": (size // 2,) * 2}
    return sym.Convolution(data, num_filter=width, num_group=groups, name=name, **window, **options)


def unit(data, *args, act=sym.relu, name=None, fixed=False, **options):
    data = conv(data, *args, name=name and f"{name}_conv", no_bias=True, **options)
    data = sym.BatchNorm(data, fix_gamma=fixed, use_global_stats=fixed, name=name and f"{name}_bn")
    return act(data) if act else data


def bottleneck(data, width, stride, project, name):
    branch = unit(data, width // 2, name=f"{name}_a")
    branch = unit(branch, width // 2, 3, stride, name=f"{name}_b")
    branch = unit(branch, width, act=None, name=f"{name}_c")
    shortcut = unit(data, width, 1, stride, act=None, name=f"{name}_sc") if project else data
    return sym.relu(branch + shortcut)


def classes(source):
    return re.findall(r"^class (\w+)", source, re.M)


def assert_runs_as_graph(checkpoint, model, *shapes):
    inputs = {name: torch.rand(x) for name, x in zip(checkpoint.shapes, shapes, strict=True)}
    got = model(*inputs.values())
    got = [got] if isinstance(got, torch.Tensor) else got
    for ours, theirs in zip(got, checkpoint.run(**inputs).outputs, strict=True):
        scale = abs(theirs.asnumpy()).max()
        np.testing.assert_allclose(ours.detach(), theirs.asnumpy(), atol=1e-4 * scale)


@pytest.fixture
def resnet(saved):
    net = unit(X, 4, 3, name="net_stem")
    for stage, width in enumerate((8, 12, 16), 1):
        for index in range(3):
            stride = 2 if stage > 1 and not index else 1
            net = bottleneck(net, width, stride, not index, f"net_stage{stage}_unit{index}")
    net = sym.Pooling(net, global_pool=True, pool_type="avg", name="net_pool")
    return saved(sym.FullyConnected(net, num_hidden=3, name="net_fc"), x=IMAGE)


def test_a_residual_network_reads_as_one_written_by_hand(resnet):
    model = resnet.convert("--blocks")
    assert classes(resnet.source) == ["ConvBlock", "Bottleneck", "Model"]
    assert "Bottleneck(8, 12, stride=2, downsample=True)" in resnet.source
    assert "*(Bottleneck(12, 12) for _ in range(2))" in resnet.source
    assert [*dict(model.named_children())] == ["stem", "stage1", "stage2", "stage3", "pool", "fc"]
    keys = json.loads((resnet.out / "conversion.json").read_text())["parameters"]
    assert keys["net_stage2_unit0_sc_conv_weight"] == ["stage2.0.downsample.conv.weight"]
    assert keys.keys() == {*resnet.args, *resnet.aux}
    assert_runs_as_graph(resnet, model, (3, 4, 11, 6))


def test_it_exports_with_a_free_batch(resnet):
    model, free = resnet.convert("--blocks"), [{0: torch.export.Dim("batch", max=64)}]
    exported = torch.export.export(model, (torch.rand(IMAGE),), dynamic_shapes=free)
    assert_runs_as_graph(resnet, exported.module(), (5, 4, 8, 8))


def test_a_block_without_its_shortcut_is_of_the_same_class(saved):
    net, width = unit(X, 4, 3), 4
    for new in (4, 6, 6, 8, 8):
        branch = unit(net, 2 * width, act=lambda x: x.clip(0, 6))
        branch = unit(branch, 2 * width, 3, groups=2 * width, act=lambda x: x.clip(0, 6))
        branch = unit(branch, new, act=None)
        net, width = branch + net if new == width else branch, new
    checkpoint = saved(conv(net), x=IMAGE)
    checkpoint.convert("--blocks")
    assert "InvertedResidual(4, 6, residual=False)" in checkpoint.source


def test_growing_sizes_become_a_generator(saved):
    net = conv(X)
    for index in range(6):
        net = sym.concat(net, conv(sym.relu(conv(net, 3)), 2, name=f"new{index}"))
    checkpoint = saved(net, x=IMAGE)
    checkpoint.convert("--blocks")
    assert "DenseLayer(4 + 2 * i) for i in range(6)" in checkpoint.source


def test_heads_of_one_kind_become_a_list(saved):
    features = [conv(X)]
    for _ in range(3):
        features.append(conv(features[-1].tanh(), stride=2))
    parts = [
        conv(x, 3, name=f"box{i}").transpose((0, 2, 3, 1)).flatten() for i, x in enumerate(features)
    ]
    checkpoint = saved(sym.concat(*parts), x=IMAGE)
    model = checkpoint.convert("--blocks")
    assert [len(x) for x in model.children() if isinstance(x, nn.ModuleList)] == [4]
    assert checkpoint.source.count("permute") == 1


@pytest.mark.parametrize("count", [2, 6])
def test_fixed_and_frozen_layers_stay_so(saved, count):
    net = X
    for index in range(7):
        with mx.AttrScope(lr_mult="0" if index == 6 else "1"):
            net = unit(net, fixed=index < count, name=f"unit{index}")
    checkpoint = saved(conv(net), x=IMAGE)

    def training(*flags):
        model = checkpoint.convert("--force", *flags).train()
        keys = json.loads((checkpoint.out / "conversion.json").read_text())["parameters"]
        tensors = model.state_dict(keep_vars=True)
        layers = {name: model.get_submodule(x[0].rpartition(".")[0]) for name, x in keys.items()}
        return {
            name: (tensors[x[0]].requires_grad, layers[name].training) for name, x in keys.items()
        }

    assert training("--blocks") == training()


def test_a_shared_tower_is_one_module_and_ties_hold(saved):
    layers = [{x: sym.var(f"fc{i}_{x}") for x in ("weight", "bias")} for i in range(4)]

    def tower(data):
        for weights in layers:
            data = sym.FullyConnected(data, num_hidden=4, **weights).relu()
        return data

    distance = tower(X) - tower(sym.var("y"))
    net = sym.FullyConnected(distance, layers[0]["weight"], num_hidden=4, no_bias=True)
    checkpoint = saved(net, x=(2, 4), y=(2, 4))
    model = checkpoint.convert("--blocks")
    assert len(list(model.parameters())) == 8
    assert [type(x) for x in model.children()].count(nn.Sequential) == 1


def test_long_operators_go_into_a_file_of_their_own(saved):
    checkpoint = saved(sym.contrib.box_nms(X.sigmoid()), x=(2, 5, 6))
    assert_runs_as_graph(checkpoint, checkpoint.convert("--blocks"), (3, 4, 6))
    assert "def box_nms" in (checkpoint.out / "operators.py").read_text()
    assert "def box_nms" not in checkpoint.source


@pytest.mark.parametrize(
    "name", ["self", "class", "a'); import os; ('", "9", "名前", "{0}", "Model"]
)
def test_names_stay_text(saved, name):
    net = X
    for index in range(4):
        branch = conv(conv(net, name=f"{name}{index}_{name}"), name=f"{name}{index}_{name}b")
        net = net + branch
    checkpoint = saved(net, x=IMAGE)
    checkpoint.convert("--blocks")
    assert checkpoint.source.isascii() and "import os" not in checkpoint.source


def random_network(seed):
    """Blocks that are made from a few recipes, each time with small changes."""
    rng = random.Random(seed)
    acts = [sym.relu, None, sym.tanh, lambda x: x * x.sigmoid(), lambda x: sym.LeakyReLU(x)]
    acts += [lambda x: sym.LeakyReLU(x, act_type="prelu"), lambda x: x.clip(0, 6)]
    usual, mask, taps = rng.choice(acts), sym.sigmoid(sym.var("mask", shape=(1, 4, 1, 1))), []

    def recipe(depth):
        kind = rng.choice(["layer", "scale", "mask"] if depth > 2 else [*range(6), "layer"])
        parts = [recipe(depth + 1) for _ in range(2)] if isinstance(kind, int) else []
        size = rng.choice([1, 3])

        def build(x):
            if kind == "layer":
                act = usual if rng.random() < 0.8 else rng.choice(acts)
                return unit(x, 4, size if rng.random() < 0.8 else 5, act=act)
            if kind == "scale":
                return conv(x) * rng.choice([0.5, 2]) + rng.choice([1, 1, -1])
            if kind == "mask":
                return sym.broadcast_mul(conv(x), mask)
            first, second = parts if rng.random() < 0.85 else (parts[0], lambda x: x)
            if rng.random() < 0.05:
                taps.append(x := x.tanh())
            return [
                lambda: second(first(x)),
                lambda: second(first(x)) + x if rng.random() < 0.7 else second(first(x)),
                lambda: (first(x) + second(x)).relu(),
                lambda: conv(sym.concat(first(x), second(x))),
                lambda: sym.broadcast_mul(
                    x, conv(sym.Pooling(first(x), global_pool=True)).sigmoid()
                ),
                lambda: sym.concat(*reversed(list(first(x).split(2)))) - second(x),
            ][kind]()

        return build

    recipes, net = [recipe(rng.choice([1, 2])) for _ in range(2)], conv(X)
    for _ in range(6):
        net = rng.choice(recipes)(net)
    return sym.Group([net, *taps])


@pytest.mark.parametrize("seed", range(20))
def test_random_networks_pass_the_check(saved, seed, capsys):
    assert saved(random_network(seed), x=(2, 4, 3, 3)).command("--blocks") == 0, capsys.readouterr()


def test_the_output_passes_ruff(resnet):
    pytest.importorskip("ruff")
    resnet.convert("--blocks")
    rules = ["--isolated", "--no-cache", "--extend-select", "E,F,I,W,B,UP", "--ignore", "E501"]
    done = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *rules, resnet.out], capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()
