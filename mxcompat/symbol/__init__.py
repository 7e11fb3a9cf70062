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

from .._ops.custom import DEFINITIONS as _DEFINITIONS
from .._ops.framework.namespaces import expose
from . import _fallbacks, contrib, image, linalg, numpy, numpy_extension, op, random, sparse, symbol
from . import _internal as _internal
from .functions import SymbolBase as _SymbolBase
from .functions import symbol_function
from .symbol import *  # noqa: F403

if TYPE_CHECKING:
    from ._stubs.op import *  # noqa: F403

# What the operators need from the classes and graphs that are written with them.
_SymbolBase._plain_class, _SymbolBase._numpy_class = symbol.Symbol, numpy._Symbol
_DEFINITIONS.update(_fallbacks.DEFINITIONS)

# For `F.np` and `F.npx`, which are reached through an untyped `F`.
np: Any = numpy
npx: Any = numpy_extension

__all__ = ["contrib", "image", "linalg", "op", "random", "sparse"]
__all__ += symbol.__all__

expose(globals(), "op", symbol_function)
