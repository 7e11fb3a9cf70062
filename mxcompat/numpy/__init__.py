"""`mx.np`: NumPy's interface, over arrays that record gradients and live on any context."""

from typing import TYPE_CHECKING

from . import _functions, fallback, multiarray, utils
from . import fallback_linalg as fallback_linalg
from ._arrays import symbol as _symbol  # noqa: F401 (it registers its class)

# The source serves arrays and symbols alike. The stubs describe it for arrays.
if TYPE_CHECKING:
    from ._stubs import linalg as linalg
    from ._stubs import random as random
    from ._stubs.fallback import *  # noqa: F403
    from ._stubs.functions import *  # noqa: F403
else:
    from . import linalg as linalg
    from . import random as random
    from ._functions import *  # noqa: F403
    from .fallback import *  # noqa: F403

from .multiarray import *  # noqa: F403
from .utils import *  # noqa: F403

__all__ = [*_functions.__all__, *fallback.__all__, *multiarray.__all__, *utils.__all__]
