"""Linear algebra. The axes before the last two are a batch of matrices."""

from .._array.numpy import linalg as _linalg
from .._array.numpy.linalg import *  # noqa: F403
from . import fallback_linalg as _fallback
from .fallback_linalg import *  # noqa: F403

__all__ = sorted([*_linalg.__all__, *_fallback.__all__])
