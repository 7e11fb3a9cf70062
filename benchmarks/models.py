"""What the workloads share: inputs and weights that are the same under both libraries."""

import mxnet as mx
import numpy as np
from mxnet import autograd, gluon, nd
from mxnet.gluon import nn

rng = np.random.RandomState(0)


def normal(*shape):
    return nd.array(rng.normal(size=shape))


def labels(classes, *shape):
    return nd.array(rng.randint(0, classes, shape))


def initial_value(name, shape):
    if name.endswith(("_var", "gamma")):
        return nd.array(rng.uniform(0.6, 1.0, shape))
    return nd.array(rng.normal(0, np.prod(shape[1:]) ** -0.5 if len(shape) > 1 else 0.1, shape))


def seeded(net, *inputs):
    net.initialize()
    net(*inputs)
    for name, parameter in sorted(net.collect_params().items()):
        parameter.set_data(initial_value(name, parameter.shape))
    return net


def sequence(*layers):
    net = nn.HybridSequential()
    net.add(*layers)
    return net


def training(net, x, y, optimizer="sgd", hybrid=True, **settings):
    seeded(net, x).hybridize(hybrid, static_alloc=True, static_shape=True)
    trainer = gluon.Trainer(net.collect_params(), optimizer, {"learning_rate": 1e-3, **settings})
    criterion = gluon.loss.SoftmaxCrossEntropyLoss()

    def step():
        with autograd.record():
            loss = criterion(net(x), y)
        loss.backward()
        trainer.step(x.shape[0])
        return loss

    return step


def bound(symbol, data, targets=None):
    module = mx.mod.Module(symbol, [x for x, _ in data], targets and [x for x, _ in targets])
    module.bind(data, targets, for_training=targets is not None)
    module.init_params()
    drawn = [
        {k: initial_value(k, v.shape) for k, v in sorted(x.items())} for x in module.get_params()
    ]
    module.set_params(*drawn)
    return module


def scoring(net, x):
    module = bound(net(mx.sym.var("data")), [("data", x.shape)])

    def step():
        module.forward(mx.io.DataBatch([x]))
        return module.get_outputs()[0]

    return step


def zoo(name, **options):
    return gluon.model_zoo.vision.get_model(name, **options)
