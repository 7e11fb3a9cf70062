"""Sparse arrays, and the operators that treat storage specially. Importing this installs them."""

from . import arrays as arrays
from . import updates as updates
