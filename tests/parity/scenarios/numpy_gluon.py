"""Gluon in NumPy array mode."""

import mxnet as mx
import numpy as onp
from mxnet import autograd, gluon, np
from mxnet.gluon import nn

from parity.recordings import refusal


def _waves(*shape):
    return np.array(onp.sin(onp.arange(onp.prod(shape))).reshape(shape), dtype="float32")


class _Waves(mx.init.Initializer):
    def _init_weight(self, name, arr):
        arr[:] = _waves(*arr.shape) / 2
        arr *= np.abs(arr) > 0.1


class _Gated(nn.HybridBlock):
    def __init__(self):
        super().__init__()
        self.dense = nn.Dense(3, activation="tanh")

    def hybrid_forward(self, F, x):
        y = self.dense(x)
        return F.npx.relu(y) * (y[:, :1] > 0) + F.np.ones((3,)) * y.sum()


def _network():
    net = nn.HybridSequential(prefix="net_")
    with net.name_scope():
        net.add(nn.Conv2D(2, 2), nn.BatchNorm(), nn.PReLU(), nn.MaxPool2D(), nn.Flatten())
        net.add(_Gated(), nn.HybridLambda(lambda F, x: F.np.tanh(x)), nn.Dense(2))
    net.initialize(_Waves())
    return net


def _train(net, optimizer):
    trainer = gluon.Trainer(net.collect_params(), optimizer, {"learning_rate": 0.01})
    losses = []
    for _ in range(2):
        with autograd.record():
            loss = gluon.loss.SoftmaxCELoss()(net(_waves(3, 1, 3, 3)), np.array([0, 1, 1]))
        loss.backward()
        trainer.step(3)
        losses.append(loss)
    weight = net[-1].weight
    return losses, weight.data(), [type(x).__name__ for x in (loss, weight.data(), weight.grad())]


@mx.use_np
def training():
    hybridized = _network()
    hybridized.hybridize()
    return _train(_network(), "sgd"), _train(hybridized, "nag")


@mx.use_np
def unknown_sizes():
    layers = nn.Dense(2), nn.Conv1D(2, 3), nn.BatchNorm()
    return [[p.shape for p in layer.params.values()] for layer in layers], repr(layers[0])


@mx.use_np
def export_and_import():
    net, x = _network(), _waves(3, 1, 3, 3)
    net.hybridize()
    before = net(x)
    net.export("net")
    net.save_parameters("own.params")
    twin = _network()
    twin.load_parameters("own.params")
    imported = gluon.SymbolBlock.imports("net-symbol.json", "data", "net-0000.params")
    with open("net-symbol.json") as stream:
        stamped = "is_np_shape" in stream.read()
    return before, twin(x), imported(x), type(imported(x)).__name__, stamped


@mx.use_np
def recurrent_layers():
    results = []
    for kind in (gluon.rnn.GRU, gluon.rnn.LSTM):
        layer = kind(2, bidirectional=True)
        layer.initialize(_Waves())
        results.append(layer(_waves(3, 2, 2)))
        layer.hybridize()
        output, states = layer(_waves(3, 2, 2), layer.begin_state(2))
        results.append((output, states, type(states[0]).__name__))
    return results


@mx.use_np
def losses_promote():
    pred, weights = _waves(2, 3), np.array([[1], [0]], dtype="bool")
    label = (pred > 0).astype("float64")
    kinds = gluon.loss.L1Loss, gluon.loss.L2Loss
    return [kind()(pred, label, weights) for kind in kinds], gluon.loss.SigmoidBCELoss()(pred, pred)


@mx.use_np
def several_contexts():
    contexts, layer = [mx.cpu(0), mx.cpu(1)], nn.Dense(1)
    layer.initialize(_Waves(), contexts)
    trainer = gluon.Trainer(layer.collect_params(), "adam")
    parts = gluon.utils.split_and_load(_waves(4, 2), contexts)
    with autograd.record():
        losses = [layer(part).sum() for part in parts]
    autograd.backward(losses)
    trainer.step(4)
    return layer.weight.list_data(), [(type(x).__name__, str(x.ctx)) for x in parts]


@mx.use_np
def constants_and_initializers():
    constant = gluon.Constant("c", [[1, 2]])
    constant.initialize()
    layer = nn.Dense(2, in_units=2)
    layer.initialize(mx.init.Constant(np.array([[1, 2], [3, 4]])))
    layer.bias.set_data(np.ones(2))
    layer.cast("float64")
    return [(type(p.data()).__name__, p.data()) for p in (constant, layer.weight, layer.bias)]


@mx.use_np
def classic_outputs_are_refused():
    return refusal(nn.Lambda(lambda x: x.as_nd_ndarray()), np.ones(2))


@mx.use_np
def batches():
    dataset = gluon.data.ArrayDataset(_waves(3, 2), np.array([0, 1, 2]), onp.arange(3))
    loaders = (gluon.data.DataLoader(dataset, 2, num_workers=count) for count in (0, 1))
    return [[(type(x).__name__, x) for batch in loader for x in batch] for loader in loaders]


@mx.use_np
def image_transforms():
    kinds = gluon.data.vision.transforms
    steps = kinds.Compose([kinds.Cast("float32"), kinds.ToTensor(), kinds.Normalize(0.5, 2)])
    result = steps(np.arange(12).reshape(2, 2, 3).astype("uint8"))
    return type(result).__name__, result
