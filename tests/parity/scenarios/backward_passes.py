"""Corner cases of the backward pass, on the tape and in executors."""

import mxnet as mx

from parity.recordings import refusal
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


def sparse_embedding_refuses_an_unknown_id_in_backward():
    def train(ids):
        table = mx.gluon.nn.Embedding(4, 2, sparse_grad=True)
        table.initialize(mx.init.One())
        with mx.autograd.record():
            rows = table(nd.array(ids))
        seen = rows.asnumpy()
        return seen, refusal(lambda: (rows.backward(), table.weight.grad().asnumpy()))

    return [train(ids) for ids in ([0, 3], [0, 4], [-1, 2], [3.5, 0])]


def a_store_overwrites_a_variable_while_recording():
    store, weight = mx.kv.create("local"), nd.zeros(3)
    store.init(0, nd.arange(3))
    weight.attach_grad()
    with mx.autograd.record():
        store.pull(0, out=weight)
        loss = weight * weight
    loss.backward()
    return weight.grad


def prelu_takes_a_slope_with_no_axes():
    with mx.np_shape(True):
        return mx.npx.leaky_relu(mx.np.array([1.0, -3.0]), mx.np.array(0.25), act_type="prelu")
