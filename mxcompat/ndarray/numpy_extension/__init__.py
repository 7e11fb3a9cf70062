"""`F.npx`: the operators that NumPy lacks, on arrays."""

from ..._array.functions import numpy_array_function
from ..._ops.framework.namespaces import expose
from . import image, random

__all__ = ["image", "random"]

expose(globals(), "numpy_extension", numpy_array_function)
