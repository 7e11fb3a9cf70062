"""`mx.np.linalg` as `F.np.linalg`, on symbols."""

from ..._ops.framework.namespaces import mirror
from ..functions import for_symbols

mirror(globals(), "numpy.linalg", for_symbols)
