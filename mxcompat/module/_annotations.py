"""The types of the arguments that all modules share."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, TypeAlias

from .._array.ndarray import NDArray
from .._core.context import Context
from ..kvstore.base import KVStoreBase

#: A logger, or the `logging` module itself.
Logger: TypeAlias = logging.Logger | ModuleType
#: A (name, shape) pair or a DataDesc for each input.
InputShapes: TypeAlias = Sequence[tuple[str, Sequence[int]]]
NamedParams: TypeAlias = Mapping[str, NDArray]
Callbacks: TypeAlias = Callable[..., object] | Sequence[Callable[..., object]] | None
#: A key-value store, or the name of its type.
StoreLike: TypeAlias = KVStoreBase | str | None
OptimizerParams: TypeAlias = Mapping[str, Any] | Iterable[tuple[str, Any]]
#: From a batch, the rows of each sparse weight that it needs.
RowIds: TypeAlias = Callable[[Any], Mapping[str, NDArray]] | None
_Placement: TypeAlias = Mapping[str, Context | Sequence[Context]]
#: The contexts of each `ctx_group`, for all executors or for each.
Placements: TypeAlias = _Placement | Sequence[_Placement] | None
