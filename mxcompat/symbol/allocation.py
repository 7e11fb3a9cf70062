"""`simple_bind`: making or finding the arrays that an executor runs on."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from .._array import saving
from .._array.ndarray import NDArray
from .._array.records import STORAGE_TYPES
from .._core import dtypes
from .._core.context import Context
from .._core.errors import MXNetError
from .._core.places import place_of
from .._graph import inference, storage_types
from .._graph.nodes import Node
from .._ops.framework.rules import declared
from ..executor import Executor, complete_shapes, front_view, requests_for


def _stype(node: Node, given: Mapping[str, str]) -> str:
    code = int(node.attrs.get("__storage_type__", 0))
    return given.get(node.name, STORAGE_TYPES[max(code, 0)])


class Allocator:
    """Makes or finds the arrays for `simple_bind`."""

    def __init__(
        self,
        ctx: Context,
        group2ctx: Mapping[str, Context] | None,
        shared_names: Sequence[str] | None,
        shared_exec: Executor | None,
        buffer: dict[str, NDArray] | None,
    ) -> None:
        self._ctx, self._group2ctx, self._buffer = ctx, group2ctx, buffer
        self._shared_names, self._shared = set(shared_names or ()), shared_exec

    def _array(self, node: Node, role: str, shape: Any, dtype: torch.dtype, stype: str) -> NDArray:
        if self._shared is not None and (role == "aux" or node.name in self._shared_names):
            array = getattr(self._shared, f"{role}_dict").get(node.name)
            if array is not None:
                if array.shape != shape or dtypes.to_torch(array.dtype) != dtype:
                    raise MXNetError(
                        f"{node.name} must be {dtypes.name_of(dtype)} {shape}, but in shared_exec "
                        f"it is {dtypes.name_of(array.dtype)} {array.shape}"
                    )
                return array
            if role != "grad" and self._buffer is not None:  # Only then does MXNet share them.
                raise MXNetError(
                    f"{node.name} is not in the shared executor, so nothing would initialize, "
                    "train or save it. A shared module, or the default bucket, must have every "
                    "parameter"
                )
        group = node.attrs.get("__ctx_group__", "")
        place = place_of((self._group2ctx or {}).get(group, self._ctx))
        if (
            self._buffer is None
            or role == "aux"
            or stype == "csr"
            or node.name in self._shared_names
        ):
            return saving.zeros(stype, shape, dtype, place)
        key = f"grad of {node.name}" if role == "grad" else node.name
        spare = self._buffer.get(key)
        if stype == "row_sparse":
            if spare is None or (spare.stype, spare.shape, spare._contents.dtype) != (
                stype,
                shape,
                dtype,
            ):
                spare = self._buffer[key] = saving.zeros(stype, shape, dtype, place)
            return spare
        if (
            spare is None
            or spare._is_sparse
            or spare.size < math.prod(shape)
            or spare._data.dtype != dtype
        ):
            spare = self._buffer[key] = saving.zeros(stype, shape, dtype, place)
        return front_view(spare, shape)

    def bind(
        self,
        symbol: Any,
        grad_req: Any,
        shapes: Mapping[str, Any],
        types: Mapping[str, Any],
        stypes: Mapping[str, str],
    ) -> Executor:
        """An executor for `symbol`. Names that the graph does not have are passed over."""
        graph = symbol._graph
        given = {x: dtypes.to_torch(types[x.name]) for x in graph.variables if x.name in types}
        # As in MXNet, a variable with no dtype is float32 only where nothing else decides it.
        type_table = inference.infer_types(graph, given, torch.float32)
        sizes = {x: declared(shapes[x.name]) for x in graph.variables if x.name in shapes}
        complete = complete_shapes(graph, sizes, type_table)

        storage = storage_types.infer_storage(graph, [_stype(x, stypes) for x in graph.variables])
        gradient_storage = storage_types.infer_gradient_storage(graph, storage)

        def make(node: Node, role: str) -> NDArray:
            stype = (gradient_storage if role == "grad" else storage)[node]
            return self._array(node, role, complete[node], type_table[node][0].dtype, stype)

        requests = requests_for(grad_req, graph.arguments)
        args = [make(node, "arg") for node in graph.arguments]
        pairs = zip(graph.arguments, requests, strict=True)
        grads = [None if req == "null" else make(node, "grad") for node, req in pairs]
        aux = [make(node, "aux") for node in graph.auxiliary]
        return Executor(symbol, self._ctx, args, grads, requests, aux, self._group2ctx)
