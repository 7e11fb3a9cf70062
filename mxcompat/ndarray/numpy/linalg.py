"""`mx.np.linalg` as `F.np.linalg`, on arrays."""

from ..._ops.framework.namespaces import mirror

mirror(globals(), "numpy.linalg")
