"""`mx.contrib.ndarray` and `mx.contrib.symbol`."""

import mxnet as mx


def test_contrib_offers_the_contributed_operators():
    assert mx.contrib.nd.box_iou is mx.nd.contrib.box_iou
    assert mx.contrib.symbol.foreach is mx.sym.contrib.foreach
