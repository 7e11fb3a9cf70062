"""`mx.np.random` as `F.np.random`, on arrays."""

from ..._ops.framework.namespaces import mirror
from ...numpy import random as _source

mirror(globals(), _source)
