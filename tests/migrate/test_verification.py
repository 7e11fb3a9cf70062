"""The check of a converted model finds inputs on which it means something."""

import mxnet as mx
import pytest
import torch

from mxcompat.migrate.codegen.node_view import EMITTERS

sym = mx.sym
X = sym.var("x")


@pytest.mark.parametrize(
    "symbol", [sym.log(X - 1), sym.sqrt(-sym.abs(X * (1 - X)))], ids=["scale", "mask"]
)
def test_other_inputs_are_tried_where_fractions_give_nan(saved, symbol):
    assert saved(symbol, x=(2, 3)).command() == 0


def test_a_graph_that_gives_only_nan_is_unchecked(saved, capsys):
    assert saved(sym.log(-1 - X), x=(2, 3)).command() == 1
    assert "only NaN" in capsys.readouterr().err


def test_a_detector_that_finds_nothing_is_checked_layer_by_layer(saved, monkeypatch, capsys):
    boxes = sym.contrib.box_nms(sym.tanh(X, name="boxes"), valid_thresh=2)
    checkpoint = saved(boxes, x=(1, 4, 6))
    assert checkpoint.command() == 0
    monkeypatch.setitem(EMITTERS, "tanh", [lambda view: f"torch.sigmoid({view.x})"])
    assert checkpoint.command("--force") == 1
    assert "'boxes' differs" in capsys.readouterr().err


def test_a_graph_that_gives_some_infinity_is_unchecked(saved, capsys):
    assert saved(sym.concat(X, 1 / (X * 0)), x=(2, 3)).command() == 1
    assert "6 NaN or infinite" in capsys.readouterr().err


def test_smaller_inputs_are_tried_where_float16_overflows(saved):
    assert saved(sym.sum(X * 4000, axis=1), "float16", x=(2, 300)).command() == 0


def test_a_wrong_gradient_fails_the_check(saved, monkeypatch, capsys):
    net = sym.tanh(sym.FullyConnected(X, num_hidden=2, name="first"))
    checkpoint = saved(sym.FullyConnected(net, num_hidden=2, name="last"), x=(2, 3))
    straight_through = "{0} + (torch.tanh({0}) - {0}).detach()"
    monkeypatch.setitem(EMITTERS, "tanh", [lambda view: straight_through.format(view.x)])
    assert checkpoint.command() == 1
    assert "the gradient of 'x' is off" in capsys.readouterr().err


def test_the_check_runs_under_inference_mode(convnet, capsys):
    with torch.inference_mode():
        assert convnet.command() == 0
    assert "gradients differ by" in capsys.readouterr().out
