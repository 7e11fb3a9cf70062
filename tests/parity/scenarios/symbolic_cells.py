"""The cells of mx.rnn: the names in their graphs, and the numbers that come out."""

import zlib

import mxnet as mx
import numpy as np

from parity.recordings import refusal

nd, rnn = mx.nd, mx.rnn


def _values(name, shape):
    return nd.array(np.random.RandomState(zlib.crc32(name.encode())).uniform(-1, 1, shape))


def _bound(cell, shape, **options):
    outputs, _ = cell.unroll(2, mx.sym.var("data"), **options)
    graph = mx.sym.Group(outputs) if isinstance(outputs, list) else outputs
    executor = graph.simple_bind(mx.cpu(), "null", data=shape)
    for name, array in executor.arg_dict.items():
        array[:] = _values(name, array.shape)
    return graph, executor


def _observed(cell, shape=(1, 2, 2), **options):
    with mx.name.NameManager():
        graph, executor = _bound(cell, shape, **options)
    names = graph.get_internals().list_outputs()
    return " ".join(names), graph.list_arguments(), cell.state_shape, executor.forward()


def dense_cells():
    return [_observed(cell) for cell in (rnn.RNNCell(2, "relu"), rnn.LSTMCell(2), rnn.GRUCell(2))]


def convolutional_cells():
    kinds = rnn.ConvRNNCell, rnn.ConvLSTMCell, rnn.ConvGRUCell
    return [_observed(kind((1, 2, 3, 3), 1, i2h_stride=(2, 2)), (1, 2, 2, 3, 3)) for kind in kinds]


def stacked_cells():
    observed = []
    for merge in (None, True, False):
        stack = rnn.SequentialRNNCell()
        stack.add(rnn.BidirectionalCell(rnn.RNNCell(1, prefix="l_"), rnn.RNNCell(1, prefix="r_")))
        stack.add(rnn.DropoutCell(0.5))
        stack.add(rnn.ResidualCell(rnn.RNNCell(2, prefix="res_")))
        stack.add(rnn.ZoneoutCell(rnn.RNNCell(2, prefix="zone_"), 0.5, 0.5))
        observed.append(_observed(stack, (2, 1, 3), layout="TNC", merge_outputs=merge))
    return observed


def fused_and_unfused():
    observed = []
    for mode in ("rnn_relu", "lstm", "gru"):
        fused = rnn.FusedRNNCell(2, 2, mode, bidirectional=True)
        _, executor = _bound(fused, (1, 2, 3), merge_outputs=True)
        pieces = fused.unpack_weights(executor.arg_dict)
        _, plain = _bound(stack := fused.unfuse(), (1, 2, 3), merge_outputs=True)
        plain.copy_params_from(stack.pack_weights(pieces))
        repacked = fused.pack_weights(pieces)[f"{mode}_parameters"]
        same = bool((repacked == executor.arg_dict[f"{mode}_parameters"]).min())
        observed.append((" ".join(pieces), executor.forward(), plain.forward(), same))
    return observed


def fused_initialization():
    cell = rnn.FusedRNNCell(1, 2, forget_bias=3, get_next_state=True)
    outputs, states = cell.unroll(2, mx.sym.var("data"), layout="TNC")
    module = mx.mod.Module(mx.sym.Group([outputs, *states]), label_names=None)
    module.bind([mx.io.DataDesc("data", (2, 3, 1), layout="TNC")])
    module.init_params(mx.init.Constant(7))
    return module.get_params()[0], module.output_shapes


def encoded_sentences():
    built = rnn.encode_sentences(["abc", "cad"], invalid_label=1)
    given = rnn.encode_sentences(["abx"], {"a": 1, "b": 2}, unknown_token="?")
    return built, given, refusal(rnn.encode_sentences, ["x"], {"a": 1})
