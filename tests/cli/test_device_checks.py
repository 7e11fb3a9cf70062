import mxnet as mx
import pytest

from mxcompat import cli
from mxcompat.cli import device_checks


@pytest.mark.parametrize("device", ["cpu(0)", pytest.param("gpu(0)", marks=pytest.mark.gpu)])
def test_every_check_passes(device, capsys):
    status, printed = cli.main(["doctor", "--verify"]), capsys.readouterr().out
    assert status == 0, printed
    assert device in printed
    assert "hybrid training" in printed


def test_a_device_that_differs_or_raises_is_reported(monkeypatch, capsys):
    def on_gpu(action):
        return lambda: [mx.nd.array([action() if mx.current_context() == mx.gpu() else 1])]

    checks = {"same": lambda: 1, "off": lambda: 1.001, "nan": lambda: float("nan")}
    checks["raises"] = lambda: 1 / 0
    monkeypatch.setenv("MXCOMPAT_GPU", "cpu")
    monkeypatch.setattr(
        device_checks, "_checks", lambda: [(k, on_gpu(x)) for k, x in checks.items()]
    )
    assert cli.main(["doctor", "--verify"]) == 1
    *_, same, off, nan, raises, error, total = capsys.readouterr().out.splitlines()
    assert same.split() == ["same", "0e+00", "0e+00"]
    assert off.split() == ["off", "0e+00", "1e-03", "FAILS"]
    assert nan.endswith("FAILS") and raises.endswith("FAILS")
    assert error.startswith("raises on gpu(0): ZeroDivisionError")
    assert total.startswith("5 of 8 checks pass")
