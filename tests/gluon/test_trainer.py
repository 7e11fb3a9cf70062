"""Resuming a Trainer on other devices than those it was saved from."""

import mxnet as mx
import pytest


def trained(devices, states=None, on_store=None):
    contexts = list(map(mx.cpu, devices))
    net = mx.gluon.nn.Dense(1, in_units=2)
    net.initialize("ones", contexts)
    options = {"lr_scheduler": mx.lr_scheduler.MultiFactorScheduler([4], 0.1, base_lr=1)}
    options["learning_rate"] = 1
    trainer = mx.gluon.Trainer(net.collect_params(), "adam", options, update_on_kvstore=on_store)
    if states:
        trainer.load_states(states)
    for _ in range(3):
        with mx.autograd.record():
            losses = [net(mx.nd.ones((1, 2), ctx)) for ctx in contexts]
        mx.autograd.backward(losses)
        trainer.step(len(contexts))
    return trainer, [copy.asnumpy() for copy in net.weight.list_data()]


@pytest.mark.parametrize(
    ("saved_on", "loaded_on", "on_store"),
    [([1], [0], None), ([0], [2], None), ([1], [0, 2], False), ([1], [1, 2], True)],
)
def test_counting_goes_on(tmp_path, saved_on, loaded_on, on_store):
    trained(saved_on)[0].save_states(tmp_path / "states")
    (expected,) = trained(saved_on, tmp_path / "states")[1]
    trainer, weights = trained(loaded_on, tmp_path / "states", on_store)
    assert (trainer.optimizer.num_update, trainer.learning_rate) == (6, pytest.approx(0.1))
    assert all(copy == pytest.approx(expected) for copy in weights)
