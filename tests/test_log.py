"""`mx.log`."""

import mxnet as mx


def test_a_logger_is_set_up_once(tmp_path):
    for _ in range(2):
        logger = mx.log.get_logger(str(tmp_path), str(tmp_path / "log"), level=mx.log.INFO)
    logger.info("once")
    logger.handlers[0].close()
    assert (tmp_path / "log").read_text() == "once\n"
