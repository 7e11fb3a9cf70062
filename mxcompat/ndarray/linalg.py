"""Linear algebra, on arrays."""

from typing import TYPE_CHECKING

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs.linalg import *  # noqa: F403

expose(globals(), "linalg", array_function)
