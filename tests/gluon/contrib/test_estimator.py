"""The Estimator's loop and handlers."""

import mxnet as mx
import pytest
from mxnet import gluon
from mxnet.gluon import data
from mxnet.gluon.contrib import estimator

from parity.networks import noise, seeded


def loader():
    return data.DataLoader(data.ArrayDataset(noise(8, 3), noise(8, 2, seed=1)), batch_size=4)


def fresh():
    net = seeded(gluon.nn.Dense(2, in_units=3, prefix="net_"))
    trainer = gluon.Trainer(net.collect_params(), "sgd", {"learning_rate": 0.1, "momentum": 0.5})
    return estimator.Estimator(net, gluon.loss.L2Loss(), trainer=trainer, context=mx.cpu())


def weights(fitted):
    return fitted.net.weight.data().asnumpy().tolist()


def test_fit_is_the_plain_loop(capsys):
    fitted, manual = fresh(), fresh()
    fitted.fit(loader(), val_data=loader(), batches=3)
    for x, y in [*loader(), *loader()][:3]:
        with mx.autograd.record():
            loss = manual.loss(manual.net(x), y)
        loss.backward()
        manual.trainer.step(4)
    assert weights(fitted) == weights(manual)
    expected = sum(manual.loss(manual.net(x), y).mean().asscalar() for x, y in loader()) / 2
    assert fitted.val_metrics[0].get() == ("validation l2loss", pytest.approx(expected))
    assert "[Epoch 1] Finished in" in capsys.readouterr().out


def test_resuming_continues_exactly_and_keeps_the_newest_files(tmp_path):
    def fit(epochs):
        saver = estimator.CheckpointHandler(
            tmp_path, max_checkpoints=1, resume_from_checkpoint=True
        )
        fitted = fresh()
        fitted.fit(loader(), epochs=epochs, event_handlers=saver)
        return fitted

    straight = fresh()
    straight.fit(loader(), epochs=4)
    fit(2)
    assert weights(fit(4)) == weights(straight)
    names = sorted(path.name for path in tmp_path.glob("*.params"))
    assert names == ["model-epoch1batch4.params", "model-epoch3batch8.params"]
    with pytest.raises(ValueError, match="nothing is left"):
        fit(4)


@pytest.mark.parametrize(("min_delta", "epochs_run"), [(0, 4), (9, 3)])
def test_early_stopping_takes_a_falling_loss_for_progress(min_delta, epochs_run):
    fitted = fresh()
    with pytest.warns(UserWarning, match="'min'"):
        stopper = estimator.EarlyStoppingHandler(fitted.train_metrics[0], min_delta, patience=2)
    fitted.fit(loader(), epochs=4, event_handlers=[stopper])
    assert stopper.current_epoch == epochs_run
