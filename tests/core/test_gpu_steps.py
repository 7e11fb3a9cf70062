"""A training step on a GPU: the host never waits in it, and cuDNN tunes as MXNet would."""

import mxnet as mx
import pytest
import torch

from mxcompat._core import autotuning

gluon, nd, nn = mx.gluon, mx.nd, mx.gluon.nn


def gluon_step(layers, data, optimizer, hybrid, **settings):
    net = nn.HybridSequential()
    net.add(*layers, nn.Dropout(0.1), nn.Dense(3))
    net.initialize(ctx=mx.gpu())
    net.hybridize(hybrid)
    trainer = gluon.Trainer(net.collect_params(), optimizer, settings)
    data, labels = nd.ones(data, mx.gpu()), nd.zeros(data[0], mx.gpu())

    def step():
        with mx.autograd.record():
            loss = gluon.loss.SoftmaxCELoss()(net(data), labels)
        loss.backward()
        trainer.step(len(labels))
        return loss

    return step


def convolutional(hybrid):
    layers = nn.Conv2D(4, 3), nn.BatchNorm(), nn.Activation("relu"), nn.MaxPool2D()
    return gluon_step(layers, (2, 3, 8, 8), "sgd", hybrid, momentum=0.9, clip_gradient=1)


def recurrent(hybrid):
    layers = nn.Embedding(5, 4), gluon.rnn.LSTM(4, layout="NTC"), nn.LayerNorm()
    return gluon_step(layers, (2, 6), "adam", hybrid)


def symbolic(_):
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=3)
    net = mx.sym.SoftmaxOutput(net, use_ignore=True, normalization="valid")
    executor = net.simple_bind(mx.gpu(), data=(2, 4))
    update = mx.optimizer.get_updater(mx.optimizer.NAG(momentum=0.9))

    def step():
        executor.forward(is_train=True)
        executor.backward()
        update(0, executor.grad_arrays[1], executor.arg_arrays[1])
        return executor.outputs[0]

    return step


STEPS = pytest.mark.parametrize(
    ("make", "hybrid"),
    [
        *((make, hybrid) for make in (convolutional, recurrent) for hybrid in (False, True)),
        (symbolic, True),
    ],
)


@STEPS
def test_a_step_reads_no_values(make, hybrid, monkeypatch):
    """Meta tensors have none, so whatever would make the host wait for a GPU raises on them."""
    monkeypatch.setenv("MXCOMPAT_GPU", "meta")
    assert make(hybrid)()._data.is_meta


@pytest.mark.gpu
@STEPS
def test_a_step_does_not_synchronize(make, hybrid):
    step = make(hybrid)
    step()
    torch.cuda.set_sync_debug_mode("error")
    try:
        result = step()
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert nd.contrib.isfinite(result).asnumpy().all()


@pytest.mark.parametrize(("level", "tunes"), [("", True), ("0", False), ("2", True)])
@pytest.mark.parametrize("before", [False, True])
def test_tuning_follows_the_variable_and_is_put_back(level, tunes, before, monkeypatch):
    monkeypatch.setenv("MXNET_CUDNN_AUTOTUNE_DEFAULT", level)
    monkeypatch.setattr(torch.backends.cudnn, "benchmark", before)
    first, second = autotuning.scope(), autotuning.scope()
    first.__enter__()
    with second:
        first.__exit__(None, None, None)  # As when two threads overlap.
        assert torch.backends.cudnn.benchmark == tunes
    assert torch.backends.cudnn.benchmark == before


def test_an_unknown_level_is_refused(monkeypatch):
    monkeypatch.setenv("MXNET_CUDNN_AUTOTUNE_DEFAULT", "fast")
    with pytest.raises(mx.MXNetError, match="MXNET_CUDNN_AUTOTUNE_DEFAULT"):
        autotuning.is_wanted()


@pytest.mark.gpu
def test_a_convolution_is_tuned_both_ways(monkeypatch):
    step, seen, switch = convolutional(True), [], torch._C._set_cudnn_benchmark
    step()
    monkeypatch.setattr(torch._C, "_set_cudnn_benchmark", lambda on: (seen.append(on), switch(on)))
    step()
    assert seen == [True, False] * 2
