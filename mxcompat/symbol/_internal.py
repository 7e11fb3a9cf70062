"""The operators whose names begin with an underscore, on symbols."""

from typing import TYPE_CHECKING

from .._ops.framework.namespaces import expose
from .functions import symbol_function

if TYPE_CHECKING:
    from ._stubs._internal import *  # noqa: F403

expose(globals(), "_internal", symbol_function)
