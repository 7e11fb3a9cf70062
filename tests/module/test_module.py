"""Module, where MXNet is wrong or silent."""

import mxnet as mx
import numpy as np
import pytest

from support.modules import linear

nd = mx.nd


def test_refused_parameters_change_nothing():
    module, _ = linear()
    module.init_params(mx.init.One())
    with pytest.raises(mx.MXNetError, match="fc_weight"):
        module.set_params({"fc_bias": nd.ones(2), "fc_weight": nd.ones((2, 9))}, {})
    assert module.get_params()[0]["fc_bias"].asnumpy().tolist() == [0, 0]


def test_rebinding_keeps_what_was_learned():
    module, data = linear()
    module.init_params(mx.init.Zero())
    module.init_optimizer()
    module.forward_backward(data.next())
    module.update()
    learned = module._exec_group.param_arrays[0][0].asnumpy()
    module.bind([("data", (1, 3))], [("softmax_label", (1,))], False, force_rebind=True)
    assert learned.any()
    np.testing.assert_array_equal(module._exec_group.param_arrays[0][0].asnumpy(), learned)


def test_parameters_are_not_left_as_zeros_for_want_of_an_initializer():
    module = mx.mod.Module(mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2), label_names=())
    module.bind([("data", (2, 2))])
    with pytest.raises(mx.MXNetError, match="neither a value nor an initializer"):
        module.init_params(None, allow_missing=True)
