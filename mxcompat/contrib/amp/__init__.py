"""`mx.contrib.amp`: automatic mixed precision."""

from . import amp, lists, loss_scaler
from .amp import *  # noqa: F403

__all__ = ["lists", "loss_scaler", *amp.__all__]
