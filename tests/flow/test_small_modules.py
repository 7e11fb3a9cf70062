"""mx.libinfo, mx.log, mx.runtime, mx.engine and mx.contrib."""

import mxnet as mx
import pytest


def test_the_library_is_found_through_the_environment(tmp_path, monkeypatch):
    library = tmp_path / "libmxnet.so"
    monkeypatch.setenv("MXNET_LIBRARY_PATH", str(library))
    with pytest.raises(mx.MXNetError, match="MXNET_LIBRARY_PATH"):
        mx.libinfo.find_lib_path()
    library.touch()
    assert mx.libinfo.find_lib_path() == [str(library)]


def test_a_logger_is_set_up_once(tmp_path):
    for _ in range(2):
        logger = mx.log.get_logger(str(tmp_path), str(tmp_path / "log"), level=mx.log.INFO)
    logger.info("once")
    logger.handlers[0].close()
    assert (tmp_path / "log").read_text() == "once\n"


def test_features():
    assert not mx.runtime.Features().is_enabled("tvm_op")
    with pytest.raises(RuntimeError, match="teleport"):
        mx.runtime.Features().is_enabled("teleport")


def test_the_bulk_size_is_restored():
    before = mx.engine.set_bulk_size(3)
    with mx.engine.bulk(8):
        assert mx.engine.set_bulk_size(9) == 8
    assert mx.engine.set_bulk_size(before) == 3


def test_contrib_offers_the_contributed_operators():
    assert mx.contrib.nd.box_iou is mx.nd.contrib.box_iou
    assert mx.contrib.symbol.foreach is mx.sym.contrib.foreach
