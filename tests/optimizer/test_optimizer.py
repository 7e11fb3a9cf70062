"""Optimizers, where MXNet is wrong or random."""

import mxnet as mx
import numpy as np
import pytest

from mxcompat._core.fast_paths import DIRECT_UPDATES

nd = mx.nd


def stepped(optimizer, grads, size=2):
    update, weight, buffer = mx.optimizer.get_updater(optimizer), nd.zeros(size), nd.zeros(size)
    for grad in grads:
        buffer[:] = grad
        update(0, buffer, weight)
    return weight.asnumpy()


def test_dcasgd_has_momentum_for_any_shape():
    delayed = stepped(mx.optimizer.DCASGD(momentum=0.9, lamda=0), [1, 2, 3])
    np.testing.assert_allclose(delayed, stepped(mx.optimizer.SGD(momentum=0.9), [1, 2, 3]), 1e-5)


def test_lbsgd_accumulates_from_a_reused_gradient_buffer():
    optimizer = mx.optimizer.LBSGD(learning_rate=1, batch_scale=2, warmup_epochs=0)
    assert stepped(optimizer, [1, 3]).tolist() == [-4, -4]


def test_sgld_adds_noise_with_the_rate_as_variance():
    mx.random.seed(0)
    weight = stepped(mx.optimizer.SGLD(learning_rate=0.25), [8], 4000)
    assert (weight.mean(), weight.std()) == pytest.approx((-1, 0.5), abs=0.03)


@pytest.mark.parametrize("name", ["sgd", "nag", "signum", "adam", "ftml", "rmsprop", "ftrl"])
def test_settings_may_be_numpy_scalars(name):
    plain = {"learning_rate": 0.5, "wd": 0.25, "rescale_grad": 2, "clip_gradient": 3}
    plain.update({"momentum": 0.5} if name in ("sgd", "nag") else {})
    scalars = {key: np.float32(value) for key, value in plain.items()}
    results = (stepped(mx.optimizer.create(name, **x), [1, 2]) for x in (plain, scalars))
    np.testing.assert_allclose(*results, 1e-5)


def test_an_update_refuses_a_gradient_of_another_shape():
    with pytest.raises(mx.MXNetError, match="grad"):
        mx.optimizer.get_updater(mx.optimizer.Adam())(0, nd.ones(3), nd.ones(2))


@pytest.mark.parametrize("name", ["sgd", "nag", "signum", "adam", "ftml", "rmsprop", "ftrl"])
def test_direct_updates_give_what_the_dispatcher_gives(name, monkeypatch):
    def train(seed):
        draw = np.random.RandomState(seed)
        options = {"wd": draw.choice([0, 0.1]), "clip_gradient": draw.choice([None, 0.5])}
        options |= {"momentum": draw.choice([0, 0.9])} if name in ("sgd", "nag", "signum") else {}
        update = mx.optimizer.get_updater(mx.optimizer.create(name, **options))
        shape, dtype = draw.randint(1, 5, 2), draw.choice(["float32", "float64"])
        weight, *grads = (nd.array(draw.normal(size=shape), dtype=dtype) for _ in range(4))
        for grad in grads:
            update(0, grad, weight)
        return [x.asnumpy().tolist() for x in (weight, *grads)]

    before = DIRECT_UPDATES.hits
    direct = [train(seed) for seed in range(20)]
    assert DIRECT_UPDATES.hits > before or not DIRECT_UPDATES.is_active
    monkeypatch.setattr(DIRECT_UPDATES, "is_supported", lambda: False)
    assert direct == [train(seed) for seed in range(20)]
