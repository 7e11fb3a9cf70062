"""`mx.onnx`: writing a Symbol and its arrays as ONNX, by way of the converter."""

from ._export import export_model, get_operator_support

__all__ = ["export_model", "get_operator_support"]
