"""Image operators, on symbols."""

from typing import TYPE_CHECKING

from .._ops.framework.namespaces import expose
from .functions import symbol_function

if TYPE_CHECKING:
    from ._stubs.image import *  # noqa: F403

expose(globals(), "image", symbol_function)
