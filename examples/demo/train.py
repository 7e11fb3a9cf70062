"""A script as it was written for MXNet: train a small network, and save a checkpoint."""

import os
import sys

import mxnet as mx
import numpy as np

folder = sys.argv[1] if len(sys.argv) > 1 else "."
os.makedirs(folder, exist_ok=True)
np.random.seed(0)
mx.random.seed(0)


def draw(count):
    """Noisy 16 x 16 images of a row, a column or a block, and which each one is."""
    images = np.random.normal(0, 0.3, (count, 1, 16, 16)).astype(np.float32)
    labels = np.random.randint(0, 3, count)
    for image, label in zip(images, labels, strict=True):
        at = np.random.randint(2, 11)
        image[0][[np.s_[at, :], np.s_[:, at], np.s_[at : at + 4, at : at + 4]][label]] += 1
    return images, labels


net = mx.sym.Variable("data")
net = mx.sym.Convolution(net, kernel=(3, 3), num_filter=8, name="conv")
net = mx.sym.BatchNorm(net, name="norm")
net = mx.sym.Activation(net, act_type="relu")
net = mx.sym.Pooling(net, kernel=(3, 3), stride=(2, 2), pooling_convention="full", name="pool")
net = mx.sym.FullyConnected(net, num_hidden=3, name="classes")
net = mx.sym.SoftmaxOutput(net, name="softmax")

test_images, test_labels = draw(200)
test = mx.io.NDArrayIter(test_images, test_labels, batch_size=50)
model = mx.mod.Module(net, context=mx.cpu())
model.fit(
    mx.io.NDArrayIter(*draw(1000), batch_size=50, shuffle=True),
    initializer=mx.init.Xavier(),
    optimizer_params={"learning_rate": 0.05, "momentum": 0.9},
    num_epoch=4,
)
print("Accuracy on new images:", model.score(test, "acc")[0][1])

model.save_checkpoint(os.path.join(folder, "shapes"), 4, save_optimizer_states=True)
scores = model.predict(test).asnumpy()
np.savez(os.path.join(folder, "scores.npz"), images=test_images, scores=scores)
