"""The commonest kinds of program. Each function sets up, and returns the step that is timed.

This file uses MXNet's API alone, and runs under both libraries. A step returns an array, which
`run.py` compares between them.
"""

import io

import mxnet as mx
import numpy as np
from models import (
    initial_value,
    labels,
    normal,
    rng,
    scoring,
    sequence,
    training,
    zoo,
)
from mxnet import gluon, nd
from mxnet.gluon import nn
from PIL import Image


def eager_small_ops():
    a, b = normal(16, 16), normal(16, 16)

    def step():
        x = a
        for _ in range(50):
            x = nd.tanh(nd.dot(x, b) * 0.1 + a)
            x = nd.softmax(x.reshape((4, -1)), axis=1).reshape((16, 16)) - x[0:1].mean(axis=1)
        return x

    return step


def eager_mlp_train():
    x, y = normal(64, 784), labels(10, 64)
    net = sequence(nn.Dense(128, "relu"), nn.Dense(64, "relu"), nn.Dense(10))
    return training(net, x, y, "sgd", False, momentum=0.9)


def eager_lstm_cell_train():
    class Tagger(gluon.Block):
        def __init__(self):
            super().__init__()
            self.cell, self.head = gluon.rnn.LSTMCell(64), nn.Dense(10)

        def forward(self, x):
            return self.head(self.cell.unroll(20, x, merge_outputs=False)[0][-1])

    x, y = normal(16, 20, 32), labels(10, 16)
    return training(Tagger(), x, y, "adam", False)


def module_lenet_train():
    net = mx.sym.var("data")
    for filters in (20, 50):
        net = mx.sym.tanh(mx.sym.Convolution(net, kernel=(5, 5), num_filter=filters))
        net = mx.sym.Pooling(net, kernel=(2, 2), stride=(2, 2), pool_type="max")
    net = mx.sym.tanh(mx.sym.FullyConnected(net, num_hidden=500))
    module = mx.mod.Module(
        mx.sym.SoftmaxOutput(mx.sym.FullyConnected(net, num_hidden=10), name="softmax")
    )
    batch = mx.io.DataBatch([normal(64, 1, 28, 28)], [labels(10, 64)])
    module.bind([("data", (64, 1, 28, 28))], [("softmax_label", (64,))])
    module.init_params()
    arguments = sorted(module.get_params()[0].items())
    module.set_params({name: initial_value(name, array.shape) for name, array in arguments}, {})
    module.init_optimizer(optimizer_params={"learning_rate": 1e-3, "momentum": 0.9})

    def step():
        module.forward_backward(batch)
        module.update()
        return module.get_outputs()[0]

    return step


def hybrid_resnet18_train():
    x, y = normal(16, 3, 64, 64), labels(10, 16)
    net = zoo("resnet18_v1", classes=10)
    return training(net, x, y, "sgd", momentum=0.9, wd=1e-4)


def hybrid_lstm_lm_train():
    x, y = labels(5000, 20, 35), labels(5000, 20, 35)
    lstm = gluon.rnn.LSTM(200, 2, layout="NTC")
    net = sequence(nn.Embedding(5000, 200), lstm, nn.Dense(5000, flatten=False))
    return training(net, x, y, "sgd")


def hybrid_transformer_train():
    class Layer(nn.HybridBlock):
        def __init__(self):
            super().__init__()
            self.qkv, self.out = nn.Dense(768, flatten=False), nn.Dense(256, flatten=False)
            self.feed = sequence(
                nn.Dense(1024, flatten=False), nn.GELU(), nn.Dense(256, flatten=False)
            )
            self.first, self.second = nn.LayerNorm(), nn.LayerNorm()

        def hybrid_forward(self, F, x):
            heads = self.qkv(x).reshape((0, 0, 4, -1)).swapaxes(1, 2).reshape((-3, 0, 0))
            q, k, v = heads.split(num_outputs=3, axis=2)
            mixed = F.batch_dot(F.softmax(F.batch_dot(q, k, transpose_b=True) / 8), v)
            mixed = mixed.reshape((-4, -1, 4, 0, 0)).swapaxes(1, 2).reshape((0, 0, -1))
            x = self.first(x + self.out(mixed))
            return self.second(x + self.feed(x))

    x, y = normal(8, 64, 256), labels(256, 8, 64)
    return training(sequence(Layer(), Layer()), x, y, "adam")


def infer_resnet50_batch1():
    return scoring(zoo("resnet50_v1"), normal(1, 3, 224, 224))


def infer_resnet50_batch8():
    return scoring(zoo("resnet50_v1"), normal(8, 3, 224, 224))


def infer_mobilenet_v2_batch1():
    return scoring(zoo("mobilenetv2_1.0"), normal(1, 3, 224, 224))


def io_load_200mb():
    nd.save("big.params", {f"w{i}": normal(1000, 1000) for i in range(50)})
    return lambda: nd.stack(*(array.max() for array in nd.load("big.params").values()))


def io_image_records():
    waves = np.cumsum(rng.normal(size=(256, 256, 3)), axis=1)
    jpeg = io.BytesIO()
    Image.fromarray((128 + 6 * waves).clip(0, 255).astype("uint8")).save(jpeg, "JPEG", quality=90)
    writer = mx.recordio.MXRecordIO("images.rec", "w")
    for i in range(256):
        writer.write(mx.recordio.pack(mx.recordio.IRHeader(0, float(i), i, 0), jpeg.getvalue()))
    writer.close()
    images = mx.io.ImageRecordIter(
        path_imgrec="images.rec", data_shape=(3, 224, 224), batch_size=32, mean_r=123, std_r=58
    )

    def step():
        images.reset()
        return nd.concat(*(batch.data[0][:, :, 0].mean(axis=(1, 2)) for batch in images), dim=0)

    return step
