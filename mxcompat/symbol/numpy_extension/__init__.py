"""`F.npx`: the operators that NumPy lacks, on symbols."""

from ..._ops.framework.namespaces import expose
from ..functions import numpy_symbol_function
from . import image, random

__all__ = ["image", "random"]

expose(globals(), "numpy_extension", numpy_symbol_function)
