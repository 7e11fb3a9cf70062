"""`export_model`, with MXNet's arguments and its names for the outputs."""

from __future__ import annotations

import logging
import os
import re
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import DTypeLike

from .. import ndarray, symbol
from .._core import files
from .._core.errors import MXNetError, require
from .._core.files import FileName
from .._ops.framework.registry import OPERATORS
from ..migrate import onnx_export, roles, to_torch
from ..migrate.arrays import untagged
from ..migrate.checkpoint import Checkpoint, Request, prepare
from ..ndarray import NDArray
from ..symbol import Symbol

Arrays = Mapping[str, NDArray]
OpenShapes = Sequence[Sequence[int | str | None]]

_OUTPUT_ENDS = {"_state_output": "1", "_statecell_output": "2", r"_output(\d?)": r"\1"}


def get_operator_support(opset_version: int | None = None) -> list[str]:
    """The operators that `export_model` can write, in a runtime of that opset."""
    if (opset_version or onnx_export.OPSET) < onnx_export.OPSET:
        return []
    usable = (op for op in OPERATORS.values() if op.exportable and op.update is None)
    return sorted({op.name for op in usable if "site" not in op.signature.supplied})


def _output_name(name: str) -> str:
    for end, short in _OUTPUT_ENDS.items():
        if re.search(f"{end}$", name):
            return re.sub(f"{end}$", short, name)
    return name


def _loaded(
    sym: Symbol | FileName, params: Arrays | Sequence[Arrays] | FileName
) -> tuple[Symbol, Arrays]:
    if isinstance(sym, str | os.PathLike) and isinstance(params, str | os.PathLike):
        sym, params = symbol.load(sym), ndarray.load(params)
    if isinstance(params, list | tuple) and all(isinstance(part, Mapping) for part in params):
        params = {name: array for part in params for name, array in part.items()}
    if not (isinstance(sym, Symbol) and isinstance(params, Mapping)):
        raise ValueError("sym and params must be two file names, or a Symbol and its named arrays")
    return sym, params


def _free_axes(checkpoint: Checkpoint, marked: OpenShapes | None) -> list[onnx_export.Group]:
    """Those of the graph's free sizes that `marked` gives no number for."""
    free = onnx_export.free_axes(checkpoint)
    if marked is None:
        return free
    given = [checkpoint.shapes[node][0].dims for node in checkpoint.inputs]
    if list(map(len, marked)) != list(map(len, given)):
        raise ValueError(f"dynamic_input_shapes {marked} must have the axes of in_shapes, {given}")
    wanted = {
        (node, axis)
        for node, shape in zip(checkpoint.inputs, marked, strict=True)
        for axis, size in enumerate(shape)
        if not isinstance(size, int)
    }
    return [group for group in free if group & wanted]


def export_model(
    sym: Symbol | FileName,
    params: Arrays | Sequence[Arrays] | FileName,
    in_shapes: Sequence[Sequence[int]] | None = None,
    in_types: DTypeLike | list[DTypeLike] = np.float32,
    onnx_file_path: FileName = "model.onnx",
    verbose: bool = False,
    dynamic: bool = False,
    dynamic_input_shapes: OpenShapes | None = None,
    run_shape_inference: bool = False,
    input_type: DTypeLike | list[DTypeLike] | None = None,
    input_shape: Sequence[Sequence[int]] | None = None,
) -> FileName:
    """Write a model for inference as ONNX, check it in onnxruntime, and return its path.

    `in_shapes` and `in_types` describe the inputs that `params` does not hold, in the graph's
    order; `input_shape` and `input_type` are their older names. With `dynamic`, the sizes that are
    None in `dynamic_input_shapes`, or else all that the graph allows, are left free.
    """
    onnx_export.require_packages()
    sym, params = _loaded(sym, params)
    shapes = in_shapes if input_shape is None else input_shape
    types = in_types if input_type is None else input_type
    stored = set(map(untagged, params))
    read = (node.name for node in roles.read_by_inference(sym._graph))
    names = [name for name in dict.fromkeys(read) if name not in stored]
    types = types if isinstance(types, list) else [types] * len(names)
    if shapes is None or not len(shapes) == len(types) == len(names):
        raise ValueError(f"in_shapes and in_types need an entry for each input: {names}")
    if dynamic_input_shapes is not None and not dynamic:
        raise ValueError("dynamic_input_shapes needs dynamic=True")
    tensors = {name: to_torch(x.tostype("default")).cpu() for name, x in params.items()}
    request = Request(
        dict(zip(names, shapes, strict=True)), dict(zip(names, types, strict=True)), ()
    )
    checkpoint = prepare(sym._graph, tensors, request)
    free = _free_axes(checkpoint, dynamic_input_shapes) if dynamic else []
    outputs = [_output_name(name) for name in sym.list_outputs()]
    model, check = onnx_export.export_and_check(checkpoint, free, outputs)
    if run_shape_inference:
        model = require("onnx", "onnx").shape_inference.infer_shapes(model)
    if not check.passed and check.largest_difference is not None:
        raise MXNetError(check.summary)
    with files.replacing(onnx_file_path) as stream:
        stream.write(model.SerializeToString())
    if not check.passed or onnx_export.left_free(model, free) != free:
        warnings.warn(check.summary, stacklevel=2)
    logging.log(logging.INFO if verbose else logging.DEBUG, "%s", check.summary)
    return onnx_file_path
