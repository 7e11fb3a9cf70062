"""Train a hybridized Gluon network on made-up images, export it, and load it again.

Runs unchanged under MXNet 1.9.1 and under mxcompat:  python examples/gluon_hybrid.py
"""

import os
import tempfile

import mxnet as mx
import numpy as np
from mxnet import autograd, gluon
from mxnet.gluon import nn

BATCH_SIZE = 32


class Net(nn.HybridBlock):
    def __init__(self, classes, **kwargs):
        super().__init__(**kwargs)
        with self.name_scope():
            self.conv = nn.Conv2D(8, kernel_size=3, padding=1)
            self.norm = nn.BatchNorm()
            self.pool = nn.MaxPool2D(2)
            self.output = nn.Dense(classes)

    def hybrid_forward(self, F, x):
        return self.output(self.pool(F.relu(self.norm(self.conv(x)))))


def make_batches(count, rng):
    """Noisy 8x8 images in which one of four pairs of rows is brighter. The label says which."""
    for _ in range(count):
        labels = rng.randint(4, size=BATCH_SIZE)
        images = rng.normal(size=(BATCH_SIZE, 1, 8, 8))
        for image, label in zip(images, labels, strict=True):
            image[0, 2 * label : 2 * label + 2] += 1.5
        yield mx.nd.array(images), mx.nd.array(labels)


def accuracy(net, batches):
    metric = mx.metric.Accuracy()
    for images, labels in batches:
        metric.update(labels, net(images))
    return metric.get()[1]


def main():
    mx.random.seed(0)
    rng = np.random.RandomState(0)
    ctx = mx.gpu() if mx.context.num_gpus() else mx.cpu()
    with ctx:
        training, validation = list(make_batches(16, rng)), list(make_batches(4, rng))

    net = Net(classes=4)
    net.initialize(mx.init.Xavier(), ctx=ctx)
    net.hybridize()
    criterion = gluon.loss.SoftmaxCrossEntropyLoss()
    trainer = gluon.Trainer(net.collect_params(), "sgd", {"learning_rate": 0.02, "momentum": 0.9})
    for epoch in range(3):
        for images, labels in training:
            with autograd.record():
                loss = criterion(net(images), labels)
            loss.backward()
            trainer.step(BATCH_SIZE)
        print(f"epoch {epoch}: loss {loss.mean().asscalar():.3f}")

    with tempfile.TemporaryDirectory() as folder:
        stem = os.path.join(folder, "net")
        net.export(stem)
        served = nn.SymbolBlock.imports(stem + "-symbol.json", "data", stem + "-0000.params", ctx)
    score = accuracy(served, validation)
    print(f"accuracy of the exported network: {score:.3f}")
    assert score > 0.9


if __name__ == "__main__":
    main()
