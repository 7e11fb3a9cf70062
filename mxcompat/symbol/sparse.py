"""Operators that know sparse storage, on symbols."""

from .._ops.framework.namespaces import expose
from .functions import symbol_function

expose(globals(), "sparse", symbol_function)
