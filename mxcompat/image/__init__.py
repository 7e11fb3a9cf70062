"""`mx.image`: decoding, augmenting and iterating over images, in Python and on OpenCV."""

from . import detection, image
from . import detection as det
from .detection import *  # noqa: F403
from .image import *  # noqa: F403

__all__ = ["det", "detection", "image"]
__all__ += image.__all__
__all__ += detection.__all__
