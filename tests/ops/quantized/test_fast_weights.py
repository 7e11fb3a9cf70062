"""Rounded weights are kept only for as long as all that they follow from."""

import random

import mxnet as mx
import numpy as np

from mxcompat._core import fast_paths


def test_random_writes_between_calls():
    draw, rng, path = random.Random(0), np.random.default_rng(0), fast_paths.PACKED_WEIGHTS
    layers = mx.sym.Convolution(mx.sym.var("data"), kernel=(3, 3), num_filter=4, name="conv")
    layers = mx.sym.BatchNorm(layers, fix_gamma=False, name="norm")
    plain = layers.simple_bind(mx.cpu(), "null", data=(2, 3, 5, 5))
    arrays = plain.arg_dict | plain.aux_dict
    for array in arrays.values():
        array[:] = rng.uniform(0.1, 1, array.shape)
    stored = {name: x for name, x in plain.arg_dict.items() if name != "data"}
    net, weights, statistics = mx.contrib.quantization.quantize_model(
        layers, stored, plain.aux_dict, calib_mode="none", label_names=()
    )
    inputs = weights | {"data": arrays["data"]}
    executor = net.bind(mx.cpu(), inputs, grad_req="null", aux_states=statistics)
    before = path.hits
    for _ in range(60):
        for array in draw.sample([*inputs.values(), *statistics.values()], draw.randint(0, 1)):
            array[draw.randrange(len(array))] *= draw.uniform(0.5, 2)
        found = executor.forward()[0].asnumpy()
        with fast_paths.disabled():
            np.testing.assert_array_equal(found, executor.forward()[0].asnumpy())
    assert path.hits > before or not path.is_active
