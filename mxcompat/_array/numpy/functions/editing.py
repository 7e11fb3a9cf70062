"""Copies with elements added, removed or replaced by their differences."""

from __future__ import annotations

from typing import Any

import numpy

from ..invoke import call, is_array
from ._common import INTEGER, NUMBER, Array, only_defaults

#: The one option of each mode of `pad` that has any, with its default.
_PAD_OPTIONS: dict[str, dict[str, Any]] = {
    "constant": {"constant_values": 0},
    "edge": {},
    "maximum": {"stat_length": None},
    "minimum": {"stat_length": None},
    "reflect": {"reflect_type": "even"},
    "symmetric": {"reflect_type": "even"},
}


def _positions(function: str, obj: Any) -> tuple[str, tuple[Array, ...], dict[str, Any]]:
    """What kind of positions `obj` is, and the inputs and parameters that give it."""
    if isinstance(obj, slice):
        step = 1 if obj.step is None else obj.step
        return "slice", (), {"start": obj.start, "stop": obj.stop, "step": step}
    if isinstance(obj, INTEGER):
        return "scalar", (), {"int_ind": obj}
    if is_array(obj):
        return "tensor", (obj,), {}
    raise TypeError(f"{function}: obj must be an integer, a slice or an array, not {obj!r}")


def delete(arr: Array, obj: Any, axis: int | None = None) -> Array:
    """`arr` without the positions `obj`. Those in an array may be out of range."""
    _, inputs, params = _positions("delete", obj)
    return call("_npi_delete", arr, *inputs, axis=axis, **params)


def insert(arr: Array, obj: Any, values: Array, axis: int | None = None) -> Array:
    """`arr` with `values` before the positions `obj`."""
    kind, inputs, params = _positions("insert", obj)
    if isinstance(values, NUMBER):
        params["val"] = float(values)
    else:
        inputs = (values, *inputs)
    return call(f"_npi_insert_{kind}", arr, *inputs, axis=axis, **params)


def pad(x: Array, pad_width: Any = None, mode: str = "constant", **kwargs: Any) -> Array:
    """Pad each axis by the widths (before, after), or all by one pair or one width."""
    widths = numpy.asarray(pad_width)
    if widths.dtype.kind != "i":
        raise TypeError(f"pad: pad_width must hold integers, not {pad_width!r}")
    if not isinstance(mode, str) or mode not in _PAD_OPTIONS:
        raise ValueError(f"pad supports the modes {', '.join(_PAD_OPTIONS)}, not {mode!r}")
    value = kwargs.pop("constant_values", 0) if mode == "constant" else 0
    if not isinstance(value, NUMBER):
        raise TypeError(f"pad supports only one number for constant_values, not {value!r}")
    for key, given in kwargs.items():
        if key not in _PAD_OPTIONS[mode] or given not in (None, _PAD_OPTIONS[mode][key]):
            raise ValueError(f"pad does not support {key}={given!r} in mode {mode!r}")
    rows = numpy.atleast_2d(widths)
    pairs = tuple(map(tuple, numpy.broadcast_to(rows, (len(rows), 2)).tolist()))
    # MXNet reads the widths of a vector only as a bare pair.
    written = pairs[0] if len(pairs) == 1 else pairs
    return call("_npi_pad", x, pad_width=written, mode=mode, constant_value=float(value))


def diff(
    a: Array, n: int = 1, axis: int = -1, prepend: Array = None, append: Array = None
) -> Array:
    """The differences between neighbours along `axis`, taken `n` times."""
    only_defaults("diff", prepend=(prepend, None), append=(append, None))
    return call("_npi_diff", a, n=n, axis=axis)


def ediff1d(ary: Array, to_end: Array = None, to_begin: Array = None) -> Array:
    """The differences between neighbours in the flattened array, between two optional ends."""
    ends = {"to_begin": to_begin, "to_end": to_end}
    params: dict[str, Any] = {}
    for name, end in ends.items():
        params[f"{name}_arr_given"] = is_array(end)
        params[f"{name}_scalar"] = None if is_array(end) else end
    return call("_npi_ediff1d", ary, *filter(is_array, ends.values()), **params)
