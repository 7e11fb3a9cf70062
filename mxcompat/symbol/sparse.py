"""Operators that know sparse storage, on symbols."""

from typing import TYPE_CHECKING

from .._ops.framework.namespaces import expose
from .functions import symbol_function

if TYPE_CHECKING:
    from ._stubs.sparse import *  # noqa: F403

expose(globals(), "sparse", symbol_function)
