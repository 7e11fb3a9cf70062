"""`mx.np.random` as `F.np.random`, on symbols."""

from ..._ops.framework.namespaces import mirror
from ..functions import for_symbols

mirror(globals(), "numpy.random", for_symbols)
