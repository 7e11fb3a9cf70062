"""The general operators, on arrays."""

from typing import TYPE_CHECKING

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs.op import *  # noqa: F403

expose(globals(), "op", array_function)
