"""The operators whose names begin with an underscore, on arrays."""

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

expose(globals(), "_internal", array_function)
