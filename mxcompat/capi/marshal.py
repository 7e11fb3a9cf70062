"""C types, declared by annotations, and the passage of values between C and Python.

`int`, `bool` and `str` are C's `int`, `bool` and `const char*`. Any other class is a handle to one
of its objects, and `X | None` may be null. `Pointer[X]` is the caller's memory, and `list[X]` is
an array in ours: `Pointer[list[int]]` is an `int**` through which an array is returned.
"""

from __future__ import annotations

import ctypes
import dataclasses
import functools
import os
import threading
import types
import typing
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Generic, TypeVar

from .._core import handles
from .._core.errors import MXNetError

T = TypeVar("T")

#: Memory that has been lent to C, by the function and parameter that returned it.
Buffers = dict[tuple[str, str], list[Any]]


class _ThreadBuffers(threading.local):
    def __init__(self) -> None:
        self.lent: Buffers = {}


_thread = _ThreadBuffers()


class Loan:
    """The memory behind one returned value. The next value in its place overwrites it."""

    def __init__(self, blocks: list[Any]) -> None:
        self._blocks, self._used = blocks, 0

    def store(self, content: bytes) -> int:
        """The address of a copy of `content`."""
        if self._used == len(self._blocks):
            self._blocks.append(b"")
        if len(self._blocks[self._used]) <= len(content):
            self._blocks[self._used] = ctypes.create_string_buffer(len(content) + 64)
        block = self._blocks[self._used]
        self._used += 1
        ctypes.memmove(block, content, len(content))
        return ctypes.addressof(block)


@dataclasses.dataclass(frozen=True)
class CType:
    """A C type. Its raw values are integers: numbers, addresses or handles."""

    spelling: str
    raw: Any
    #: From a raw value and the (function, parameter) that it was given to.
    decode: Callable[[int, tuple[str, str]], Any] = lambda value, where: value
    encode: Callable[[Any, Loan], int] = lambda value, loan: value


def _required(address: int, where: tuple[str, str]) -> int:
    if not address:
        raise MXNetError(f"{where[1]} is a null pointer")
    return address


def as_text(content: bytes) -> str:
    """A C string as text, from which `as_bytes` gives the same bytes back."""
    return content.decode(errors="surrogateescape")


def as_bytes(text: str) -> bytes:
    """Text as a C string."""
    return text.encode(errors="surrogateescape")


def _string(parse: Callable[[bytes], str], encode: Callable[[str, Loan], int]) -> CType:
    def decode(address: int, where: tuple[str, str]) -> str:
        return parse(ctypes.string_at(_required(address, where)))

    return CType("const char*", ctypes.c_void_p, decode, encode)


@functools.cache
def _interned(text: str) -> Any:
    return ctypes.create_string_buffer(as_bytes(text))


INT = CType("int", ctypes.c_int)
UINT = CType("uint32_t", ctypes.c_uint32)
INT64 = CType("int64_t", ctypes.c_int64)
SIZE = CType("size_t", ctypes.c_size_t)
BOOL = CType("bool", ctypes.c_bool)
ADDRESS = CType("void*", ctypes.c_void_p)
TEXT = _string(as_text, lambda text, loan: loan.store(as_bytes(text) + b"\0"))

UInt = Annotated[int, UINT]
Int64 = Annotated[int, INT64]
UInt64 = Annotated[int, CType("uint64_t", ctypes.c_uint64)]
Size = Annotated[int, SIZE]
#: A pointer or a handle as a number, which is 0 if it is null.
Address = Annotated[int, ADDRESS]
FileName = Annotated[str, _string(os.fsdecode, TEXT.encode)]
#: A returned string that stays valid for ever, as the names of operators do in MXNet.
Name = Annotated[str, _string(as_text, lambda text, loan: ctypes.addressof(_interned(text)))]
Bytes = Annotated[
    bytes, CType("void*", ctypes.c_void_p, encode=lambda x, loan: loan.store(x + b"\0"))
]

# Integers whose widths differ among the variants of a function. `export` chooses them.
Dim = Annotated[int, "dim"]
Rank = Annotated[int, "rank"]
Count = Annotated[int, "count"]
Offset = Annotated[int, "offset"]


def callback(result: Any, *parameters: Any) -> CType:
    """In `Annotated`: a pointer to a C function, in ctypes' terms."""
    prototype = ctypes.CFUNCTYPE(result, *parameters)
    return CType("void*", ctypes.c_void_p, lambda x, where: prototype(_required(x, where)))


def _handle_to(kind: type, issue: Callable[[Any], int] = handles.issue) -> CType:
    return CType(
        "void*",
        ctypes.c_void_p,
        lambda handle, where: handles.resolve(handle, kind),
        lambda value, loan: issue(value),
    )


def lasting(kind: type) -> CType:
    """In `Annotated`: a handle that is never freed, and is the same for equal objects."""
    return _handle_to(kind, functools.cache(handles.issue))


def memory(address: int, size: int) -> Any:
    """A buffer over `size` bytes of the caller's memory."""
    if size < 0 or (size and not address):
        raise MXNetError(f"there is no buffer of {size} bytes at address {address:#x}")
    return (ctypes.c_char * size).from_address(address) if size else bytearray()


class Pointer(Generic[T]):
    """The caller's memory, which holds values of one C type. It is false if it is null."""

    __slots__ = ("_item", "_where", "address")

    def __init__(self, item: CType, address: int, where: tuple[str, str]) -> None:
        self._item, self.address, self._where = item, address, where

    def __bool__(self) -> bool:
        return bool(self.address)

    def _cells(self, count: int) -> Any:
        if count < 0:
            raise MXNetError(f"{self._where[1]} cannot hold {count} items")
        return (self._item.raw * count).from_address(_required(self.address, self._where))

    def read(self, count: int) -> list[T]:
        """The first `count` values."""
        decode, where = self._item.decode, self._where
        return [decode(raw or 0, where) for raw in self._cells(count)[:]] if count else []

    def get(self) -> T:
        """The first value."""
        return self.read(1)[0]

    def set(self, value: T, owner: Buffers | None = None) -> None:
        """Return `value`. Its memory lasts until the next such call on this thread or `owner`."""
        self.fill([value], owner)

    def fill(self, values: list[T], owner: Buffers | None = None) -> None:
        """Overwrite the first values."""
        cells = self._cells(len(values))
        loan = Loan((_thread.lent if owner is None else owner).setdefault(self._where, []))
        cells[:] = [self._item.encode(value, loan) for value in values]


#: For a pointer that one variant of a function does not have.
NULL: Pointer[Any] = Pointer(ADDRESS, 0, ("", "an argument"))


def _pointer_to(item: CType) -> CType:
    def encode(values: list[Any], loan: Loan) -> int:
        raw = [item.encode(value, loan) for value in values]
        return loan.store(bytes((item.raw * len(raw))(*raw)))

    return CType(f"{item.spelling}*", ctypes.c_void_p, functools.partial(Pointer, item), encode)


def _nullable(kind: CType) -> CType:
    return dataclasses.replace(
        kind,
        decode=lambda raw, where: kind.decode(raw, where) if raw else None,
        encode=lambda value, loan: 0 if value is None else kind.encode(value, loan),
    )


def ctype_of(annotation: Any, widths: Mapping[str, CType]) -> CType:
    """The C type that an annotation declares."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return widths[arguments[1]] if isinstance(arguments[1], str) else arguments[1]
    if origin in (Pointer, list):
        return _pointer_to(ctype_of(arguments[0], widths))
    if origin in (typing.Union, types.UnionType):
        return _nullable(ctype_of(arguments[0], widths))
    return {int: INT, bool: BOOL, str: TEXT}.get(annotation) or _handle_to(annotation)


def pairs(count: int, keys: Pointer[str], values: Pointer[T]) -> dict[str, T]:
    """Two parallel arrays as a dict."""
    return dict(zip(keys.read(count), values.read(count), strict=True))


def ragged(count: int, starts: Pointer[int], items: Pointer[int]) -> list[tuple[int, ...]]:
    """`count` shapes that lie end to end in `items`."""
    bounds = starts.read(count + 1) if count else [0]
    flat = items.read(bounds[-1])
    return [tuple(flat[bounds[i] : bounds[i + 1]]) for i in range(count)]


def give_list(size: Pointer[int], out: Pointer[list[T]], values: list[T]) -> None:
    """Return an array and its length."""
    size.set(len(values))
    out.set(values)
