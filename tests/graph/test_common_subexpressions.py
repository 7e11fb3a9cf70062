"""Which repeated nodes a graph shares, and which it must not."""

import mxnet as mx

nd, sym = mx.nd, mx.sym


def test_each_of_two_like_loss_heads_gives_its_gradient():
    data = sym.var("data")
    both = sym.MakeLoss(data * 3) + sym.MakeLoss(data * 3)
    executor = both.bind(mx.cpu(), [nd.ones(2)], [nd.zeros(2)])
    executor.forward(is_train=True)
    executor.backward()
    assert executor.grad_arrays[0].asnumpy().tolist() == [6, 6]


def test_like_nodes_keep_their_own_inferred_shapes():
    short, long = (sym.var(name) + sym.zeros(shape=(0,)) for name in ("short", "long"))
    (joined,) = sym.concat(short, long, dim=0).eval(short=nd.ones(1), long=nd.ones(3))
    assert joined.shape == (4,)


def test_the_switch_keeps_every_node(monkeypatch):
    data = sym.var("data")
    symbol = sym.exp(data) + sym.exp(data)

    def nodes():
        return len(symbol.simple_bind(mx.cpu(), data=(1,)).get_optimized_symbol().get_internals())

    assert nodes() == 3
    monkeypatch.setenv("MXNET_ELIMINATE_COMMON_EXPR", "0")
    assert nodes() == 4
