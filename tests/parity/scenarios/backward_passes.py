"""Corner cases of the backward pass, on the tape and in executors."""

import mxnet as mx

from parity.sparse_samples import sample

nd, sym = mx.nd, mx.sym


def head_gradient_of_another_shape():
    weight = sample("default", 2)
    weight.attach_grad()
    with mx.autograd.record():
        result = weight * 2
    result.backward(nd.arange(12).reshape((12, 1)))
    return weight.grad


def history_outlives_a_second_derivative():
    data, weight = sample("default", 2), sample("default", 1)
    for array in (data, weight):
        array.attach_grad()
    with mx.autograd.record():
        result = nd.FullyConnected(data, weight, num_hidden=4, no_bias=True)
        (first,) = mx.autograd.grad(result, [data], create_graph=True, retain_graph=True)
        (second,) = mx.autograd.grad(first, [weight])
        return second, mx.autograd.grad(result, [weight])[0]


def backward_belongs_to_the_last_random_draw():
    grad, graph = nd.zeros(64), sym.Dropout(sym.var("data"), mode="always")
    executor = graph.bind(mx.cpu(), [nd.ones(64)], [grad])
    (output,) = executor.forward(is_train=False)
    executor.backward([nd.ones(64), nd.ones(1)], is_train=False)
    return (output == grad).min()
