"""Fixtures for Gluon's tests."""

import os

import pytest

from mxcompat.gluon import _downloads


@pytest.fixture
def offline(monkeypatch):
    def refuse(*args):
        raise OSError("no network")

    monkeypatch.setattr(_downloads, "_fetch", refuse)
    monkeypatch.setenv("MXNET_HOME", os.getcwd())
