"""The check of a converted model finds inputs on which it means something."""

import mxnet as mx
import pytest

from mxcompat.migrate.codegen.site import EMITTERS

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
    monkeypatch.setitem(EMITTERS, "tanh", [lambda site: f"torch.sigmoid({site.x})"])
    assert checkpoint.command("--force") == 1
    assert "'boxes' differs" in capsys.readouterr().err
