"""Summaries and drawings of graphs."""

import mxnet as mx
import pytest

sym = mx.sym


def convnet():
    net = sym.Convolution(sym.var("data"), kernel=(3, 3), num_filter=4, name="conv")
    net = sym.FullyConnected(sym.BatchNorm(net, name="bn"), num_hidden=5, name="fc")
    return sym.SoftmaxOutput(net, name="softmax")


def test_the_summary_counts_every_parameter(capsys):
    mx.viz.print_summary(convnet(), {"data": (1, 2, 4, 4)})
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line[0] not in "_="]
    assert rows[1:] == [
        ["data(null)", "2x4x4", "0"],
        ["conv(Convolution)", "4x2x2", "76", "data"],
        ["bn(BatchNorm)", "4x2x2", "8", "conv"],
        ["fc(FullyConnected)", "5", "85", "bn"],
        ["softmax(SoftmaxOutput)", "5", "0", "fc"],
        ["Total", "params:", "169"],
    ]


def test_the_drawing_labels_its_edges_and_hides_weights():
    pytest.importorskip("graphviz")
    source = mx.viz.plot_network(convnet(), shape={"data": (1, 2, 4, 4)}).source
    assert 'bn -> conv [label="4x2x2"' in source
    assert "3x3/1, 4" in source
    assert "conv_weight" not in source
