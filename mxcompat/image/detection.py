"""MXNet's home for the augmenters and the iterator of object detection."""

from ._box_augmenters import *  # noqa: F403
from ._box_iterator import ImageDetIter as ImageDetIter
