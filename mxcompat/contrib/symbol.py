"""`mx.contrib.sym`: the older name of `mx.sym.contrib`."""

from ..symbol import contrib as _contrib

__all__ = _contrib.__all__
__getattr__ = _contrib.__getattribute__
