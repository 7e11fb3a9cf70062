"""`mx.np.random` draws from the distributions that it names."""

import mxnet as mx
import numpy as onp
import pytest
from mxnet import np

SIZE = 20_000
PARAMETERS = {
    "uniform": (2, 5),
    "normal": (1, 3),
    "lognormal": (0.5, 0.25),
    "logistic": (1, 2),
    "gumbel": (1, 2),
    "gamma": (3, 2),
    "beta": (2, 5),
    "chisquare": (4,),
    "exponential": (3,),
    "rayleigh": (2,),
    "weibull": (1.5,),
    "pareto": (3,),
    "power": (2.5,),
}


@pytest.fixture(autouse=True)
def _seeded():
    mx.random.seed(7)


@pytest.mark.parametrize("wrap", [float, np.array], ids=["numbers", "arrays"])
@pytest.mark.parametrize("name", PARAMETERS)
def test_quantiles_are_numpys(name, wrap):
    ours = getattr(np.random, name)(*map(wrap, PARAMETERS[name]), size=SIZE).asnumpy()
    theirs = getattr(onp.random.RandomState(0), name)(*PARAMETERS[name], size=SIZE)
    shares = [0.1, 0.5, 0.9]
    below = [(ours < bound).mean() for bound in onp.quantile(theirs, shares)]
    onp.testing.assert_allclose(below, shares, atol=0.02)


def test_multivariate_normal_has_its_covariance():
    cov = [[4, 1.5], [1.5, 1]]
    draws = np.random.multivariate_normal(np.array([1, -1]), np.array(cov), SIZE).asnumpy()
    onp.testing.assert_allclose(draws.mean(0), [1, -1], atol=0.06)
    onp.testing.assert_allclose(onp.cov(draws.T), cov, rtol=0.06)


@pytest.mark.parametrize("wrap", [list, np.array])
def test_multinomial_gives_the_rest_to_the_last_outcome(wrap):
    counts = np.random.multinomial(SIZE, wrap([0.2, 0, 0.1]), 2).asnumpy()
    assert counts.sum(1).tolist() == [SIZE, SIZE]
    onp.testing.assert_allclose(counts / SIZE, [[0.2, 0, 0.8]] * 2, atol=0.02)


def test_choice_follows_its_weights_and_does_not_repeat():
    draws = np.random.choice(np.array([5, 6, 7]), SIZE, p=np.array([0.25, 0, 0.75])).asnumpy()
    assert set(draws) == {5, 7}
    assert (draws == 7).mean() == pytest.approx(0.75, abs=0.02)
    assert sorted(np.random.choice(6, 6, replace=False).asnumpy()) == list(range(6))


def test_shuffle_moves_whole_rows():
    rows = np.arange(40).reshape(20, 2)
    np.random.shuffle(rows)
    assert rows[:, 0].tolist() != list(range(0, 40, 2))
    assert sorted(rows.tolist()) == onp.arange(40).reshape(20, 2).tolist()


def test_normal_draws_have_gradients_for_both_parameters():
    loc, scale = np.zeros(2), np.ones(2)
    loc.attach_grad()
    scale.attach_grad()
    with mx.autograd.record():
        draws = np.random.normal(loc, scale, (3, 2))
    draws.backward()
    assert loc.grad.tolist() == [3, 3]
    onp.testing.assert_allclose(scale.grad.asnumpy(), draws.asnumpy().sum(0), rtol=1e-5)


def test_multinomial_without_outcomes_is_empty():
    assert np.random.multinomial(5, [], size=2).shape == (2, 0)
