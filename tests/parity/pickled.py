"""Objects that the real MXNet pickled, and what each gave when it was loaded and used there.

Run this with a Python that has the real MXNet to write `pickles/VERSION.xz`.
"""

import lzma
import pickle
import sys
import warnings
from pathlib import Path

import mxnet as mx
import numpy as np
from mxnet import gluon, nd
from mxnet.gluon import contrib, nn, rnn
from mxnet.gluon.data.vision import transforms
from mxnet.gluon.model_zoo import vision

FOLDER = Path(__file__).parent / "pickles"


class Scaled(gluon.HybridBlock):
    """A script's own block, with a constant, a shared layer and a hook."""

    def __init__(self):
        super().__init__()
        with self.name_scope():
            self.first = nn.Dense(3, in_units=3)
            self.again = nn.Dense(3, in_units=3, params=self.first.params)
            self.scale = self.params.get_constant("scale", [[1, 2, 3]])
        self.handle = self.first.register_forward_hook(slice)

    def hybrid_forward(self, F, x, scale):
        return F.broadcast_mul(self.again(self.first(x)), scale)


def numbers(*shape):
    return nd.array(np.sin(np.arange(np.prod(shape)) * 1.7).reshape(shape))


def chain(*layers):
    net = nn.HybridSequential()
    net.add(*layers)
    return net


def first(outputs):
    return first(outputs[0]) if isinstance(outputs, (list, tuple)) else outputs


def step(net, trainer, x):
    if "mxcompat" not in sys.modules:  # MXNet's own parameters came back without their gradients.
        for param in net.collect_params().values():
            if param._data is not None:
                param._init_grad()
    with mx.autograd.record():
        y = first(net.unroll(2, x, merge_outputs=True) if hasattr(net, "unroll") else net(x))
    y.backward(numbers(*y.shape).as_in_context(y.context))
    if trainer:
        trainer.step(1)
    return y


def trainable(make, *shape):
    """A network that has run; loaded, it is trained, hybridized and given one more layer."""

    def build():
        net = make()
        net.initialize(mx.init.Uniform(0.5))
        step(net, None, numbers(*shape))
        net._cached_op = None  # MXNet cannot pickle the one that a SymbolBlock has made.
        return net

    def use(net):
        params = net.collect_params()
        trainer = gluon.Trainer(params, "sgd", {"learning_rate": 0.1}) if params.keys() else None
        before = step(net, trainer, numbers(*shape))
        net.hybridize()
        after = step(net, None, numbers(*shape))
        with mx.name.NameManager(), net.name_scope():
            return before, after, nn.Dense(1).name, list(params)

    return build, use


def graph_block():
    x = mx.sym.var("data")
    return gluon.SymbolBlock(mx.sym.FullyConnected(x, num_hidden=2, name="fc"), x)


def unfinished():
    net = Scaled(), nn.Dense(2)
    net[1].initialize("ones")
    net[1].hybridize()
    return net


def finish(pair):
    pair[0].initialize("ones")
    return pair[1](pair[0](numbers(2, 3)))


def training():
    net = nn.Dense(2, in_units=3)
    net.initialize()
    schedule = mx.lr_scheduler.FactorScheduler(1, 0.5)
    trainer = gluon.Trainer(net.collect_params(), "adam", {"lr_scheduler": schedule})
    step(net, trainer, numbers(2, 3))
    return net, trainer


def metric(name, **options):
    def update(metric):
        scores = (
            numbers(6, 2) if name != "pearsonr" else numbers(6) * metric.num_inst + numbers(6) ** 2
        )
        metric.update([nd.array([0, 1, 1, 0, 1, 1])], [scores])
        return metric

    return lambda: update(mx.metric.create(name, **options)), lambda x: float(update(x).get()[1])


def fitted():
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2)
    model = mx.model.FeedForward(mx.sym.SoftmaxOutput(net, name="softmax"), num_epoch=1)
    model.fit(numbers(4, 3).asnumpy(), np.arange(4) % 2)
    return model


def half_read():
    batches = mx.io.NDArrayIter(numbers(5, 2), np.arange(5), 2, last_batch_handle="roll_over")
    list(batches)
    batches.reset()
    return batches


def pipeline():
    steps = [transforms.Resize(4), transforms.ToTensor(), transforms.Normalize(0.5, 2)]
    images = gluon.data.ArrayDataset(nd.ones((2, 6, 6, 3), dtype="uint8") * 9, np.arange(2))
    return gluon.data.DataLoader(images.transform_first(transforms.Compose(steps)), 2)


#: How to build each object, and how to use it.
OBJECTS = {
    "own block": trainable(Scaled, 2, 3),
    "dense": trainable(lambda: chain(nn.Dense(3), nn.PReLU(), nn.LayerNorm(), nn.ELU()), 2, 3),
    "convolutions": trainable(
        lambda: chain(nn.Conv2D(2, 2), nn.BatchNorm(), nn.MaxPool2D(), nn.Conv2DTranspose(2, 2)),
        *(2, 1, 5, 5),
    ),
    "embedding": trainable(lambda: chain(nn.Embedding(2, 3), nn.InstanceNorm()), 2, 3),
    "residual": trainable(lambda: vision.BottleneckV2(4, 1, True), 2, 2, 3, 3),
    "graph": trainable(graph_block, 2, 3),
    "lstm": trainable(lambda: rnn.LSTM(2, bidirectional=True), 3, 2, 2),
    "gru": trainable(lambda: rnn.GRU(2, layout="NTC"), 3, 2, 2),
    "cells": trainable(lambda: rnn.BidirectionalCell(rnn.LSTMCell(2), rnn.GRUCell(2)), 3, 2, 2),
    "convolutional cell": trainable(
        lambda: contrib.rnn.Conv1DLSTMCell((1, 4), 1, 3, 3), 1, 2, 1, 4
    ),
    "pixel shuffle": trainable(
        lambda: chain(nn.Conv1D(2, 1), contrib.nn.PixelShuffle1D(2)), 1, 1, 2
    ),
    "deformable": trainable(lambda: contrib.cnn.DeformableConvolution(2), 1, 1, 3, 3),
    "unfinished": (unfinished, finish),
    "trainer": (training, lambda x: [step(*x, numbers(2, 3)) for _ in range(3)]),
    "loss": (gluon.loss.HuberLoss, lambda loss: loss(numbers(2, 3), numbers(3, 2))),
    "accuracy": metric("acc"),
    "f1": metric("f1", average="micro"),
    "mcc": metric("mcc", average="micro"),
    "pearson": metric("pearsonr", average="micro"),
    "feed forward": (fitted, lambda model: model.predict(numbers(2, 3).asnumpy())),
    "iterator": (half_read, lambda batches: [batch.data + batch.label for batch in batches]),
    "loader": (pipeline, list),
    "sampler": (lambda: contrib.data.IntervalSampler(5, 2), list),
}


def plain(value):
    """Arrays as lists, so that any NumPy reads them."""
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    value = value.asnumpy() if hasattr(value, "asnumpy") else value
    return value.tolist() if isinstance(value, np.ndarray) else value


def record():
    warnings.simplefilter("ignore")
    rows = {}
    for name, (build, use) in OBJECTS.items():
        try:
            stored = pickle.dumps(build(), 3)
            rows[name] = stored, plain(use(pickle.loads(stored)))
        except Exception as error:  # An older version lacks some of them.
            print(f"left out {name}: {error!r:.100}")
    (FOLDER / f"{mx.__version__}.xz").write_bytes(lzma.compress(pickle.dumps(rows, 3)))


if __name__ == "__main__":
    sys.path[0] = str(FOLDER.parent.parent)
    __import__("parity.pickled").pickled.record()  # So that `Scaled` is pickled under that name.
