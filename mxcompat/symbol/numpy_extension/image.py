"""The image operators of `F.npx`, on symbols."""

from ..._ops.framework.namespaces import expose
from ..functions import numpy_symbol_function

expose(globals(), "numpy_extension.image", numpy_symbol_function)
