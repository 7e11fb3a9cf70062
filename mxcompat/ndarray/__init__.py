"""`mx.nd`: arrays, and operators that compute on them at once.

Every operator takes its input arrays first and then its parameters, and `out=` to write into an
existing array. The submodules `random`, `linalg`, `sparse`, `image` and `contrib` hold more.

Example:
    >>> x = mx.nd.arange(4).reshape(2, 2)
    >>> mx.nd.dot(x, x.T)
    [[ 1.  3.]
     [ 3. 13.]]
    <NDArray 2x2 @cpu(0)>
"""

from typing import TYPE_CHECKING, Any

from .. import symbol as _symbol  # noqa: F401 (`Custom` also runs its `_fallbacks`)
from .._array.functions import array_function
from .._ops.framework.namespaces import expose
from . import _internal as _internal
from . import contrib, image, linalg, ndarray, numpy, numpy_extension, op, random, sparse, utils
from .cached_op import CachedOp
from .ndarray import *  # noqa: F403
from .utils import *  # noqa: F403

if TYPE_CHECKING:
    from ._stubs.op import *  # noqa: F403

# For `F.np` and `F.npx`, which are reached through an untyped `F`.
np: Any = numpy
npx: Any = numpy_extension

__all__ = ["CachedOp", "contrib", "image", "linalg", "op", "random", "sparse"]
__all__ += ndarray.__all__
__all__ += utils.__all__

expose(globals(), "op", array_function)
