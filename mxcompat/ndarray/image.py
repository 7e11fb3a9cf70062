"""Image operators, on arrays."""

from typing import TYPE_CHECKING

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs.image import *  # noqa: F403

expose(globals(), "image", array_function)
