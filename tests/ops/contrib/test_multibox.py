"""The MultiBox operators, where MXNet ignores a parameter."""

import mxnet as mx
import pytest
from numpy.testing import assert_array_equal

contrib = mx.nd.contrib


def test_mining_takes_the_minimum_of_negatives():
    anchors = mx.nd.array([[[i, 0, i + 1, 1] for i in range(6)]])
    label, scores = mx.nd.array([[[0, 0, 0, 1, 1]]]), mx.nd.zeros((1, 2, 6))
    *_, classes = contrib.MultiBoxTarget(
        anchors, label, scores, negative_mining_ratio=1, minimum_negative_samples=3
    )
    assert_array_equal(classes.asnumpy(), [[1, 0, 0, 0, -1, -1]])


def test_detection_refuses_another_background():
    inputs = (mx.nd.ones(shape) for shape in ((1, 2, 1), (1, 4), (1, 1, 4)))
    with pytest.raises(mx.MXNetError, match="background_id"):
        contrib.MultiBoxDetection(*inputs, background_id=1)
