"""The help of `mxcompat.cpp`: its examples run, and it describes every parameter."""

import doctest
import inspect
import re

import pytest

from mxcompat import cpp


@pytest.mark.parametrize("name", cpp.__all__)
def test_the_example_runs(name, monkeypatch):
    monkeypatch.delenv("MXNET_GPU_WORKER_NSTREAMS", raising=False)
    text = inspect.getdoc(getattr(cpp, name))
    example = doctest.DocTestParser().get_doctest(text, dict(vars(cpp)), name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


@pytest.mark.parametrize("name", cpp.__all__)
def test_every_parameter_is_described(name):
    owner = getattr(cpp, name)
    members = [getattr(owner, key) for key in vars(owner) if not key.startswith("_")]
    for function in filter(inspect.isroutine, [owner, *members]):
        described = re.findall(r"^    \**(\w+): ", inspect.getdoc(function), re.MULTILINE)
        assert inspect.signature(function).parameters.keys() - {"self"} <= set(described), function
