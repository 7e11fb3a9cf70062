"""The keys that skip the general handling select, and alias, as it does."""

import math
import random

import mxnet as mx
import pytest

from mxcompat._core import fast_paths


@pytest.mark.parametrize("make", [mx.nd.arange, mx.np.arange])
def test_plain_keys(make):
    draw, before = random.Random(0), fast_paths.PLAIN_SLICES.hits

    def item():
        start, stop = (draw.choice([None, draw.randint(-5, 5)]) for _ in range(2))
        return draw.choice([draw.randint(-4, 4), slice(start, stop)])

    def outcome(shape, key):
        array = make(120)[: math.prod(shape)].reshape(shape)
        try:
            part = array[key]
        except IndexError as error:
            return str(error)
        values = part.shape, part.asnumpy().tolist()
        array += 1
        return values, part.asnumpy().tolist()

    for _ in range(400):
        shape = tuple(draw.choice([1, 2, 4]) for _ in range(draw.randint(1, 3)))
        key = draw.choice([item(), tuple(item() for _ in range(draw.randint(1, 3)))])
        with fast_paths.disabled():
            wanted = outcome(shape, key)
        assert outcome(shape, key) == wanted
    assert fast_paths.PLAIN_SLICES.hits > before
