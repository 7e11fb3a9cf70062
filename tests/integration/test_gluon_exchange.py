"""Gluon's files pass between mxcompat and the real MXNet, in both directions."""

import textwrap

import mxnet as mx
import numpy as np
import pytest

# Both sides run the same text, so that they build the same network.
SETUP = """
import mxnet as mx
import numpy as np
from mxnet import gluon
from mxnet.gluon import nn

def build():
    net = nn.HybridSequential(prefix="net_")
    with net.name_scope():
        net.add(nn.Conv2D(2, 3), nn.BatchNorm(), nn.PReLU())
        net.add(gluon.contrib.nn.PixelShuffle2D((1, 2)))
        net.add(nn.HybridLambda(lambda F, x: x.reshape((0, -3, 0))), gluon.rnn.GRU(3, layout="NTC"))
        net.add(nn.Dense(2))
    return net

def train(net, trainer, contexts):
    for _ in range(3):
        with mx.autograd.record():
            losses = [net(part).square() for part in gluon.utils.split_and_load(x, contexts)]
        mx.autograd.backward(losses)
        trainer.step(len(x))
    return [param._reduce() for param in net.collect_params().values()]

x = mx.nd.array(np.random.RandomState(0).normal(size=(4, 1, 5, 5)))
"""


@pytest.fixture(params=["written by MXNet", "read by MXNet"])
def exchange(request, real_mxnet, tmp_path, monkeypatch):
    """Runs a writer on one side and a reader on the other. Their `result`s must agree."""
    monkeypatch.chdir(tmp_path)

    def here(source):
        exec(source, {})

    def run(writer, reader):
        sides = (real_mxnet, here) if request.param.startswith("written") else (here, real_mxnet)
        for side, source, name in zip(sides, (writer, reader), ("want", "got"), strict=True):
            side(f"{SETUP}{textwrap.dedent(source)}\nmx.nd.save({name!r}, result)")
        for got, want in zip(mx.nd.load("got"), mx.nd.load("want"), strict=True):
            np.testing.assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-3, atol=1e-5)

    return run


def test_weights_and_graphs(exchange):
    writer = """
        net = build()
        net.initialize(mx.init.Xavier())
        net.hybridize()
        result = [net(x)] * 4
        net.save_parameters("paths")
        net.collect_params().save("names", strip_prefix=net.prefix)
        net.export("exported")
        net.save("whole")
    """
    reader = """
        nets = [build() for _ in range(3)]
        nets[0].load_parameters("paths")
        nets[1].load_parameters("names")
        nets[2].load("whole")
        nets.append(nn.SymbolBlock.imports("exported-symbol.json", "data", "exported-0000.params"))
        result = [net(x) for net in nets]
    """
    exchange(writer, reader)


def test_training_resumes(exchange):
    common = """
        def start(optimizer, devices, settings):
            net, contexts = nn.Dense(2, "tanh", in_units=25), [mx.cpu(i) for i in range(devices)]
            net.initialize(ctx=contexts)
            return net, gluon.Trainer(net.collect_params(), optimizer, settings), contexts

        runs, result = [("sgd", 1, {"momentum": 0.9}), ("adam", 1, {}), ("adam", 2, {})], []
        for number, (optimizer, devices, settings) in enumerate(runs):
    """
    writer = """
            net, trainer, contexts = start(optimizer, devices, {"learning_rate": 0.05, **settings})
            train(net, trainer, contexts)
            net.save_parameters(f"{number}.params")
            trainer.save_states(f"{number}.states")
            result += train(net, trainer, contexts)
    """
    reader = """
            net, trainer, contexts = start(optimizer, devices, {})
            net.load_parameters(f"{number}.params")
            trainer.load_states(f"{number}.states")
            result += train(net, trainer, contexts)
    """
    exchange(common + writer, common + reader)
