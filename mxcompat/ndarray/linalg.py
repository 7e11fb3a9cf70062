"""Linear algebra, on arrays."""

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

expose(globals(), "linalg", array_function)
