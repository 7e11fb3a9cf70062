"""Contributed operators, on symbols."""

from .._ops.framework.namespaces import expose
from .functions import symbol_function

expose(globals(), "contrib", symbol_function)
