"""Gluon: networks as trees of blocks, run eagerly or as one traced graph.

`nn` and `rnn` hold the layers, `loss` the losses, `data` the datasets and their loader, and
`model_zoo` whole networks. A Trainer updates the parameters.

Example:
    >>> net = mx.gluon.nn.Dense(1, use_bias=False)
    >>> net.initialize(mx.init.Zero())
    >>> trainer = mx.gluon.Trainer(net.collect_params(), "sgd", {"learning_rate": 1})
    >>> with mx.autograd.record():
    ...     loss = mx.gluon.loss.L2Loss()(net(mx.nd.ones((1, 1))), mx.nd.array([3]))
    >>> loss.backward()
    >>> trainer.step(batch_size=1)
    >>> net(mx.nd.ones((1, 1)))
    [[3.]]
    <NDArray 1x1 @cpu(0)>
"""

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
