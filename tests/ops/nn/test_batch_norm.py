"""BatchNorm and its variants, where MXNet cannot be the reference."""

import mxnet as mx
import pytest
from numpy.testing import assert_allclose

from support.arrays import assert_close, draw, gradient


def batch_norm_vectors():
    return [draw(3, seed=1), draw(3, seed=2), mx.nd.zeros(3), mx.nd.ones(3)]


def test_batch_norm_updates_its_statistics_in_forward():
    data, vectors = draw(4, 3), batch_norm_vectors()
    with mx.autograd.train_mode():
        mx.nd.BatchNorm(data, *vectors, momentum=0.75)
    assert_allclose(vectors[2].asnumpy(), 0.25 * data.asnumpy().mean(0), atol=1e-6)
    assert_allclose(vectors[3].asnumpy(), 0.75 + 0.25 * data.asnumpy().var(0), atol=1e-6)


def test_batch_norm_with_relu_is_the_two_in_turn():
    def fused(x):
        return mx.nd.contrib.BatchNormWithReLU(x, *batch_norm_vectors(), fix_gamma=False)

    def separate(x):
        return mx.nd.relu(mx.nd.BatchNorm(x, *batch_norm_vectors(), fix_gamma=False))

    data, head = draw(2, 3, 2, 2), draw(2, 3, 2, 2, seed=3)
    assert_close(fused(data), separate(data))
    assert_close(gradient(fused, data, head), gradient(separate, data, head))


def test_sync_batch_norm_refuses_to_train_across_devices():
    data, vectors = draw(2, 3), batch_norm_vectors()
    got = mx.nd.contrib.SyncBatchNorm(data, *vectors, key="bn", ndev=2)
    assert_close(got, mx.nd.BatchNorm(data, *vectors))
    with mx.autograd.train_mode(), pytest.raises(mx.MXNetError, match="among 2 devices"):
        mx.nd.contrib.SyncBatchNorm(data, *vectors, key="bn", ndev=2)
