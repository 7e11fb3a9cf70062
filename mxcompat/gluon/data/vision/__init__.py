"""Image datasets, and the transforms that prepare their samples."""

from . import datasets, transforms
from .datasets import *  # noqa: F403

__all__ = ["datasets", "transforms"]
__all__ += datasets.__all__
