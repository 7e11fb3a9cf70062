"""`mx.contrib.nd`: the older name of `mx.nd.contrib`."""

from ..ndarray import contrib as _contrib

__all__ = _contrib.__all__
__getattr__ = _contrib.__getattribute__
