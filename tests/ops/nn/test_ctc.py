"""The CTC loss, where MXNet reads stray memory."""

import mxnet as mx
import pytest

from support.arrays import draw


def test_ctc_refuses_a_class_that_does_not_exist():
    with pytest.raises(mx.MXNetError, match=r"CTCLoss.*outside 0 to 2"):
        mx.nd.CTCLoss(draw(4, 1, 3), mx.nd.array([[1, 3]]))
