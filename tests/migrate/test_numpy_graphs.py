"""Graphs and blocks from Gluon's NumPy array mode, in PyTorch."""

import runpy

import mxnet as mx
import numpy as np
import torch
from mxnet.gluon import nn, rnn

from mxcompat import migrate
from mxcompat.cli import main


class Net(nn.HybridBlock):
    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.gru = nn.Conv1D(4, 2), nn.BatchNorm(), rnn.GRU(3, layout="NTC")
        self.dense = nn.Dense(2, flatten=False)
        self.scale = self.params.get("scale", shape=(), init=mx.init.Constant(1.5))

    def hybrid_forward(self, F, x, scale):
        y = self.dense(self.gru(F.npx.relu(self.norm(self.conv(x))).transpose(0, 2, 1)))
        y = F.np.where(y > 0, y, y * scale) + F.np.ones(()) + F.np.arange(2)
        flat = F.npx.reshape(F.np.concatenate([y[:, -1:], y[:, :0], y], axis=1), (-2, -1))
        return F.npx.softmax(flat), y.sum()


@mx.use_np
def exported(prefix):
    net = Net()
    net.initialize(mx.init.Xavier())
    net.hybridize()
    net(mx.np.ones((2, 3, 5)))
    net.export(prefix)
    return net


def test_an_exported_graph_converts(tmp_path):
    prefix, x = str(tmp_path / "net"), torch.linspace(-1, 1, 45).reshape(3, 3, 5)
    wanted = mx.use_np(exported(prefix).forward)(mx.np.array(x.numpy()))
    assert main(["convert", prefix, "--input=data:2,3,5", "-o", str(tmp_path / "out")]) == 0
    model = runpy.run_path(str(tmp_path / "out" / "model.py"))["load"]()
    for got, want in zip(model(x), wanted, strict=True):
        assert got.shape == want.shape
        np.testing.assert_allclose(got.detach(), want.asnumpy(), rtol=1e-5)


@mx.use_np
def test_blocks_and_modules_wrap_each_other():
    block = nn.HybridLambda(lambda F, x: F.np.square(x))
    assert migrate.as_module(block)(torch.tensor([3.0])).tolist() == [9]
    assert migrate.as_block(torch.nn.ReLU())(mx.np.array([-1, 2])).tolist() == [0, 2]
