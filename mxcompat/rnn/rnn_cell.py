"""Every cell, under MXNet's module name."""

from .base import BaseRNNCell, RNNParams, _normalize_sequence  # noqa: F401 (subclasses import it)
from .combinators import (
    BidirectionalCell,
    DropoutCell,
    ModifierCell,
    ResidualCell,
    SequentialRNNCell,
    ZoneoutCell,
)
from .fused import FusedRNNCell
from .gated import (
    BaseConvRNNCell,
    ConvGRUCell,
    ConvLSTMCell,
    ConvRNNCell,
    GRUCell,
    LSTMCell,
    RNNCell,
)

__all__ = ["BaseRNNCell", "FusedRNNCell", "GRUCell", "LSTMCell", "RNNCell", "RNNParams"]
__all__ += ["BaseConvRNNCell", "ConvGRUCell", "ConvLSTMCell", "ConvRNNCell"]
__all__ += ["BidirectionalCell", "DropoutCell", "SequentialRNNCell"]
__all__ += ["ModifierCell", "ResidualCell", "ZoneoutCell"]
