"""The samplers follow their distributions, and seeding repeats them."""

import math

import mxnet as mx
import numpy as np
import pytest
import torch

COUNT = 20_000
#: A sampler's name and parameters, with the mean and variance that they give.
MOMENTS = [
    ("uniform", (-1, 3), 1, 4 / 3),
    ("normal", (2, 3), 2, 9),
    ("gamma", (0.5, 4), 2, 8),
    ("gamma", (9, 0.5), 4.5, 2.25),
    ("exponential", (4,), 4, 16),
    ("poisson", (3,), 3, 3),
    ("negative_binomial", (3, 0.4), 4.5, 11.25),
    ("generalized_negative_binomial", (2, 0.3), 2, 3.2),
    ("generalized_negative_binomial", (2, 0), 2, 2),
]


@pytest.fixture(autouse=True)
def seeded():
    mx.random.seed(7)


def assert_moments(draws, mean, variance):
    values = draws.asnumpy().astype("float64")
    assert values.mean() == pytest.approx(mean, abs=4 * math.sqrt(variance / values.size))
    assert values.var() == pytest.approx(variance, rel=0.1)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize(("name", "params", "mean", "variance"), MOMENTS)
def test_moments(name, params, mean, variance, dtype):
    sampler = getattr(mx.nd.random, name)
    assert_moments(sampler(*params, shape=COUNT, dtype=dtype), mean, variance)
    arrays = [mx.nd.array([1, value]) for value in params]
    assert_moments(sampler(*arrays, shape=COUNT, dtype=dtype)[1], mean, variance)


def test_randint_covers_its_range_evenly():
    values, counts = np.unique(mx.random.randint(-2, 3, COUNT).asnumpy(), return_counts=True)
    assert values.tolist() == [-2, -1, 0, 1, 2]
    np.testing.assert_allclose(counts / COUNT, 0.2, atol=0.015)


@pytest.mark.parametrize("total", [1, 0.5])
def test_multinomial_frequencies(total):
    shares = np.array([[0.1, 0, 0.9, 0], [0, 0.3, 0.3, 0.4]])
    draws, logs = mx.random.multinomial(mx.nd.array(shares * total), COUNT, get_prob=True)
    for row, drawn, log in zip(shares, draws.asnumpy(), logs.asnumpy(), strict=True):
        np.testing.assert_allclose(np.bincount(drawn, minlength=4) / COUNT, row, atol=0.015)
        np.testing.assert_allclose(np.exp(log), row[drawn] * total, rtol=1e-5)


def test_multinomial_refuses_a_dtype_that_is_too_narrow():
    with pytest.raises(mx.MXNetError, match="300 categories"):
        mx.random.multinomial(mx.nd.ones(300) / 300, dtype="uint8")


def test_shuffle_moves_whole_rows_into_every_order():
    rows = mx.nd.array([[0, 1], [2, 3], [4, 5]])
    results = {tuple(map(tuple, mx.random.shuffle(rows).asnumpy())) for _ in range(100)}
    assert len(results) == 6
    assert all(sorted(result) == [(0, 1), (2, 3), (4, 5)] for result in results)


def test_zipfian_rows_are_distinct_and_favour_small_values():
    draw = mx.nd._internal._sample_unique_zipfian
    values, tries = (x.asnumpy() for x in draw(range_max=30, shape=(3, 30)))
    assert (np.sort(values) == np.arange(30)).all()
    assert (tries > 30).all()
    values, tries = (x.asnumpy() for x in draw(range_max=1000, shape=(1000, 1)))
    assert (values < 10).mean() == pytest.approx(math.log(10.5, 1000), abs=0.05)
    assert (tries == 1).all()


def draws(*contexts):
    return [mx.random.uniform(shape=4, ctx=ctx).asnumpy().tolist() for ctx in contexts]


def test_one_seed_repeats_every_context_differently():
    first = draws(mx.cpu(0), mx.cpu(1))
    mx.random.seed(7)
    assert draws(mx.cpu(0), mx.cpu(1)) == first
    assert first[0] != first[1]


def test_seeding_one_context_leaves_the_others_alone():
    expected = draws(mx.cpu(2))
    mx.random.seed(7)
    mx.random.seed(1, mx.cpu(0))
    mx.random.seed(np.int64(1), mx.cpu(1))
    first, second, untouched = draws(mx.cpu(0), mx.cpu(1), mx.cpu(2))
    assert first == second
    assert [untouched] == expected


def test_the_stream_of_pytorch_is_untouched():
    before = torch.get_rng_state()
    mx.random.seed(3)
    mx.random.shuffle(mx.random.gamma(shape=3))
    assert torch.equal(torch.get_rng_state(), before)
