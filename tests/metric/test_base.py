"""A metric's values and configuration."""

import json

import mxnet as mx

nd = mx.nd


def test_metric_values_are_doubles_that_round_and_go_to_json():
    metric = mx.metric.create(["acc", "ce", "f1", "mcc", "pcc", "mse", "rmse", "loss"])
    metric.add(lambda label, pred: pred.mean())
    metric.update([nd.array([0, 1])], [nd.array([[0.9, 0.1], [0.3, 0.7]])])
    values = metric.get()[1]
    assert json.loads(json.dumps(values)) == values and repr(values) == json.dumps(values)
    assert [value.round(1) for value in values[:2]] == [1, 0.2]


def test_a_metric_s_configuration_makes_the_same_metric():
    for metric in (mx.metric.TopKAccuracy(3), mx.metric.F1(average="micro")):
        again = mx.metric.create(json.dumps(metric.get_config()))
        assert (again.name, again._kwargs) == (metric.name, metric._kwargs)
