"""In NumPy array mode, all of Gluon's layers compute what they do on classic arrays."""

import mxnet as mx
import numpy as np
import pytest
from mxnet import gluon
from mxnet.gluon import contrib, loss, nn, rnn

IMAGE, ROWS, STEPS = (2, 4, 4, 4), (2, 3), (2, 3, 4)


def _branches():
    net = contrib.nn.HybridConcurrent(axis=1)
    net.add(contrib.nn.Identity(), nn.Dense(2))
    return net


class _Unrolled(nn.HybridBlock):
    def __init__(self, cell):
        super().__init__()
        self.cell = cell

    def hybrid_forward(self, F, x):
        return self.cell.unroll(3, x, merge_outputs=True)[0]


BLOCKS = {
    "transposed": (lambda: nn.Conv2DTranspose(2, 2, activation="relu"), IMAGE),
    "instance_norm": (nn.InstanceNorm, IMAGE),
    "group_norm": (lambda: nn.GroupNorm(2), IMAGE),
    "layer_norm": (nn.LayerNorm, ROWS),
    "padding": (lambda: nn.ReflectionPad2D(1), IMAGE),
    "pooling": (nn.GlobalAvgPool2D, IMAGE),
    "shuffle": (lambda: contrib.nn.PixelShuffle2D(2), IMAGE),
    "deformable": (lambda: contrib.cnn.DeformableConvolution(2), IMAGE),
    "embedding": (lambda: nn.Embedding(2, 2), ROWS),
    "swish": (nn.Swish, ROWS),
    "named_lambda": (lambda: nn.HybridLambda("tanh"), ROWS),
    "branches": (_branches, ROWS),
    "residual": (lambda: gluon.model_zoo.vision.BasicBlockV1(4, 1), IMAGE),
    "rnn_layer": (lambda: rnn.LSTM(2), STEPS),
    "cell": (lambda: _Unrolled(rnn.ResidualCell(rnn.GRUCell(4))), STEPS),
    "two_cells": (lambda: _Unrolled(rnn.BidirectionalCell(rnn.LSTMCell(2), rnn.RNNCell(2))), STEPS),
    "huber": (loss.HuberLoss, ROWS, ROWS),
    "divergence": (loss.KLDivLoss, ROWS, ROWS),
    "triplet": (loss.TripletLoss, ROWS, ROWS, ROWS),
}


def _run(make, arrays, hybridize):
    mx.random.seed(0)
    block = make()
    block.initialize()
    block.hybridize(hybridize)
    arrays[0].attach_grad()
    with mx.autograd.record():
        output = block(*arrays)
    output.backward()
    return output, arrays[0].grad


@pytest.mark.parametrize("hybridize", [False, True])
@pytest.mark.parametrize("name", BLOCKS)
def test_block_agrees_with_classic_mode(name, hybridize):
    make, *shapes = BLOCKS[name]
    values = [np.random.default_rng(i).random(shape, "float32") for i, shape in enumerate(shapes)]
    wanted = _run(make, [mx.nd.array(x) for x in values], hybridize)
    found = mx.use_np(_run)(make, [mx.np.array(x) for x in values], hybridize)
    for got, want in zip(found, wanted, strict=True):
        assert type(got) is mx.np.ndarray
        np.testing.assert_array_equal(got.asnumpy(), want.asnumpy())


@mx.use_np
def test_a_failing_layer_leaves_the_mode_on():
    layer = nn.Dense(2, in_units=3)
    layer.initialize()
    with pytest.raises(mx.MXNetError, match="FullyConnected"):
        layer(mx.np.ones((1, 4)))
    assert mx.is_np_array()
    assert type(layer(mx.np.ones((1, 3)))) is mx.np.ndarray


@mx.use_np
def test_a_parameter_may_have_no_axes():
    scale = gluon.Parameter("scale_weight", shape=(), init=mx.init.One())
    scale.initialize()
    trainer = gluon.Trainer([scale], "sgd", {"learning_rate": 0.5})
    with mx.autograd.record():
        total = scale.data() * 3
    total.backward()
    trainer.step(mx.np.array(2, dtype="int64"))
    assert (scale.data().shape, float(scale.data())) == ((), 0.25)


@mx.use_np
def test_a_saved_trace_still_gives_numpy_arrays(tmp_path):
    saved, loaded, x = nn.Dense(2), nn.Dense(2), mx.np.ones((1, 3))
    saved.initialize()
    saved.hybridize()
    wanted = saved(x)
    saved.save(tmp_path / "net")
    loaded.load(tmp_path / "net")
    assert loaded(x).tolist() == wanted.tolist()
