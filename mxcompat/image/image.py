"""MXNet's home for the image functions, the augmenters and `ImageIter`."""

from ._augmenters import *  # noqa: F403
from ._functions import *  # noqa: F403
from ._functions import _get_interp_method as _get_interp_method
from ._iterator import ImageIter as ImageIter
