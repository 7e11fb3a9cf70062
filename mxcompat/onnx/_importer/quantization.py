"""`QuantizeLinear` and `DequantizeLinear`, between which a quantized model computes in floats."""

from __future__ import annotations

import numpy as np
from onnx import TensorProto, helper

from ... import symbol as sym
from ...symbol import Symbol
from .arithmetic import rounded
from .values import OnnxNode, held_as, translates


def _along_axis(node: OnnxNode, index: int, dtype: str) -> Symbol:
    """A scale or a zero point, which is one number or one for each place along the axis."""
    trailing = node[0].rank - 1 - node[0].axis(node.attrs.get("axis", 1))
    return node[index].symbol.astype(dtype).reshape((-1, *[1] * trailing))


@translates("QuantizeLinear")
def _quantize(node: OnnxNode) -> Symbol:
    node.refuse(block_size=0, precision=0)
    named = helper.tensor_dtype_to_np_dtype(node.attrs.get("output_dtype") or TensorProto.UINT8)
    dtype, real = held_as(node[2].dtype if node.has(2) else named), held_as(node[1].dtype)
    steps = rounded(sym.broadcast_div(node.data.astype(real), _along_axis(node, 1, real)))
    if node.has(2):
        steps = sym.broadcast_add(steps, _along_axis(node, 2, real))
    return steps.clip(np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)


@translates("DequantizeLinear")
def _dequantize(node: OnnxNode) -> Symbol:
    node.refuse(block_size=0, output_dtype=0)
    steps = node.data.astype("float32")
    if node.has(2):
        steps = sym.broadcast_sub(steps, _along_axis(node, 2, "float32"))
    return sym.broadcast_mul(steps, _along_axis(node, 1, "float32")).astype(held_as(node[1].dtype))
