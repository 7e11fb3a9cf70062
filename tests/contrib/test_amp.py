"""Mixed precision runs, and stays close to float32. MXNet has no float16 layers on a CPU."""

import mxnet as mx
import numpy as np
import pytest
from mxnet import gluon
from mxnet.contrib import amp
from mxnet.gluon import nn

from mxcompat._core.state import process
from parity.networks import noise, seeded

FORMATS = pytest.mark.parametrize("dtype", ["float16", "bfloat16"])


@pytest.fixture(autouse=True)
def switched_off_afterwards(monkeypatch):
    monkeypatch.setattr(amp.amp, "_process", amp.amp._Process())
    monkeypatch.setattr(process, "precision", None)


def network(hybridize):
    net = nn.HybridSequential(prefix="net_")
    with net.name_scope():
        net.add(nn.Conv2D(3, 3), nn.BatchNorm(), nn.Activation("tanh"), nn.MaxPool2D())
        net.add(nn.Dense(5, "softrelu"), nn.LayerNorm(), nn.Dense(3))
    seeded(net).hybridize(hybridize)
    return net


def train(hybridize, scaled):
    net, criterion = network(hybridize), gluon.loss.SoftmaxCrossEntropyLoss()
    trainer = gluon.Trainer(net.collect_params(), "sgd", {"learning_rate": 0.05})
    if scaled:
        amp.init_trainer(trainer)
        trainer._amp_loss_scaler._loss_scale = trainer._amp_loss_scaler._next_loss_scale = 128.0
    for step in range(3):
        with mx.autograd.record():
            scores = net(noise(4, 2, 6, 6, seed=step))
            loss = criterion(scores, mx.nd.array([0, 1, 2, 1]))
            if scaled:
                with amp.scale_loss(loss, trainer) as larger:
                    loss = larger
        loss.backward()
        trainer.step(4)
    return scores.dtype, [param.data().asnumpy() for param in net.collect_params().values()]


@FORMATS
@pytest.mark.parametrize("hybridize", [False, True])
def test_training_follows_float32(dtype, hybridize):
    _, wanted = train(hybridize, scaled=False)
    amp.init(dtype)
    output_type, weights = train(hybridize, scaled=True)
    assert np.dtype(output_type).itemsize == 2
    for got, want in zip(weights, wanted, strict=True):
        assert got.dtype == np.float32
        np.testing.assert_allclose(got, want, atol=2e-3 if dtype == "float16" else 2e-2)


def test_each_operator_gets_its_precision():
    amp.init()
    half, full = mx.nd.ones((2, 2), dtype="float16"), mx.nd.ones((2, 2))
    assert mx.nd.FullyConnected(full, full, no_bias=True, num_hidden=2).dtype == np.float16
    assert (half.sum().dtype, half.relu().dtype) == (np.float32, np.float16)
    assert ((half + full).dtype, (half + half).dtype) == (np.float32, np.float16)
    assert mx.nd.Activation(half, act_type="softrelu").dtype == np.float32
    assert full.astype("int32").sum().dtype == np.int32
    half += full
    assert half.asnumpy().tolist() == [[2, 2], [2, 2]]


def test_an_overflow_skips_the_step_and_unscale_gives_true_gradients():
    amp.init()
    layer = nn.Dense(1, use_bias=False, in_units=1)
    layer.initialize(mx.init.One())
    trainer, history = gluon.Trainer(layer.collect_params(), "sgd", {"learning_rate": 0.5}), []
    amp.init_trainer(trainer)
    for _ in range(3):  # The first scale, 65536, is beyond float16.
        with mx.autograd.record():
            loss = layer(mx.nd.ones((1, 1))).sum()
            with amp.scale_loss([loss], trainer) as scaled:
                mx.autograd.backward(scaled)
        amp.unscale(trainer)
        trainer.step(1)
        history.append((layer.weight.grad().asscalar(), layer.weight.data().asscalar()))
    assert history == [(np.inf, 1), (np.inf, 1), (1, 0.5)]


@pytest.mark.parametrize("hybridize", [False, True])
def test_numpy_mode_stays_in_float32(hybridize):
    amp.init()
    with mx.np_shape(), mx.np_array():
        layer = nn.Dense(2)
        layer.initialize()
        layer.hybridize(hybridize)
        assert layer(mx.np.ones((1, 3))).dtype == np.float32


def test_loss_operators_take_the_scale():
    amp.init()
    x = mx.nd.ones((1, 1))
    x.attach_grad()
    with mx.autograd.record():
        mx.nd.LinearRegressionOutput(x, x * 0, grad_scale=2).backward()
    assert x.grad.asscalar() == 2**17


def test_calls_out_of_turn_are_refused():
    trainer = gluon.Trainer(network(False).collect_params(), "sgd", update_on_kvstore=True)
    with pytest.raises(mx.MXNetError, match=r"amp\.init\(\)"):
        amp.init_trainer(trainer)
    amp.init()
    with pytest.raises(mx.MXNetError, match="update_on_kvstore=False"):
        amp.init_trainer(trainer)
    with pytest.raises(mx.MXNetError, match="init_trainer"), amp.scale_loss(noise(1), trainer):
        pass


def test_an_export_has_no_casts(tmp_path):
    amp.init()
    net = network(True)
    net(noise(1, 2, 6, 6))
    net.export(str(tmp_path / "net"))
    assert '"amp_cast"' not in (tmp_path / "net-symbol.json").read_text()


@FORMATS
@pytest.mark.parametrize("narrow", [False, True])
def test_a_converted_block_gives_nearly_the_same(dtype, narrow):
    net, x = network(True), noise(2, 2, 6, 6)
    wanted = net(x).asnumpy()
    converted = amp.convert_hybrid_block(net, dtype, ctx=mx.cpu(), cast_optional_params=narrow)
    got = converted(x).asnumpy()
    assert 0 < np.abs(got - wanted).max() < (0.01 if dtype == "float16" else 0.1)
    weight = converted.collect_params()["net_conv0_weight"].data()
    assert np.dtype(weight.dtype).itemsize == (2 if narrow else 4)
    np.testing.assert_array_equal(net(x).asnumpy(), wanted)


@pytest.mark.parametrize("narrow", [False, True])
def test_a_converted_bucketing_module_gives_nearly_the_same(narrow):
    def generate(_):
        steps = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2, flatten=False, name="fc")
        return steps.sum(axis=1), ["data"], []

    def outputs(module):
        module.bind([("data", (1, 3, 4))], for_training=False)
        if not module.params_initialized:
            module.init_params(mx.init.Constant(0.3))
        for key in (3, 2):
            x = noise(1, key, 4)
            module.forward(mx.io.DataBatch([x], bucket_key=key, provide_data=[("data", x.shape)]))
            yield module.get_outputs()[0].asnumpy()

    module = mx.mod.BucketingModule(generate, 3)
    wanted = np.stack(list(outputs(module)))
    got = np.stack(list(outputs(amp.convert_bucketing_module(module, cast_optional_params=narrow))))
    assert 0 < np.abs(got - wanted).max() < 0.01
