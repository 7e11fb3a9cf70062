"""What `run.py` times on a CPU. Each function sets up, and returns the step to repeat.

This file uses MXNet's API alone, and runs under both libraries. A step returns an array, which
`run.py` compares between them.
"""

import mxnet as mx
import numpy as np

gluon, nd = mx.gluon, mx.nd
random = np.random.RandomState(7)


def _noise(*shape):
    return nd.array(random.uniform(-1, 1, shape))


def _classes(count, *shape):
    return nd.array(random.randint(count, size=shape))


def _weighted(net, sample):
    """`net` with the same weights under both libraries, whose random streams differ."""
    net.initialize()
    net(sample)
    for name, parameter in net.collect_params().items():
        values = _noise(*parameter.shape) / np.sqrt(np.prod(parameter.shape[1:]) or 1)
        scales = name.endswith(("gamma", "var"))
        parameter.set_data(1 + values / 5 if scales else values if values.ndim > 1 else values / 9)
    return net


def _trained(net, data, labels, optimizer, hybrid=False):
    _weighted(net, data).hybridize(hybrid, static_alloc=hybrid)
    trainer = gluon.Trainer(net.collect_params(), optimizer, {"learning_rate": 1e-3})
    loss = gluon.loss.SoftmaxCELoss()

    def step():
        with mx.autograd.record():
            losses = loss(net(data), labels)
        losses.backward()
        trainer.step(len(data))
        return losses

    return step


def _stack(*layers):
    net = gluon.nn.HybridSequential()
    net.add(*layers)
    return net


def _served(model, batch):
    """Through an executor, where MXNet applies its own graph fusion."""
    data = _noise(batch, 3, 224, 224)
    net = _weighted(gluon.model_zoo.vision.get_model(model), data)
    executor = net(mx.sym.var("data")).simple_bind(mx.cpu(), "null", data=data.shape)
    weights = {name: parameter.data() for name, parameter in net.collect_params().items()}
    executor.copy_params_from(weights, weights, allow_extra_params=True)
    return lambda: executor.forward(data=data)[0]


def small_operators():
    start, matrix = _noise(8, 8), _noise(8, 8)

    def step():
        x = start
        for row in range(8):
            for _ in range(8):
                x = nd.sigmoid(nd.dot(x, matrix) - x[row]) * 2 - 1
        return x

    return step


def imperative_mlp_training():
    layers = [gluon.nn.Dense(width, "relu") for width in (256, 64)]
    return _trained(_stack(*layers, gluon.nn.Dense(10)), _noise(32, 400), _classes(10, 32), "adam")


def lstm_training():
    layers = gluon.nn.Embedding(2000, 128), gluon.rnn.LSTM(256), gluon.nn.Dense(2000, flatten=False)
    return _trained(_stack(*layers), _classes(2000, 30, 16), _classes(2000, 30, 16), "sgd", True)


def attention_training():
    class Encoder(gluon.nn.HybridBlock):
        def __init__(self):
            super().__init__()
            self.mix, self.wide, self.narrow = (
                gluon.nn.Dense(width, flatten=False) for width in (384, 512, 128)
            )
            self.norm = gluon.nn.LayerNorm()

        def hybrid_forward(self, F, x):
            query, key, value = self.mix(x).split(3, axis=2)
            x = x + F.batch_dot(F.batch_dot(query, key, transpose_b=True).softmax(), value)
            return x + self.narrow(F.LeakyReLU(self.wide(self.norm(x)), act_type="gelu"))

    net = _stack(Encoder(), Encoder())
    return _trained(net, _noise(16, 64, 128), _classes(128, 16, 64), "adam", True)


def resnet18_training():
    net = gluon.model_zoo.vision.resnet18_v1(classes=10)
    return _trained(net, _noise(8, 3, 96, 96), _classes(10, 8), "nag", True)


def resnet50_inference():
    return _served("resnet50_v1", 1)


def mobilenet_inference():
    return _served("mobilenetv2_1.0", 1)


def loading_100_mb():
    nd.save("weights.params", [_noise(500, 1000) for _ in range(50)])
    return lambda: nd.concat(*(array[0] for array in nd.load("weights.params")), dim=0)
