"""Operator parameters: the annotations that declare them, and their text form.

Python values are first written as MXNet's strings, so each kind has a single parser.
"""

from __future__ import annotations

import dataclasses
import re
import types
import typing
from collections.abc import Callable
from ctypes import c_float
from typing import Annotated, Any, Literal

import numpy as np
import torch

from ..._core import dtypes as dtype_table
from ..._core.context import Context, parse_context


@dataclasses.dataclass(frozen=True)
class Kind:
    """A parameter type: MXNet's label for it, its parser, and how its default is shown."""

    label: str
    parse: Callable[[str], Any]
    show: Callable[[Any], str] = str


@dataclasses.dataclass(frozen=True)
class Declared:
    """In `Annotated`: MXNet's whole type string, where it follows no pattern. None hides it."""

    text: str | None


def format_value(value: object) -> str:
    """`value` as an attribute string. `str` will not do: NumPy 2 writes `np.int64(3)`."""
    if type(value) in (int, float, bool):
        return str(value)
    if isinstance(value, str):
        return value
    if isinstance(value, (tuple, list)):
        items = ", ".join(repr(x) if isinstance(x, str) else format_value(x) for x in value)
        if isinstance(value, list):
            return f"[{items}]"
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, np.ndarray) and value.ndim:
        return format_value(list(value))
    if isinstance(value, range):
        return format_value(list(value))
    return dtype_table.name_of(value) if isinstance(value, torch.dtype) else str(value)


def float32(value: float) -> float:
    """`value` as C++ has it after a trip through `float`."""
    return c_float(value).value


def _integer(text: str) -> int:
    return int(text.strip().removesuffix("L"))


def _non_negative(text: str) -> int:
    if (value := _integer(text)) < 0:
        raise ValueError(text)
    return value


def _boolean(text: str) -> bool:
    return {"true": True, "1": True, "false": False, "0": False}[text.strip().lower()]


def _or_none(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if text.strip() == "None" else parse(text)


#: How NumPy 2 prints the sizes in a shape that a script has turned into a string.
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:u?int|float)\d+\(([^()]*)\)")


def _sequence(item: Callable[[str], Any]) -> Callable[[str], tuple[Any, ...]]:
    def parse(text: str) -> tuple[Any, ...]:
        text = _NUMPY_SCALAR.sub(r"\1", text).strip()
        if text == "None":
            return ()
        if text[0] in "([" and text[-1] in ")]":
            text = text[1:-1].strip().removesuffix(",")
        return tuple(map(item, text.split(","))) if text else ()

    return parse


def _show_sequence(values: tuple[Any, ...] | None) -> str:
    return "None" if values is None else f"[{','.join(f'{x:g}' for x in values)}]"


def _choice(values: dict[str, Any]) -> Kind:
    label = "{" + ", ".join(f"'{name}'" for name in sorted(values)) + "}"
    return Kind(label, values.__getitem__, lambda value: f"'{format_value(value)}'")


def dtypes(names: str) -> Kind:
    """In `Annotated`: a choice among these dtypes. The name `None` stands for None."""
    return _choice({name: dtype_table.BY_NAME.get(name) for name in names.split()})


def _device(text: str) -> Context | None:
    return None if text in ("", "None") else parse_context(text)


_SHAPE = Kind("Shape(tuple)", _sequence(_integer), _show_sequence)
_PLAIN = {
    int: Kind("int", _integer, "'{}'".format),
    float: Kind("float", float, lambda value: f"{float32(value):.9g}"),
    bool: Kind("boolean", _boolean, "{:d}".format),
    str: Kind("string", str, "'{}'".format),
}

UInt = Annotated[int, Kind("int (non-negative)", _non_negative)]
Long = Annotated[int, Kind("long", _integer)]
ULong = Annotated[int, Kind("long (non-negative)", _non_negative)]
Double = Annotated[float, Kind("double", float, "{:.17g}".format)]
Shape = Annotated[tuple[int, ...], _SHAPE]
#: A `Shape` whose default is None.
OpenShape = Annotated[
    tuple[int, ...] | None, dataclasses.replace(_SHAPE, parse=_or_none(_SHAPE.parse))
]
#: A `Shape` whose items may be None, as the bounds of a slice may.
Bounds = Annotated[
    tuple[int | None, ...],
    dataclasses.replace(
        _SHAPE, parse=lambda text: _sequence(_or_none(_integer))(re.sub("^None$", "(None)", text))
    ),
]
Floats = Annotated[tuple[float, ...], Kind("tuple of <float>", _sequence(float), _show_sequence)]
Doubles = Annotated[tuple[float, ...], Kind("tuple of <double>", _sequence(float), _show_sequence)]
Longs = Annotated[tuple[int, ...], Kind("tuple of <long>", _sequence(_integer), _show_sequence)]
#: The type of `ctx`. Rules see a Context or None; the function gets the device to work on.
Device = Annotated[torch.device | None, Kind("string", _device, lambda _: "''")]
NumberType = Annotated[
    torch.dtype, dtypes("bfloat16 float16 float32 float64 int32 int64 int8 uint8")
]
AnyType = Annotated[
    torch.dtype, dtypes("bfloat16 bool float16 float32 float64 int32 int64 int8 uint8")
]


def _optional(kind: Kind) -> Kind:
    if kind.label.startswith("{"):
        label = "{None, " + kind.label[1:]
    else:
        label = kind.label.removesuffix("(tuple)") + " or None"
    none = "'None'" if label.startswith(("{", "int ")) else "None"
    return Kind(label, _or_none(kind.parse), lambda x: none if x is None else kind.show(x))


def kind_of(annotation: Any) -> Kind:
    """The kind that an annotation declares."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        kinds = [item for item in arguments[1:] if isinstance(item, Kind)]
        return kinds[-1] if kinds else kind_of(arguments[0])
    if origin is Literal:
        return _choice({name: name for name in arguments})
    if origin in (typing.Union, types.UnionType):
        return _optional(kind_of(arguments[0]))
    return _PLAIN[annotation]
