"""What the callbacks log and save."""

import logging

import mxnet as mx

from support.modules import linear


def test_callbacks_log_and_save_on_their_periods(caplog, tmp_path):
    module, data = linear(12)
    each_batch = [mx.callback.Speedometer(4, 2), mx.callback.ProgressBar(4, 4)]
    each_batch.append(mx.callback.log_train_metric(5))
    each_epoch = mx.callback.module_checkpoint(module, tmp_path / "m", 2, True)
    with caplog.at_level(logging.INFO):
        module.fit(data, data, "acc", each_epoch, each_batch, num_epoch=3)
    assert sorted(x.name for x in tmp_path.iterdir()) == [
        "m-0002.params",
        "m-0002.states",
        "m-symbol.json",
    ]
    for start in (
        "Epoch[2] Batch [0-2]\tSpeed: ",
        "Iter[2] Batch[0] Train-accuracy=",
        "Epoch[2] Val",
    ):
        assert sum(line.startswith(start) for line in caplog.messages) == 1
    assert "[==--] 50%\r" in caplog.messages
