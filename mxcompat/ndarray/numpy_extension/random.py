"""`mx.npx.random` as `F.npx.random`, on arrays."""

from ..._array.numpy import extension_random as _source
from ..._ops.framework.namespaces import mirror

mirror(globals(), _source)
