"""The paths by which pickles from 0.2.0 name the functions of `mx.np`."""

import sys

from .._array.numpy import functions

_FAMILIES = "creation editing elementwise joining products reductions selecting shapes"

sys.modules.update({f"{__name__}.{x}": getattr(functions, x) for x in _FAMILIES.split()})
