"""The deformable convolution layers."""

import mxnet as mx
from mxnet.gluon import contrib

from parity.networks import noise
from support.arrays import same


def test_a_fresh_modulated_convolution_is_a_plain_one():
    layer, x = contrib.cnn.ModulatedDeformableConvolution(3, 2, use_bias=False), noise(1, 2, 4, 4)
    layer.initialize()
    got, weight = layer(x), layer.deformable_conv_weight.data()
    same(got, mx.nd.Convolution(x, weight, kernel=(2, 2), num_filter=3, no_bias=True))
