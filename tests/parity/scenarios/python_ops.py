"""NumpyOp and NDArrayOp, the forerunners of CustomOp."""

import mxnet as mx
import numpy as np

from parity.recordings import refusal

X = np.array([[1, -2, 3], [0.5, 4, -1]], "float32")


class _Squaring:
    """MXNet reads the lists of longer operators from freed memory, so others test those."""

    def forward(self, in_data, out_data):
        self.seen = [type(in_data[0]).__name__]
        out_data[0][:] = in_data[0] ** 2

    def backward(self, out_grad, in_data, out_data, in_grad):
        self.seen.append(len(out_grad))
        in_grad[0][:] = in_data[0] * (out_grad[0] * 2 if self.need_top_grad() else out_data[0])


def _trained(base, need_top_grad):
    op = type("Squaring", (_Squaring, base), {})(need_top_grad)
    net = op(mx.sym.var("x") + 1)
    executor = net.bind(mx.cpu(), [mx.nd.array(X)], [mx.nd.zeros(X.shape)])
    executor.forward(is_train=True)
    executor.backward(mx.nd.array(X[::-1]))
    results = [x.asnumpy() for x in (*executor.outputs, *executor.grad_arrays)]
    return net.list_outputs(), results, op.seen


def numpy_op():
    return _trained(mx.operator.NumpyOp, True), _trained(mx.operator.NumpyOp, False)


def ndarray_op():
    return _trained(mx.operator.NDArrayOp, True)


def defaults():
    net = mx.operator.NumpyOp().get_symbol(mx.sym.var("x"), name="same")
    executor = net.bind(mx.cpu(), [mx.nd.array(X)], [mx.nd.zeros(X.shape)])
    executor.forward(is_train=True)
    executor.backward(mx.nd.array(X))
    return [
        net.list_outputs(),
        executor.outputs + executor.grad_arrays,
        refusal(mx.operator.PythonOp(), mx.sym.var("x")),
        [mx.operator.NDArrayOp(x).declare_backward_dependency([0], [1], [2]) for x in (0, 1)],
    ]
