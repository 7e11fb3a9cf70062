"""The operators whose names begin with an underscore, on symbols."""

from .._ops.framework.namespaces import expose
from .functions import symbol_function

expose(globals(), "_internal", symbol_function)
