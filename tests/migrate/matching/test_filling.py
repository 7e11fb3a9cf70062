"""`load_into` fills modules that are written in PyTorch's usual style."""

import copy

import mxnet as mx
import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn

from mxcompat.migrate import load_into

sym = mx.sym
X = sym.var("x")
pytestmark = pytest.mark.filterwarnings("ignore:running_var makes up")


def fill(module, checkpoint, **options):
    return load_into(module, checkpoint.prefix, inputs=checkpoint.shapes, **options)


def assert_same(module, checkpoint, data):
    wanted = checkpoint.run(x=data.float()).outputs[0].asnumpy()
    np.testing.assert_allclose(module(data).detach(), wanted, atol=1e-4 * abs(wanted).max())


def unit(data, name, width, size=1, stride=1, groups=1, **norm):
    window = {"kernel": (size, size), "stride": (stride, stride), "pad": (size // 2,) * 2}
    data = sym.Convolution(data, num_filter=width, num_group=groups, name=name, **window)
    return sym.BatchNorm(data, name=f"{name}_bn", **{"fix_gamma": False, **norm})


def head(data):
    pooled = sym.Pooling(data, global_pool=True, pool_type="avg")
    return sym.SoftmaxOutput(sym.FullyConnected(pooled, num_hidden=5, name="dense"))


class BasicBlock(nn.Module):
    def __init__(self, inplanes, planes, stride):
        super().__init__()
        self.conv1 = nn.Conv2d(inplanes, planes, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(planes)
        self.relu = nn.ReLU(inplace=True)
        self.conv2 = nn.Conv2d(planes, planes, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(planes)
        self.downsample = None
        if stride != 1:
            conv = nn.Conv2d(inplanes, planes, 1, stride, bias=False)
            self.downsample = nn.Sequential(conv, nn.BatchNorm2d(planes))

    def forward(self, x):
        identity = x if self.downsample is None else self.downsample(x)
        out = self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x)))))
        out += identity
        return self.relu(out)


class ResNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 5)
        self.layer2 = nn.Sequential(BasicBlock(4, 8, 2), BasicBlock(8, 8, 1))
        self.layer1 = nn.Sequential(BasicBlock(4, 4, 1), BasicBlock(4, 4, 1))
        self.conv1, self.bn1 = nn.Conv2d(3, 4, 3, padding=1, bias=False), nn.BatchNorm2d(4)

    def forward(self, x):
        x = self.layer2(self.layer1(F.relu(self.bn1(self.conv1(x)))))
        return self.fc(torch.flatten(F.adaptive_avg_pool2d(x, 1), 1))


@pytest.fixture
def resnet(saved):
    net = unit(X, "stem", 4, 3, fix_gamma=True).relu()
    for index, (width, stride) in enumerate([(4, 1), (4, 1), (8, 2), (8, 1)]):
        branch = unit(unit(net, f"u{index}a", width, 3, stride).relu(), f"u{index}b", width, 3)
        net = (branch + (net if stride == 1 else unit(net, f"u{index}s", width, 1, 2))).relu()
    return saved(head(net), x=(1, 3, 8, 8))


def test_a_resnet(resnet):
    module = ResNet()
    mapping = fill(module, resnet)
    assert module.training
    assert mapping["layer2.0.downsample.1.running_var"] == "u2s_bn_moving_var"
    assert mapping.keys() == {x for x in module.state_dict() if "num_batches" not in x}
    again = ResNet().eval()
    again.load_state_dict(module.state_dict())
    assert_same(lambda x: again(x).softmax(1), resnet, torch.randn(3, 3, 10, 12))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda m: setattr(m.layer1[1].conv2, "padding_mode", "reflect"),
            "'layer1.1.conv2': it is",
        ),
        (
            lambda m: setattr(m.layer1[1], "relu", nn.Tanh()),
            "'layer1.1.conv2': its input.*'u1a_bn'",
        ),
        (lambda m: setattr(m, "fc", nn.Linear(8, 6)), r"'fc'.*shape \(6, 8\)"),
        (lambda m: setattr(m, "bn1", nn.Identity()), "'layer1.0.conv1'.*lacks the bias of 'stem'"),
        (lambda m: setattr(m, "fc", nn.Sequential(m.fc, nn.Tanh())), "is the output"),
    ],
)
def test_the_first_layer_that_differs_is_named(resnet, change, message):
    change(module := ResNet())
    before = copy.deepcopy(module.state_dict())
    with pytest.raises(mx.MXNetError, match=message):
        fill(module, resnet)
    torch.testing.assert_close(module.state_dict(), before, rtol=0, atol=0)


def conv_bn(inp, oup, kernel=1, groups=1, act=nn.ReLU6):
    conv = nn.Conv2d(inp, oup, kernel, padding=kernel // 2, groups=groups, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(oup), act(inplace=True))


class InvertedResidual(nn.Module):
    def __init__(self, width):
        super().__init__()
        wide = 2 * width
        layers = (
            conv_bn(width, wide),
            conv_bn(wide, wide, 3, wide),
            conv_bn(wide, width, act=nn.Identity),
        )
        self.conv = nn.Sequential(*layers)

    def forward(self, x):
        return x + self.conv(x)


def test_a_mobilenet_whose_last_layer_is_a_convolution(saved):
    net = unit(X, "stem", 4, 3).clip(0, 6)
    for index in range(3):
        branch = unit(unit(net, f"e{index}", 8).clip(0, 6), f"d{index}", 8, 3, groups=8)
        net = net + unit(branch.clip(0, 6), f"p{index}", 4)
    net = sym.Pooling(net, global_pool=True, pool_type="avg")
    net = sym.Convolution(net, kernel=(1, 1), num_filter=5, no_bias=True).flatten()
    checkpoint = saved(net, x=(2, 3, 6, 6))
    features = nn.Sequential(conv_bn(3, 4, 3), *(InvertedResidual(4) for _ in range(3)))
    module = nn.Sequential(
        features, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(), nn.Linear(4, 5)
    )
    fill(module, checkpoint)
    assert_same(module.eval(), checkpoint, torch.randn(3, 3, 7, 7))


class Tagger(nn.Module):
    def __init__(self, kind, both):
        super().__init__()
        self.out = nn.Linear(4 * (1 + both), 3)
        self.rnn = kind(4, 4, 2, batch_first=True, bidirectional=both)
        self.embedding = nn.Embedding(20, 4)

    def forward(self, tokens):
        return self.out(self.rnn(self.embedding(tokens))[0])


@pytest.mark.parametrize("fused", [True, False])
@pytest.mark.parametrize(
    ("mode", "kind", "both"),
    [
        ("lstm", nn.LSTM, False),
        ("lstm", nn.LSTM, True),
        ("gru", nn.GRU, True),
        ("rnn_tanh", nn.RNN, False),
    ],
)
def test_a_recurrent_network(saved, mode, kind, both, fused):
    cell = mx.rnn.FusedRNNCell(4, 2, mode, bidirectional=both)
    net = sym.Embedding(X, input_dim=20, output_dim=4)
    net = (cell if fused else cell.unfuse()).unroll(5, net, merge_outputs=True)[0]
    checkpoint = saved(sym.FullyConnected(net, num_hidden=3, flatten=False), x=(2, 5))
    fill(module := Tagger(kind, both), checkpoint)
    assert_same(module, checkpoint, torch.randint(20, (3, 5)))


class Branches(nn.Module):
    def __init__(self):
        super().__init__()
        self.branches = nn.ModuleList(nn.Linear(4, 2) for _ in range(4))
        self.scale, self.norm = nn.Parameter(torch.zeros(8)), nn.LayerNorm(8)
        self.spare = nn.Linear(1, 1)

    def forward(self, x):
        parts = [branch(x) for branch in self.branches]
        return self.norm(torch.cat(parts[::-1], 1) * self.scale)


def test_branches_that_look_alike_and_other_weights(saved):
    parts = [sym.FullyConnected(X, num_hidden=2, name=f"part{i}") for i in range(4)]
    scaled = sym.broadcast_mul(sym.concat(*parts), sym.var("gain", shape=(1, 8)))
    checkpoint = saved(sym.LayerNorm(scaled, eps=0.01), x=(2, 4))
    with pytest.warns(match="eps of LayerNorm is changed"), pytest.warns(match="spare.weight"):
        mapping = fill(module := Branches(), checkpoint)
    assert (mapping["branches.0.weight"], mapping["scale"]) == ("part3_weight", "gain")
    assert_same(module, checkpoint, torch.randn(3, 4))


def test_multihead_attention(saved):
    q, k, v = (sym.FullyConnected(X, num_hidden=4, flatten=False, name=x) for x in "qkv")
    mixed = sym.batch_dot(sym.softmax(sym.batch_dot(k, q, transpose_b=True) / 2), v)
    checkpoint = saved(sym.FullyConnected(mixed, num_hidden=4, flatten=False), x=(2, 3, 4))

    class Attend(nn.MultiheadAttention):
        def forward(self, x):
            return super().forward(x, x, x)[0]

    mapping = fill(module := Attend(4, 1, batch_first=True), checkpoint)
    assert mapping["in_proj_weight"] == "k_weight, q_weight, v_weight"
    assert_same(module, checkpoint, torch.randn(3, 5, 4))
