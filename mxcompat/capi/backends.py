"""Subgraph back ends. Executors fuse their own graphs, so asking for MKLDNN's gives a copy."""

from __future__ import annotations

from .._array.ndarray import NDArray
from ..symbol.core import Symbol
from .marshal import ConstPointer, Int64, MutableStr, Pointer, UInt
from .table import export


@export("MXGenBackendSubgraph")
def for_backend(sym_handle: Symbol, backend: str, ret_sym_handle: Pointer[Symbol]) -> None:
    """A graph with the same inputs and results, for the back end MKLDNN."""
    ret_sym_handle.set(sym_handle.get_backend_symbol(backend))


@export("MXOptimizeForBackend")
def optimize(
    sym_handle: Symbol,
    backend_name: str,
    dev_type: int,
    ret_sym_handle: Pointer[Symbol],
    args_len: UInt,
    in_args: Pointer[NDArray | None],
    aux_len: UInt,
    in_aux: Pointer[NDArray | None],
    num_options: UInt,
    keys: Pointer[str],
    vals: Pointer[str],
    num_shapes: UInt,
    shape_names: Pointer[str],
    shape_data: ConstPointer[Int64],
    shape_idx: ConstPointer[UInt],
    num_dtypes: UInt,
    dtype_names: Pointer[str],
    dtypes: ConstPointer[int],
    num_stypes: UInt,
    stype_names: Pointer[str],
    stypes: ConstPointer[int],
    skip_infer: bool,
    new_args_count: Pointer[int],
    new_args: Pointer[list[NDArray]],
    new_arg_names: Pointer[list[MutableStr]],
    new_aux_count: Pointer[int],
    new_aux: Pointer[list[NDArray]],
    new_aux_names: Pointer[list[MutableStr]],
) -> None:
    """As `MXGenBackendSubgraph`. The arrays, shapes and options are hints, and no array is new."""
    for_backend(sym_handle, backend_name, ret_sym_handle)
    for count in filter(None, (new_args_count, new_aux_count)):
        count.set(0)
