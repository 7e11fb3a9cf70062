"""Fixtures for the tests of the commands."""

import pytest


@pytest.fixture
def other_mxnet(tmp_path):
    """A folder for PYTHONPATH that holds another package called mxnet, and a sitecustomize."""
    (tmp_path / "site/mxnet").mkdir(parents=True)
    (tmp_path / "site/mxnet/__init__.py").write_text("raise ImportError('the other MXNet')")
    (tmp_path / "site/sitecustomize.py").write_text("import sys; sys.customized = True")
    return str(tmp_path / "site")
