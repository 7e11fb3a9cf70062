"""`mxcompat doctor`."""

import numpy as np
import torch

from mxcompat._core import fast_paths
from mxcompat.cli import main


def test_doctor_explains_a_hidden_name(other_mxnet, monkeypatch, capsys):
    assert main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert all(x in report for x in (torch.__version__, np.__version__, "mx.gpu()", "extra image"))
    monkeypatch.syspath_prepend(other_mxnet)
    assert main(["doctor"]) == 1
    assert "finds another MXNet" in capsys.readouterr().out


def test_doctor_names_a_fast_path_that_pytorch_has_lost(monkeypatch, capsys):
    monkeypatch.setattr(fast_paths.FUSED_ADAM, "is_supported", lambda: False)
    main(["doctor"])
    rows = {line[:19].strip(): line[19:] for line in capsys.readouterr().out.splitlines()}
    assert "channels_last" in rows["fast paths"] and "fused_adam" not in rows["fast paths"]
    assert "fused_adam" in rows["fast paths off"]
    with fast_paths.disabled():
        main(["doctor"])
    assert "all off" in capsys.readouterr().out
