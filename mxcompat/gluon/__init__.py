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
    from . import contrib, loss, model_zoo, nn, rnn, utils  # noqa: F401

_SUBMODULES, __getattr__, __dir__ = lazy_submodules(__name__)

__all__ = [
    "Block", "Constant", "DeferredInitializationError", "HybridBlock", "Parameter",
    "ParameterDict", "SymbolBlock", "Trainer", "tensor_types",
]  # fmt: skip
__all__ += _SUBMODULES
