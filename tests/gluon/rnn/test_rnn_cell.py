"""Recurrent cells, where MXNet is silent or wrong."""

import mxnet as mx
import pytest
from mxnet.gluon import contrib, rnn

from parity.networks import noise, seeded
from support.arrays import same


def test_both_directions_with_valid_lengths_need_no_merge_outputs():
    cell = seeded(rnn.BidirectionalCell(rnn.GRUCell(2), rnn.GRUCell(2)))
    x, lengths = noise(2, 3, 4), mx.nd.array([2, 3])
    outputs = (cell.unroll(3, x, None, "NTC", merge, lengths)[0] for merge in (None, True))
    same(*outputs)


def test_zoneout_keeps_old_values_of_a_stack():
    stack = rnn.HybridSequentialRNNCell()
    stack.add(rnn.RNNCell(200))
    cell, old = seeded(rnn.ZoneoutCell(stack, zoneout_states=0.5)), noise(1, 200) + 5
    with mx.autograd.train_mode():
        output, (state,) = cell(noise(1, 3), [old])
    assert 50 < (state == old).sum().asscalar() < 150
    assert ((state == old) + (state == output)).min().asscalar() == 1


@pytest.mark.parametrize("drop_states", [0, 0.1])
def test_variational_dropout_keeps_its_mask_through_a_sequence(drop_states):
    cell = contrib.rnn.VariationalDropoutCell(rnn.GRUCell(64), 0.1, drop_states, 0.5)
    with mx.autograd.train_mode():
        dropped = seeded(cell).unroll(3, noise(1, 3, 8), merge_outputs=True)[0][0] == 0
    assert 8 < dropped[0].sum().asscalar() < 56
    same(dropped.min(axis=0), dropped.max(axis=0))
