"""`mx.libinfo`."""

import mxnet as mx
import pytest


def test_the_library_is_found_through_the_environment(tmp_path, monkeypatch):
    library = tmp_path / "libmxnet.so"
    monkeypatch.setenv("MXNET_LIBRARY_PATH", str(library))
    with pytest.raises(mx.MXNetError, match="MXNET_LIBRARY_PATH"):
        mx.libinfo.find_lib_path()
    library.touch()
    assert mx.libinfo.find_lib_path() == [str(library)]
