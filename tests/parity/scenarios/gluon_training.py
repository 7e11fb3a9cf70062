"""Training with gluon.Trainer follows MXNet step by step."""

import mxnet as mx
import numpy as np
from mxnet import gluon
from mxnet.gluon import nn

from parity.networks import noise, seeded, sketch
from parity.recordings import refusal, within

_SGD = "sgd", {"learning_rate": 0.05, "momentum": 0.9, "wd": 1e-3}
_ADAM = "adam", {"learning_rate": 0.01, "wd": 1e-3}


def _train(optimizer, hybridize=False, steps=50, contexts=None, **options):
    contexts, net = contexts or [mx.cpu()], nn.HybridSequential()
    with net.name_scope():
        net.add(nn.Conv2D(3, 3, use_bias=False), nn.BatchNorm(), nn.Activation("tanh"))
        net.add(nn.AvgPool2D(), nn.Dense(8, "softrelu"), nn.Dense(3))
    seeded(net, contexts).hybridize(hybridize)
    trainer = gluon.Trainer(net.collect_params(), *optimizer, **options)
    criterion, history = gluon.loss.SoftmaxCrossEntropyLoss(), []
    for step in range(steps):
        images = noise(8, 2, 6, 6, seed=step % 10)
        labels = images[:, 0, :3].sum(axis=2).argmax(axis=1)
        parts = (gluon.utils.split_and_load(x, contexts) for x in (images, labels))
        with mx.autograd.record():
            losses = [criterion(net(x), y) for x, y in zip(*parts, strict=True)]
        mx.autograd.backward(losses)
        trainer.step(8)
        history.append(sum(loss.sum().asscalar() for loss in losses) / 8)
        if step == 30:
            trainer.set_learning_rate(trainer.learning_rate / 2)
    weights = sketch([param._reduce() for param in net.collect_params().values()])
    return np.array(history, "float32"), weights, trainer._update_on_kvstore


@within(3e-4, 1e-5)
def fifty_steps_of_sgd():
    return _train(_SGD), _train(_SGD, hybridize=True)


@within(3e-4, 1e-5)
def fifty_steps_of_adam():
    return _train(_ADAM), _train(_ADAM, hybridize=True)


def two_contexts():
    pair = [mx.cpu(0), mx.cpu(1)]
    stores = {}, {"update_on_kvstore": False}, {"kvstore": "local"}, {"kvstore": None}
    return [_train(_ADAM, True, 4, pair, **options) for options in stores]


def sparse_tables():
    seen = []
    for table in (nn.Embedding(6, 2, sparse_grad=True), gluon.contrib.nn.SparseEmbedding(6, 2)):
        table.initialize(mx.init.One(), [mx.cpu(0), mx.cpu(1)])
        trainer = gluon.Trainer(table.collect_params(), *_SGD)
        for batch in ([0, 2, 2, 5], [1, 2, 1, 1]):
            rows = gluon.utils.split_and_load(batch, [mx.cpu(0), mx.cpu(1)])
            with mx.autograd.record():
                losses = [table(x).square() for x in rows]
            mx.autograd.backward(losses)
            trainer.step(4)
        seen.append([table.weight._reduce(), trainer._update_on_kvstore])
    return seen


def stale_gradients():
    used, idle = (seeded(nn.Dense(1, in_units=2)) for _ in range(2))
    trainer = gluon.Trainer([idle.weight, used.weight], "sgd", {"learning_rate": 1, "wd": 0.5})
    with mx.autograd.record():
        y = used(noise(1, 2))
    y.backward()
    first = refusal(trainer.step, 1)
    trainer.allreduce_grads()
    trainer.update(2, ignore_stale_grad=True)
    trainer.step(2, ignore_stale_grad=True)
    return first, used.weight.data(), idle.weight.data()


def overwriting_stored_weights():
    param = gluon.Parameter("w", shape=2, lr_mult=0.5)
    param.initialize(mx.init.One(), [mx.cpu(0), mx.cpu(1)])
    trainer = gluon.Trainer([param], *_SGD)
    for start in (1, 5):
        param.set_data(mx.nd.full(2, start))
        with mx.autograd.record():
            losses = [copy * copy for copy in param.list_data()]
        mx.autograd.backward(losses)
        trainer.step(1)
    return param.list_data(), refusal(trainer.update, 1), refusal(trainer.allreduce_grads)


def bad_trainers():
    here, there = seeded(nn.Dense(1)), seeded(nn.Dense(1), mx.cpu(1))
    return [
        refusal(gluon.Trainer, here, "sgd"),
        refusal(gluon.Trainer, [noise(1)], "sgd"),
        refusal(gluon.Trainer, nn.Dense(1).collect_params(), "sgd"),
        refusal(gluon.Trainer, [here.bias, there.bias], "sgd"),
        refusal(gluon.Trainer, [here.bias], mx.optimizer.SGD(), {"wd": 1}),
    ]
