"""The memory estimate of `debug_str`."""

import mxnet as mx


def megabytes(symbol, grad_req):
    listing = symbol.simple_bind(mx.cpu(), grad_req, data=(2**18,)).debug_str()
    return int(listing.split("\n")[-3].split()[1])


def test_training_keeps_the_values_that_inference_drops():
    chain = mx.sym.var("data")
    for _ in range(6):
        chain = mx.sym.sin(chain)
    assert megabytes(chain, "null") == 2
    assert megabytes(chain, "write") == 6
    assert megabytes(mx.sym.BlockGrad(chain), "write") == 2
