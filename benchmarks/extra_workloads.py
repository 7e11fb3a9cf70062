"""Readers on their first epoch, and a decoder, written as those in `workloads.py` are."""

import mxnet as mx
import numpy as np
from models import labels, normal, rng, sequence, training
from mxnet import nd
from mxnet.gluon import nn


def _epoch(batches):
    return nd.array([batch.data[0].sum().asscalar() for batch in batches])


def _libsvm_reader():
    with open("rows.libsvm", "w") as file:
        for _ in range(5000):
            pairs = (f"{at * 50 + rng.randint(50)}:{rng.rand():.4f}" for at in range(40))
            print(rng.randint(2), *pairs, file=file)
    return lambda: mx.io.LibSVMIter(data_libsvm="rows.libsvm", data_shape=(2000,), batch_size=100)


def data_csv_first_epoch():
    np.savetxt("rows.csv", rng.rand(5000, 100), delimiter=",", fmt="%.5f")
    return lambda: _epoch(mx.io.CSVIter(data_csv="rows.csv", data_shape=(100,), batch_size=100))


def data_libsvm_first_epoch():
    reader = _libsvm_reader()
    return lambda: _epoch(reader())


def data_libsvm():
    batches = _libsvm_reader()()
    _epoch(batches)

    def step():
        batches.reset()
        return _epoch(batches)

    return step


def train_transposed_and_grouped():
    net = sequence(
        nn.Conv2DTranspose(64, 4, 2, 1, activation="relu"),
        nn.Conv2D(64, 3, padding=1, groups=8, activation="relu"),
        nn.Conv2DTranspose(32, 4, 2, 1, activation="relu"),
        nn.GlobalAvgPool2D(),
        nn.Dense(10),
    )
    return training(net, normal(16, 128, 8, 8), labels(10, 16))
