"""A training step on a GPU: the host never waits in it."""

import mxnet as mx
import pytest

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
def test_a_step_does_not_wait(make, hybrid, waits):
    step = make(hybrid)
    step()
    with waits() as found:
        result = step()
    assert not found
    assert nd.contrib.isfinite(result).asnumpy().all()


@pytest.mark.gpu
@pytest.mark.parametrize(("rate", "batch"), [(1e-4, 512), (1e-5, 256), (1e-3, 32 * 2**16)])
@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_sgd_applies_a_small_rate_exactly(rate, batch, dtype):
    """CUDA's fused kernel holds its settings as float32."""
    settings = {"momentum": 0.9, "rescale_grad": 1 / batch, "multi_precision": True}
    update = mx.optimizer.get_updater(mx.optimizer.SGD(learning_rate=rate, **settings))
    weight = nd.zeros(1, mx.gpu(), dtype)
    update(0, nd.ones_like(weight), weight)
    exact = weight if dtype == "float32" else update.states[0][1]
    assert exact.asscalar() == pytest.approx(-rate / batch, rel=1e-6, abs=0)


def modes():
    return mx.autograd.is_training(), mx.is_np_shape(), mx.current_context()


@pytest.mark.gpu
@pytest.mark.parametrize("train_mode", [False, True])
def test_a_backward_function_sees_the_caller_s_modes(train_mode):
    seen = []

    class Watch(mx.autograd.Function):
        def forward(self, x):
            return x * 1

        def backward(self, gradient):
            seen.append(modes())
            return gradient

    x = nd.ones(1)  # Only the middle of this computation is on the GPU.
    x.attach_grad()
    with mx.autograd.record():
        y = Watch()(x.as_in_context(mx.gpu())).as_in_context(mx.cpu())
    with mx.np_shape(), mx.cpu(3):
        y.backward(train_mode=train_mode)
    assert seen == [(train_mode, True, mx.cpu(3))]


@pytest.mark.gpu
def test_a_custom_operator_s_backward_sees_the_caller_s_modes():
    seen = []

    class Watch(mx.operator.CustomOp):
        def forward(self, is_train, req, in_data, out_data, aux):
            self.assign(out_data[0], req[0], in_data[0])

        def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
            seen.append(modes()[:2])
            self.assign(in_grad[0], req[0], out_grad[0])

    @mx.operator.register("watch_modes")
    class Property(mx.operator.CustomOpProp):
        def create_operator(self, ctx, shapes, dtypes):
            return Watch()

    x = nd.ones(1, mx.gpu())
    x.attach_grad()
    with mx.np_shape():
        with mx.autograd.record():
            y = nd.Custom(x, op_type="watch_modes")
        y.backward()
    assert seen == [(True, True)]


@pytest.mark.gpu
def test_loader_workers_start_after_the_gpu_was_used():
    nd.random.uniform(shape=1, ctx=mx.gpu()).wait_to_read()
    loader = gluon.data.DataLoader(gluon.data.ArrayDataset([0, 1, 2, 3]), 2, num_workers=1)
    assert [batch.asnumpy().tolist() for batch in loader] == [[0, 1], [2, 3]]
