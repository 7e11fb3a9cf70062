"""`mx.image`: decoding, augmenting and iterating over images, in Python and on OpenCV.

An image is an NDArray of shape (height, width, channels), in RGB order. Sizes are given the other
way round, as (width, height).

Example:
    >>> image = mx.nd.zeros((40, 60, 3), dtype="uint8")
    >>> part, _ = mx.image.center_crop(mx.image.resize_short(image, 20), (16, 12))
    >>> part.shape
    (12, 16, 3)
"""

from . import detection as det  # noqa: F401
from . import detection as detection
from . import image as image
from .detection import *  # noqa: F403
from .image import *  # noqa: F403
