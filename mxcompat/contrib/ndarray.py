"""`mx.contrib.nd`: the older name of `mx.nd.contrib`."""

from typing import TYPE_CHECKING

from ..ndarray import contrib as _contrib

if TYPE_CHECKING:
    from ..ndarray._stubs.contrib import *  # noqa: F403
    from ..ndarray.contrib import *  # noqa: F403
else:
    __all__ = _contrib.__all__
    __getattr__ = _contrib.__getattribute__
