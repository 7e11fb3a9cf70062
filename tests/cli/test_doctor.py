"""`mxcompat doctor`."""

import numpy as np
import torch

from mxcompat.cli import main


def test_doctor_explains_a_hidden_name(other_mxnet, monkeypatch, capsys):
    assert main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert all(x in report for x in (torch.__version__, np.__version__, "mx.gpu()", "extra image"))
    monkeypatch.syspath_prepend(other_mxnet)
    assert main(["doctor"]) == 1
    assert "finds another MXNet" in capsys.readouterr().out
