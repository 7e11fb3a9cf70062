"""Image datasets, and the transforms that prepare their samples."""

from . import datasets as datasets
from . import transforms as transforms
from .datasets import *  # noqa: F403
