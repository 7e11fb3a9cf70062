"""`mx.np.linalg` as `F.np.linalg`, on symbols."""

from ..._ops.framework.namespaces import mirror
from ...numpy import linalg as _source
from ..functions import for_symbols

mirror(globals(), _source, adapt=for_symbols)
