"""The `_npi_` operators behind `mx.np`, on symbols."""

from ..._ops.framework.namespaces import expose
from ..functions import numpy_symbol_function

expose(globals(), "numpy._internal", numpy_symbol_function)
