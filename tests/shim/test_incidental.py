"""Names that MXNet's modules had imported for their own use."""

import importlib
import json

import mxnet as mx
import pytest

from mxcompat._shim.incidental import _NAMES

DESCRIBE = """
import importlib
def describe(names):
    return {
        f"{path}.{name}": getattr(importlib.import_module(f"mxnet.{path}"), name).__name__
        for path, listed in names.items() for name in listed.split()
    }
"""


def test_they_can_be_imported():
    from mxnet.gluon.block import NDArray, symbol

    assert (NDArray, symbol) == (mx.nd.NDArray, mx.sym)
    with pytest.raises(AttributeError, match="has no attribute 'Uniform'"):
        _ = importlib.import_module("mxnet.gluon.block").Uniform


def test_each_is_what_it_was_in_mxnet(real_mxnet):
    theirs = real_mxnet(f"{DESCRIBE}import json; print(json.dumps(describe({_NAMES})))")
    exec(DESCRIBE, scope := {})
    assert scope["describe"](_NAMES) == json.loads(theirs.replace('"mxnet.', '"mxcompat.'))
