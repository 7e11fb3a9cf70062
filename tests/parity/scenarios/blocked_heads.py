"""What makes its own gradient does so even where no gradient reaches it."""

import mxnet as mx

nd, sym = mx.nd, mx.sym


class _Sevens(mx.operator.CustomOp):
    def forward(self, is_train, req, in_data, out_data, aux):
        self.assign(out_data[0], req[0], in_data[0])

    def backward(self, req, out_grad, in_data, out_data, in_grad, aux):
        self.assign(in_grad[0], req[0], nd.ones_like(in_data[0]) * 7)


@mx.operator.register("sevens")
class _SevensProp(mx.operator.CustomOpProp):
    def create_operator(self, ctx, shapes, dtypes):
        return _Sevens()


class _PlusSeven(mx.autograd.Function):
    def forward(self, x):
        return x * 1

    def backward(self, grad):
        return grad + 7


_HEADS = [
    lambda F, x: F.LinearRegressionOutput(x, F.ones_like(x)),
    lambda F, x: F.SoftmaxOutput(x, F.zeros_like(F.sum(x, axis=1))),
    lambda F, x: F.make_loss(x * x),
    lambda F, x: F.MakeLoss(x * x, grad_scale=3),
    lambda F, x: F.Custom(x, op_type="sevens"),
]


def _gradient(function):
    x = nd.array([[1, 2], [0.5, -1]])
    x.attach_grad()
    with mx.autograd.record():
        y = function(x)
    y.backward()
    return x.grad


def _blocks(head, whole):
    inner = mx.gluon.nn.HybridLambda(head)
    outer = mx.gluon.nn.HybridLambda(lambda F, x: F.BlockGrad(inner(x * 2)) + x)
    (outer if whole else inner).hybridize()
    return outer


def on_arrays():
    return [_gradient(lambda x, head=head: nd.BlockGrad(head(nd, x * 2)) + x) for head in _HEADS]


def behind_an_operator_with_no_gradient():
    return [_gradient(lambda x, head=head: head(nd, x).argmax(axis=0)) for head in _HEADS]


def in_a_hybridized_block():
    return [_gradient(_blocks(head, whole=True)) for head in _HEADS]


def in_a_hybridized_block_that_is_blocked_outside():
    return [_gradient(_blocks(head, whole=False)) for head in _HEADS]


def in_an_executor():
    def gradient(head):
        x, grad = sym.var("x"), nd.zeros((2, 2))
        executor = (sym.BlockGrad(head(sym, x)) + x).bind(mx.cpu(), [nd.ones((2, 2))], [grad])
        executor.forward(is_train=True)
        executor.backward(nd.ones((2, 2)))
        return grad

    return list(map(gradient, _HEADS))


def a_function():
    return _gradient(lambda x: nd.BlockGrad(_PlusSeven()(x)) + x)
