"""`mx.optimizer`: rules that turn gradients into new weights."""

from . import contrib, optimizer
from .optimizer import *  # noqa: F403

__all__ = ["contrib"]
__all__ += optimizer.__all__
