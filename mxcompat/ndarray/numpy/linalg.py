"""`mx.np.linalg` as `F.np.linalg`, on arrays."""

from ..._ops.framework.namespaces import mirror
from ...numpy import linalg as _source

mirror(globals(), _source)
