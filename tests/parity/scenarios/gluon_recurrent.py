"""Gluon's recurrent cells and layers."""

import mxnet as mx
from mxnet import gluon
from mxnet.gluon import contrib, rnn

from parity.networks import behaviour, gradients, noise, seeded, shapes, sketch
from parity.recordings import refusal


class _Unrolled(gluon.HybridBlock):
    def __init__(self, cell, **options):
        super().__init__()
        self.cell, self.options = cell, options

    def hybrid_forward(self, F, x, valid_length=None):
        return self.cell.unroll(3, x, valid_length=valid_length, **self.options)


def _stack(kind, *cells):
    stack = kind()
    for cell in cells:
        stack.add(cell)
    return stack


_CELLS = {
    "rnn": lambda: rnn.RNNCell(2, "softrelu"),
    "lstm": lambda: rnn.LSTMCell(2, activation="relu", recurrent_activation="softsign"),
    "gru": lambda: rnn.GRUCell(2, input_size=4),
    "lstmp": lambda: contrib.rnn.LSTMPCell(3, 2),
    "residual": lambda: rnn.ResidualCell(rnn.GRUCell(4)),
    "zoneout": lambda: rnn.ZoneoutCell(rnn.LSTMCell(2)),
    "variational": lambda: contrib.rnn.VariationalDropoutCell(rnn.GRUCell(2)),
    "both ways": lambda: rnn.BidirectionalCell(rnn.LSTMCell(2), rnn.GRUCell(3)),
    "stack": lambda: _stack(
        rnn.HybridSequentialRNNCell, rnn.LSTMCell(3), rnn.DropoutCell(0), rnn.RNNCell(2)
    ),
}


def unrolled_cells():
    return {name: behaviour(_Unrolled(make()), noise(2, 3, 4)) for name, make in _CELLS.items()}


def unrolled_to_valid_lengths():
    seen, inputs = {}, (noise(3, 2, 4), mx.nd.array([1, 3]))
    for name, make in _CELLS.items():
        for merge in (True, False):
            net = seeded(_Unrolled(make(), layout="TNC", merge_outputs=merge))
            seen[f"{name} {merge}"] = gradients(net, lambda net=net: net(*inputs))
    return seen


def symbolic_names():
    seen = {}
    for name, make in _CELLS.items():
        outputs, states = make().unroll(2, [mx.sym.var("a"), mx.sym.var("b")], merge_outputs=False)
        group = mx.sym.Group(list(outputs) + states)
        seen[name] = group.list_outputs(), sorted(group.list_inputs())
    return seen


def stepping():
    cell = seeded(_stack(rnn.SequentialRNNCell, rnn.LSTMCell(3), rnn.GRUCell(2)))
    cell.hybridize()
    states, seen = cell.begin_state(batch_size=2, func=mx.nd.ones), []
    for step in noise(3, 2, 4):
        output, states = cell(step, states)
        seen.append(sketch([output, states]))
    return seen, repr(cell), len(cell), cell[1].name, cell.state_info(5)


def convolutional_cells():
    seen = {}
    for kind in ("RNN", "LSTM", "GRU"):
        for axes in (1, 2, 3):
            make, shape = getattr(contrib.rnn, f"Conv{axes}D{kind}Cell"), (2, *[4] * axes)
            net = seeded(_Unrolled(make(shape, 2, 2, 3, i2h_pad=1, h2h_dilate=2)))
            result = gradients(net, lambda net=net, shape=shape: net(noise(1, 3, *shape)))
            seen[f"{kind}{axes}"] = repr(net.cell), shapes(net), net.cell.state_info(1), result
    channels_last = contrib.rnn.Conv2DLSTMCell((5, 4, 3), 2, 3, 1, conv_layout="NHWC")
    return seen, repr(channels_last), shapes(channels_last), channels_last.state_info(1)


def dynamic_unrolling():
    cell, x = seeded(rnn.LSTMCell(2, input_size=4)), noise(2, 3, 4)
    states = cell.begin_state(2, func=mx.nd.ones)
    return [
        sketch(contrib.rnn.rnn_cell.dynamic_unroll(cell, x, states, 0, 0, "NTC", lengths))
        for lengths in (None, mx.nd.array([1, 3]))
    ]


def fused_layers():
    layers = (
        rnn.RNN(2),
        rnn.RNN(2, 2, "tanh", layout="NTC"),
        rnn.GRU(2, bidirectional=True, input_size=4),
        rnn.LSTM(2, 2, bidirectional=True),
    )
    # The gradients of MXNet's plain kernel vary from run to run: it reads uninitialized memory.
    return {layer.name: behaviour(layer, noise(3, 2, 4), train=False) for layer in layers}


def fused_layer_with_states():
    return behaviour(
        rnn.LSTM(3, layout="NTC"), noise(2, 4, 2), list(noise(2, 1, 2, 3)), train=False
    )


def fused_layer_inside_a_graph():
    net = gluon.nn.HybridSequential()
    with net.name_scope():
        net.add(gluon.nn.Dense(3, flatten=False), rnn.GRU(2, 2), gluon.nn.Dense(1))
    net.hybridize()
    return sketch(seeded(net)(noise(3, 2, 4))), shapes(net), net._cached_graph[1].list_inputs()


def unfused_layer():
    layer = seeded(rnn.LSTM(2, 2, dropout=0.5, bidirectional=True, input_size=4))
    stack = layer._unfuse()
    outputs = stack.unroll(3, noise(3, 2, 4), layout="TNC", merge_outputs=True)[0]
    return repr(layer), repr(stack), shapes(stack), sketch(outputs)


def projected_layer_parameters():
    layer = rnn.LSTM(4, 2, projection_size=3, bidirectional=True)
    return shapes(layer), list(layer._collect_params_with_prefix("x")), layer.state_info(5)


def misuse():
    inner, pair = rnn.LSTMCell(2), _CELLS["both ways"]()
    rnn.ResidualCell(inner)
    return [
        refusal(inner.begin_state, 1),
        refusal(rnn.ZoneoutCell, inner),
        refusal(rnn.ZoneoutCell, pair),
        refusal(pair, noise(2, 4), []),
        refusal(seeded(rnn.GRUCell(2)).unroll, 5, noise(2, 3, 4)),
        refusal(rnn.LSTM, 2, layout="NCT"),
        refusal(seeded(rnn.GRU(2)), noise(3, 2, 4), noise(1, 3, 2)),
        refusal(contrib.rnn.Conv1DGRUCell, (2, 4), 2, 3, 2),
    ]
