"""`mx.contrib.sym`: the older name of `mx.sym.contrib`."""

from typing import TYPE_CHECKING

from ..symbol import contrib as _contrib

if TYPE_CHECKING:
    from ..symbol._stubs.contrib import *  # noqa: F403
    from ..symbol.contrib import *  # noqa: F403
else:
    __all__ = _contrib.__all__
    __getattr__ = _contrib.__getattribute__
