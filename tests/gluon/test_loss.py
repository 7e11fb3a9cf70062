"""Losses, where MXNet is wrong."""

import mxnet as mx
import numpy as np
from mxnet import gluon

from parity.networks import noise
from support.arrays import same


def test_the_full_poisson_loss_takes_counts_of_zero():
    loss, pred, counts = gluon.loss.PoissonNLLLoss(compute_full=True), noise(3), mx.nd.arange(3)
    stirling = 2 * np.log(2) - 2 + np.log(4 * np.pi) / 2
    loss.hybridize()
    same(loss(pred, counts), gluon.loss.PoissonNLLLoss()(pred, counts) + stirling / 3)
