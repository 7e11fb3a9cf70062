"""The wheel, and the placeholder for MXNet."""

import zipfile
from pathlib import Path

import pytest

from support.processes import python

ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_stands_alone(tmp_path):
    pytest.importorskip("hatchling")
    built = python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*-py3-none-any.whl"))) as wheel:
        assert {"mxnet.py", "mxcompat/py.typed"} <= set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    source = "import mxnet as mx; print(mx.__file__, mx.nd.ones(2).sum().asscalar())"
    done = python("-c", source, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert done.stdout == f"{tmp_path / 'site/mxcompat/__init__.py'} 2.0\n", done.stderr


def test_the_placeholder_holds_only_metadata(tmp_path):
    pytest.importorskip("hatchling")
    python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT / "placeholder")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist()} == {
            "mxnet-1.9.1+mxcompat.dist-info"
        }
