"""Train a small convolutional network with Module, save it, and load it to predict.

The pictures are noise with one bright quadrant, and the class is which quadrant that is.
"""

import logging
import os
import tempfile

import mxnet as mx
import numpy as np

BATCH_SIZE = 32
EPOCHS = 3


def pictures(count):
    labels = np.random.randint(4, size=count)
    images = np.random.normal(size=(count, 1, 12, 12))
    for image, label in zip(images, labels, strict=True):
        top, left = label // 2 * 6, label % 2 * 6
        image[0, top : top + 6, left : left + 6] += 1
    return mx.io.NDArrayIter(images, labels, BATCH_SIZE, shuffle=True)


def network():
    net = mx.sym.Variable("data")
    net = mx.sym.Convolution(net, kernel=(3, 3), num_filter=8, name="conv")
    net = mx.sym.BatchNorm(net, fix_gamma=False, name="bn")
    net = mx.sym.Activation(net, act_type="relu")
    net = mx.sym.Pooling(net, kernel=(2, 2), stride=(2, 2), pool_type="max")
    net = mx.sym.FullyConnected(mx.sym.Flatten(net), num_hidden=4, name="fc")
    return mx.sym.SoftmaxOutput(net, name="softmax")


def main():
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    np.random.seed(0)
    mx.random.seed(0)
    train, held_out = pictures(512), pictures(128)
    with tempfile.TemporaryDirectory() as folder:
        prefix = os.path.join(folder, "quadrants")
        mx.mod.Module(network(), context=mx.cpu()).fit(
            train,
            held_out,
            initializer=mx.init.Xavier(),
            optimizer_params={"learning_rate": 0.02, "momentum": 0.9, "wd": 1e-4},
            batch_end_callback=mx.callback.Speedometer(BATCH_SIZE, 8),
            epoch_end_callback=mx.callback.do_checkpoint(prefix),
            num_epoch=EPOCHS,
        )
        restored = mx.mod.Module.load(prefix, EPOCHS)
    restored.bind(held_out.provide_data, held_out.provide_label, for_training=False)
    accuracy = dict(restored.score(held_out, "acc"))["accuracy"]
    print(f"accuracy: {accuracy:.3f}")
    assert accuracy > 0.9, "the network did not learn"


if __name__ == "__main__":
    main()
