"""Random sampling, on symbols."""

from .._ops.framework.namespaces import expose
from .functions import symbol_function

expose(globals(), "random", symbol_function)
