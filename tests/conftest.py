"""Fixtures for what the tests may use but do not need: a GPU, the real MXNet, shared files."""

import os
import subprocess
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).resolve().parent.parent


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not torch.cuda.is_available():
        pytest.skip("needs a CUDA device")


@pytest.fixture(scope="session")
def installed_reference():
    """The path of a Python that has the real MXNet, or None."""
    path = os.environ.get("MXCOMPAT_REFERENCE_PYTHON") or ROOT / ".reference/bin/python"
    return os.path.abspath(path) if os.path.exists(path) else None


@pytest.fixture(scope="session")
def reference_python(installed_reference):
    return installed_reference or pytest.skip("needs the real MXNet: run `make reference`")


@pytest.fixture
def real_mxnet(reference_python, tmp_path):
    """Runs source text under the real MXNet, in `tmp_path`, and returns what it prints."""

    def run(source):
        env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        env["MXNET_SUBGRAPH_BACKEND"] = "NONE"
        command = [reference_python, "-c", source]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def shared():
    """The folder of public checkpoints and files that stands beside the checkout."""
    folder = Path(os.environ.get("MXCOMPAT_SHARED") or ROOT.parent / "shared")
    if not (folder / "checkpoints").is_dir():
        pytest.skip("needs the public checkpoints in ../shared")
    return folder


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
