"""Winograd's method gives the plain convolution, and rounds about as well."""

import random
from functools import partial

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat._core import fast_paths
from mxcompat._core.fast_paths import WINOGRAD
from mxcompat._graph.fused import winograd
from mxcompat._graph.fused.packing import Folding, PackedWeights

pytestmark = pytest.mark.skipif(not WINOGRAD.is_active, reason="needs oneDNN")


@pytest.mark.parametrize("tiles_at_once", [1, 7, 300])
def test_any_size_in_any_number_of_passes(monkeypatch, tiles_at_once):
    monkeypatch.setattr(winograd, "_tiles_at_once", lambda channels: tiles_at_once)
    draw, noise = random.Random(tiles_at_once), torch.Generator().manual_seed(0)
    for _ in range(25):
        channels, filters = draw.choices([1, 3, 8, 17, 128], k=2)
        pad = draw.choices([0, 1, 1, 3], k=2)
        grid = [max(draw.choice([1, 2, 4, 5, 13]), 3 - 2 * margin) for margin in pad]
        shapes = (draw.choice([1, 2, 5]), channels, *grid), (filters, channels, 3, 3), (filters,)
        data, weight, bias = (torch.randn(shape, generator=noise) for shape in shapes)
        data = data.to(memory_format=torch.channels_last)
        packed = PackedWeights(Folding(weight.shape, 1, 2), [weight, bias])
        got = winograd.convolve(data, filters, partial(packed.in_form, [weight, bias]), pad)
        wanted = torch.conv2d(data.double(), weight.double(), bias.double(), 1, pad)
        assert got.shape == wanted.shape
        assert got.is_contiguous(memory_format=torch.channels_last)
        assert (got - wanted).abs().max() < 1e-5 * wanted.abs().max()


@pytest.mark.parametrize("value", [1, np.inf, np.nan])
def test_a_value_that_is_not_finite_reaches_only_its_neighbours(value):
    x = mx.sym.var("x")
    layer = mx.sym.Convolution(x, kernel=(3, 3), pad=(1, 1), num_filter=128, no_bias=True)
    random_state = np.random.RandomState(0)
    data, weight = random_state.rand(1, 128, 44, 45), random_state.rand(128, 128, 3, 3)
    data[0, 0, 9, 9] = value
    arrays, graph, before = map(mx.nd.array, (data, weight)), layer + x, WINOGRAD.hits
    inputs = dict(zip(graph.list_arguments(), arrays, strict=True))
    executor = graph.bind(mx.cpu(), inputs)
    results = [executor.forward()[0].asnumpy()]
    assert (WINOGRAD.hits > before) == (value == 1)
    results += [executor.forward()[0].asnumpy() for _ in range(3)]
    with fast_paths.disabled():
        wanted = graph.bind(mx.cpu(), inputs).forward()[0].asnumpy()
    np.testing.assert_allclose(results[0], wanted, rtol=1e-5)
    np.testing.assert_array_equal(results[0], results[-1])
