"""The TensorBoard callback."""

import sys
from types import SimpleNamespace
from unittest import mock

import mxnet as mx


def test_metrics_go_to_tensorboard(monkeypatch):
    writers = mock.Mock()
    monkeypatch.setitem(sys.modules, "torch.utils.tensorboard", writers)
    metric = mx.metric.MAE()
    metric.update([mx.nd.zeros(2)], [mx.nd.ones(2)])
    callback = mx.contrib.tensorboard.LogMetricsCallback("logs", "train")
    callback(SimpleNamespace(epoch=3, eval_metric=metric))
    writers.SummaryWriter("logs").add_scalar.assert_called_once_with("train-mae", 1, global_step=3)
