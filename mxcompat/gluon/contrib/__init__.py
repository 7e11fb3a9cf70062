"""Further layers, cells and datasets, and a ready-made training loop."""

from typing import TYPE_CHECKING

from .._support import lazy_submodules

if TYPE_CHECKING:
    from . import cnn as cnn
    from . import data as data
    from . import estimator as estimator
    from . import nn as nn
    from . import rnn as rnn
else:
    __all__, __getattr__, __dir__ = lazy_submodules(__name__)
