"""Parameters, and dictionaries of them."""

from .._core.public_paths import rebuilder
from ..ndarray import NDArray
from ..symbol import Symbol
from ._parameters.collection import ParameterDict
from ._parameters.single import Constant, DeferredInitializationError, Parameter

__all__ = ["Constant", "DeferredInitializationError", "Parameter", "ParameterDict", "tensor_types"]

tensor_types = (Symbol, NDArray)

_rebuild = rebuilder(__name__)
