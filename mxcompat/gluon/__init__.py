"""Gluon: networks as trees of blocks, run eagerly or as one traced graph."""

from typing import TYPE_CHECKING

from ._support import lazy_submodules
from .block import Block, HybridBlock, SymbolBlock
from .parameter import (
    Constant,
    DeferredInitializationError,
    Parameter,
    ParameterDict,
    tensor_types,
)
from .trainer import Trainer

if TYPE_CHECKING:
    from . import contrib as contrib
    from . import data as data
    from . import loss as loss
    from . import model_zoo as model_zoo
    from . import nn as nn
    from . import rnn as rnn
    from . import utils as utils

_SUBMODULES, _load, __dir__ = lazy_submodules(__name__)
if not TYPE_CHECKING:  # It would hide misspelt names from type checkers.
    __getattr__ = _load

__all__ = [
    "Block", "Constant", "DeferredInitializationError", "HybridBlock", "Parameter",
    "ParameterDict", "SymbolBlock", "Trainer", "tensor_types",
]  # fmt: skip
__all__ += _SUBMODULES
