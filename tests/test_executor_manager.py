"""The executor manager against Module."""

import mxnet as mx
import numpy as np

from support.modules import linear


def test_the_executor_manager_sums_to_module_s_gradient():
    module, data = linear()
    module.init_params(mx.init.Normal(1))
    module.forward_backward(batch := data.next())
    names = module.symbol.list_arguments(), ["fc_weight", "fc_bias"], []
    kind = mx.executor_manager.DataParallelExecutorManager
    manager = kind(module.symbol, [mx.cpu(0), mx.cpu(1)], data, *names)
    manager.set_params(*module.get_params())
    manager.load_data_batch(batch)
    manager.forward(is_train=True)
    manager.backward()
    summed = sum(grad.asnumpy() for grad in manager.grad_arrays[0])
    np.testing.assert_allclose(summed, module._exec_group.grad_arrays[0][0].asnumpy(), 1e-5)
