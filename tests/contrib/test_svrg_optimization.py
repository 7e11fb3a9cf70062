"""SVRG against its formula, since MXNet departs from it."""

import mxnet as mx
import numpy as np
import pytest
from mxnet.contrib.svrg_optimization.svrg_module import SVRGModule

from parity.networks import noise


@pytest.mark.parametrize(("devices", "on_store"), [(1, "1"), (2, "1"), (2, "0")])
def test_svrg_follows_its_formula_over_several_snapshots(monkeypatch, devices, on_store):
    monkeypatch.setenv("MXNET_UPDATE_ON_KVSTORE", on_store)
    x, y = noise(8, 3), noise(8, 1, seed=1)
    scores = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=1, no_bias=True, name="full")
    loss = mx.sym.LinearRegressionOutput(scores, name="softmax")
    module = SVRGModule(loss, context=[mx.cpu(i) for i in range(devices)], update_freq=2)
    options = {"optimizer_params": {"learning_rate": 0.5}, "initializer": mx.init.One()}
    module.fit(mx.io.NDArrayIter(x, y, 4), eval_metric="mse", num_epoch=5, **options)

    def gradient(weight, rows):
        data = x[rows].asnumpy()
        return (data @ weight - y[rows].asnumpy()[:, 0]) @ data / len(data)

    weight = np.ones(3)
    for epoch in range(5):
        if epoch % 2 == 0:
            snapshot, mean = weight, gradient(weight, slice(0, 8))
        for rows in (slice(0, 4), slice(4, 8)):
            weight = weight - 0.5 * (gradient(weight, rows) - gradient(snapshot, rows) + mean)
    got = module.get_params()[0]["full_weight"].asnumpy()[0]
    np.testing.assert_allclose(got, weight, atol=1e-5)
