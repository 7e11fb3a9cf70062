"""`mx.np.random` as `F.np.random`, on arrays."""

from ..._ops.framework.namespaces import mirror

mirror(globals(), "numpy.random")
