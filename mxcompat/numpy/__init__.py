"""`mx.np`: NumPy's interface over arrays that record gradients and run on any context."""

from ._arrays import symbol as _symbol  # noqa: F401
from ._arrays.array import ndarray  # noqa: F401
