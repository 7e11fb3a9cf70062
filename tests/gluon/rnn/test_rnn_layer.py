"""Recurrent layers, where MXNet is silent or wrong."""

import pytest
from mxnet.gluon import rnn

from parity.networks import gradients, noise, seeded
from parity.recordings import assert_same
from support.arrays import same


def test_a_hybridized_recurrent_layer_returns_states_when_given_them():
    layer, x = seeded(rnn.GRU(2)), noise(3, 1, 4)
    layer.hybridize()
    alone = layer(x)
    outputs, (state,) = layer(x, layer.begin_state(1))
    same(outputs, alone)
    same(state[0], alone[-1])


def test_a_recurrent_layer_may_have_more_than_ten_levels():
    assert "_unfused.10.h2h_bias" in rnn.RNN(1, 11)._collect_params_with_prefix()


@pytest.mark.parametrize("kind", [rnn.RNN, rnn.GRU, rnn.LSTM])
def test_a_recurrent_layer_has_the_gradients_of_its_cells(kind):
    layer, x = seeded(kind(3, 2, layout="NTC", bidirectional=True, input_size=4)), noise(2, 3, 4)
    fused, cells = gradients(layer, lambda: layer(x)), layer._unfuse()
    assert_same(fused, gradients(layer, lambda: cells.unroll(3, x, merge_outputs=True)[0]))
