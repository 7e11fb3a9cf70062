"""The base classes of all layers and networks."""

from .._core.public_paths import rebuilder
from ._blocks.base import Block
from ._blocks.hybrid import HybridBlock
from ._blocks.naming import _BlockScope as _BlockScope
from ._blocks.nesting import flatten, regroup
from ._blocks.symbolic import SymbolBlock
from .parameter import DeferredInitializationError as DeferredInitializationError
from .parameter import Parameter as Parameter
from .parameter import ParameterDict as ParameterDict

__all__ = ["Block", "HybridBlock", "SymbolBlock"]

_flatten, _regroup = flatten, regroup

_rebuild = rebuilder(__name__)
