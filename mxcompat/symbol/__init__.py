"""`mx.sym`: graphs, and the operators that build them.

The operators are those of `mx.nd`, but they add a node and compute nothing. An input that you leave
out, such as a weight, becomes a variable named after the node. Run a graph with `bind`,
`mx.mod.Module` or `gluon.SymbolBlock`.

Example:
    >>> net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=4, name="fc")
    >>> net.list_arguments()
    ['data', 'fc_weight', 'fc_bias']
"""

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
