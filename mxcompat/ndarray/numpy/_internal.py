"""The `_npi_` operators behind `mx.np`, on arrays."""

from ..._array.functions import numpy_array_function
from ..._ops.framework.namespaces import expose

expose(globals(), "numpy._internal", numpy_array_function)
