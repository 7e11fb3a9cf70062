"""Repairs for third-party libraries, tried on stand-ins for them."""

import pickle
import sys

import mxnet as mx


def test_gluonts_saves_a_context_under_mxnets_name(tmp_path, monkeypatch):
    (tmp_path / "gluonts/mx").mkdir(parents=True)
    (tmp_path / "gluonts/__init__.py").touch()
    (tmp_path / "gluonts/mx/serde.py").write_text(
        "def fqname_for(cls): return cls.__module__ + '.' + cls.__name__\n"
        "def encode(value): return fqname_for(type(value))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    try:
        from gluonts.mx.serde import encode
    finally:
        for name in ("gluonts", "gluonts.mx", "gluonts.mx.serde"):
            sys.modules.pop(name, None)
    assert (encode(mx.cpu()), encode(1)) == ("mxnet.context.Context", "builtins.int")
    assert b"mxcompat.context" in pickle.dumps(mx.cpu())
