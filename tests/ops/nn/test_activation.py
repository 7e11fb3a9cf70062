"""Activations and dropout, where MXNet is wrong or random."""

import mxnet as mx
import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.arrays import assert_close, gradient


def test_selu_has_its_true_gradient():
    got = gradient(lambda x: mx.nd.LeakyReLU(x, act_type="selu"), mx.nd.array([-30, -1, 2]))
    assert_allclose(got.asnumpy(), [0, 1.7580993 * np.exp(-1), 1.050701], atol=1e-6)


def test_random_rectifier_returns_the_slopes_that_it_used():
    with mx.autograd.train_mode():
        output, slopes = mx.nd.LeakyReLU(-mx.nd.ones(500), act_type="rrelu", upper_bound=0.5)
    assert_close(output, -slopes)
    assert 0.125 <= slopes.asnumpy().min() < 0.2 < 0.45 < slopes.asnumpy().max() <= 0.5


def test_dropout_scales_what_it_keeps_and_shares_draws_along_axes():
    data = mx.nd.ones((2000, 3))
    kept = gradient(lambda x: mx.nd.Dropout(x, p=0.2, axes=(1,)), data).asnumpy()
    assert set(kept.ravel()) == {0, 1.25}
    assert (kept == kept[:, :1]).all()
    assert kept.mean() == pytest.approx(1, abs=0.08)
