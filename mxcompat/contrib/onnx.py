"""`mx.contrib.onnx`: reading ONNX models, and the older name of `mx.onnx.export_model`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from .. import symbol
from .._core.errors import MXNetError, require
from .._core.files import FileName
from ..context import Context
from ..gluon import SymbolBlock
from ..ndarray import NDArray
from ..onnx import export_model
from ..symbol import Symbol
from ..util import np_shape

if TYPE_CHECKING:
    from onnx import ModelProto, ValueInfoProto

__all__ = ["export_model", "get_model_metadata", "import_model", "import_to_gluon"]

_Imported = tuple[Symbol, dict[str, NDArray], dict[str, NDArray]]


def _load(model_file: FileName) -> ModelProto:
    onnx, protobuf = require("onnx", "onnx"), require("google.protobuf.message", "onnx")
    try:
        model = onnx.load_model(os.fspath(model_file), "protobuf")
    except (protobuf.DecodeError, onnx.checker.ValidationError) as error:
        raise MXNetError(f"cannot read {model_file} as an ONNX model: {error}") from error
    if not model.graph.output:
        raise MXNetError(f"cannot read {model_file} as an ONNX model: it has no outputs")
    return model


def _inputs(model: ModelProto) -> list[ValueInfoProto]:
    stored = {tensor.name for tensor in model.graph.initializer}
    return [info for info in model.graph.input if info.name not in stored]


def _import(model: ModelProto, model_file: FileName) -> _Imported:
    from ..onnx._importer.graph import Importer

    try:
        with np_shape(False):
            return Importer(model).run()
    except MXNetError as error:
        raise type(error)(f"cannot import {model_file}: {error}") from error


def import_model(model_file: FileName) -> _Imported:
    """The Symbol of an ONNX model, with its arguments and its auxiliary states."""
    return _import(_load(model_file), model_file)


def import_to_gluon(model_file: FileName, ctx: Context | list[Context]) -> SymbolBlock:
    """An ONNX model as a block on `ctx`, which takes the model's inputs in their order."""
    model = _load(model_file)
    net, arguments, auxiliary = _import(model, model_file)
    block = SymbolBlock(net, [symbol.var(info.name) for info in _inputs(model)])
    arrays = arguments | auxiliary
    block.collect_params().load_dict(arrays, ctx, cast_dtype=True, dtype_source="saved")
    return block


def get_model_metadata(model_file: FileName) -> dict[str, list[tuple[object, ...]]]:
    """The name, shape and ONNX dtype number of each input, and the name and shape of each output.

    A free size is 0.
    """

    def described(info: ValueInfoProto) -> tuple[str, tuple[int, ...], int]:
        tensor = info.type.tensor_type
        return info.name, tuple(dim.dim_value for dim in tensor.shape.dim), tensor.elem_type

    model = _load(model_file)
    return {
        "input_tensor_data": [described(info) for info in _inputs(model)],
        "output_tensor_data": [described(info)[:2] for info in model.graph.output],
    }
