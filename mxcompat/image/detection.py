"""MXNet's home for the augmenters and the iterator of object detection."""

from . import _box_augmenters
from ._box_augmenters import *  # noqa: F403
from ._box_iterator import ImageDetIter

__all__ = ["ImageDetIter"]
__all__ += _box_augmenters.__all__
