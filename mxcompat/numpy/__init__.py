"""`mx.np`: NumPy's interface, over arrays that record gradients and live on any context."""

from typing import TYPE_CHECKING

from .._array.numpy import functions as _ours
from .._core.public_paths import rebuilder
from . import fallback, multiarray, utils
from . import fallback_linalg as fallback_linalg

# The source serves arrays and symbols alike. The stubs describe it for arrays.
if TYPE_CHECKING:
    from ._stubs import linalg as linalg
    from ._stubs import random as random
    from ._stubs.fallback import *  # noqa: F403
    from ._stubs.functions import *  # noqa: F403
else:
    from .._array.numpy.functions import *  # noqa: F403
    from . import linalg as linalg
    from . import random as random
    from .fallback import *  # noqa: F403

from .multiarray import *  # noqa: F403
from .utils import *  # noqa: F403

__all__ = [*_ours.__all__, *fallback.__all__, *multiarray.__all__, *utils.__all__]

_rebuild = rebuilder(__name__)
