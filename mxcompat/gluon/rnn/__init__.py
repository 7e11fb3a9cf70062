"""Recurrent layers, and cells that take one step at a time.

RNN, LSTM and GRU run a whole sequence in one fused call. Cells are slower, but can be stacked,
wrapped, and stepped by hand or by `unroll`.

Example:
    >>> cell = mx.gluon.rnn.LSTMCell(16)
    >>> cell.initialize()
    >>> output, states = cell(mx.nd.ones((8, 5)), cell.begin_state(batch_size=8))
    >>> output.shape, len(states)
    ((8, 16), 2)
"""

from .rnn_cell import *  # noqa: F403
from .rnn_layer import *  # noqa: F403
