"""Pack pictures into a .rec file, and train on them through ImageRecordIter.

The pictures are noise with one bright colour, and the class is which colour that is.
"""

import io
import logging
import os
import tempfile

import mxnet as mx
import numpy as np
from PIL import Image

BATCH_SIZE = 32


def pack(path, count):
    writer = mx.recordio.MXRecordIO(path, "w")
    for number in range(count):
        label = number % 3
        pixels = np.random.randint(160, size=(20, 24, 3), dtype="uint8")
        pixels[:, :, label] += 60
        jpeg = io.BytesIO()
        Image.fromarray(pixels).save(jpeg, "JPEG")
        writer.write(mx.recordio.pack(mx.recordio.IRHeader(0, label, number, 0), jpeg.getvalue()))
    writer.close()


def batches(path, training):
    return mx.io.ImageRecordIter(
        path_imgrec=path,
        data_shape=(3, 16, 16),
        batch_size=BATCH_SIZE,
        shuffle=training,
        rand_crop=training,
        rand_mirror=training,
        mean_r=100,
        mean_g=100,
        mean_b=100,
        scale=1 / 64,
    )


def network():
    net = mx.sym.Convolution(mx.sym.Variable("data"), kernel=(3, 3), num_filter=8)
    net = mx.sym.Activation(net, act_type="relu")
    net = mx.sym.Pooling(net, global_pool=True, pool_type="avg")
    return mx.sym.SoftmaxOutput(mx.sym.FullyConnected(net, num_hidden=3), name="softmax")


def main():
    logging.basicConfig(level=logging.INFO)
    with tempfile.TemporaryDirectory() as folder:
        train, test = os.path.join(folder, "train.rec"), os.path.join(folder, "test.rec")
        pack(train, 8 * BATCH_SIZE)
        pack(test, 2 * BATCH_SIZE)
        model = mx.mod.Module(network())
        model.fit(
            batches(train, training=True),
            initializer=mx.init.Xavier(),
            optimizer_params={"learning_rate": 0.2, "momentum": 0.9},
            num_epoch=3,
        )
        accuracy = dict(model.score(batches(test, training=False), "acc"))["accuracy"]
    print(f"accuracy on new pictures: {accuracy:.2f}")
    assert accuracy > 0.9


if __name__ == "__main__":
    main()
