"""MXNet's home for the image functions, the augmenters and `ImageIter`."""

from . import _augmenters, _functions
from ._augmenters import *  # noqa: F403
from ._functions import *  # noqa: F403
from ._functions import _get_interp_method as _get_interp_method
from ._iterator import ImageIter

__all__ = ["ImageIter"]
__all__ += _augmenters.__all__
__all__ += _functions.__all__
