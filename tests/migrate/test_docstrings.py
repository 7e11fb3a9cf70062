"""Everything public in `mxcompat.migrate` has an example that runs, and is on the API page."""

import doctest
import inspect
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat import migrate


@pytest.mark.parametrize("name", migrate.__all__)
def test_the_docstring(name, tmp_path, monkeypatch):
    if name == "RecordDataset":
        pytest.importorskip("cv2")
    monkeypatch.chdir(tmp_path)
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=3, name="fc")
    weights = {"fc_weight": mx.nd.arange(12).reshape(3, 4), "fc_bias": mx.nd.ones(3)}
    mx.model.save_checkpoint("net", 0, net, weights, {})
    text = inspect.getdoc(item := getattr(migrate, name))
    scope = {"mx": mx, "np": np, "torch": torch, "Path": Path, **vars(migrate)}
    example = doctest.DocTestParser().get_doctest(text, scope, name, None, 0)
    assert example.examples
    assert not doctest.DocTestRunner().run(example).failed
    assert not [x for x in inspect.signature(item).parameters if f"{x}:" not in text]
    page = Path(__file__).resolve().parents[2] / "docs/migrate-api.md"
    assert f"`{name}" in page.read_text(encoding="utf-8")
