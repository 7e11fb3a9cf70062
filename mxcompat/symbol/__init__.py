"""`mx.sym`: graphs and the operators that build them."""

from typing import TYPE_CHECKING, Any

from .._ops.framework.namespaces import NUMPY_PACKAGES, expose
from . import _fallbacks as _fallbacks
from . import _internal as _internal
from . import contrib, image, linalg, op, random, sparse, symbol
from .functions import symbol_function
from .symbol import *  # noqa: F403

if TYPE_CHECKING:
    from ._stubs.op import *  # noqa: F403

    # For `F.np` and `F.npx`, which are reached through an untyped `F`.
    np: Any
    npx: Any

__all__ = ["contrib", "image", "linalg", "op", "random", "sparse"]
__all__ += symbol.__all__

expose(globals(), "op", symbol_function, NUMPY_PACKAGES)
