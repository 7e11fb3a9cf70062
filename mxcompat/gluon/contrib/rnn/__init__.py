"""Further recurrent cells."""

from .conv_rnn_cell import *  # noqa: F403
from .rnn_cell import *  # noqa: F403
