"""`mx.npx.random` as `F.npx.random`, on symbols."""

from ..._ops.framework.namespaces import mirror
from ..functions import for_symbols

mirror(globals(), "numpy_extension.random", for_symbols)
