"""`mx.npx.random` as `F.npx.random`, on arrays."""

from ..._ops.framework.namespaces import mirror

mirror(globals(), "numpy_extension.random")
