"""The operators whose names begin with an underscore, on arrays."""

from typing import TYPE_CHECKING

from .._array.functions import array_function
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs._internal import *  # noqa: F403

expose(globals(), "_internal", array_function)
