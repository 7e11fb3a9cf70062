"""Operators that know sparse storage, on arrays."""

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

expose(globals(), "sparse", array_function)
