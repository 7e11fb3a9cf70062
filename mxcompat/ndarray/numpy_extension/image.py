"""The image operators of `F.npx`, on arrays."""

from ..._array.functions import numpy_array_function
from ..._ops.framework.namespaces import expose

expose(globals(), "numpy_extension.image", numpy_array_function)
