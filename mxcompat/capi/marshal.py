"""C types, declared by annotations, and the passage of values between C and Python.

`int`, `bool` and `str` are C's `int`, `bool` and `const char*`. Any other class is a handle to one
of its objects, and `X | None` may be null. `Pointer[X]` and `ConstPointer[X]` are the caller's
memory. `list[X]` and `Sequence[X]` are an array in ours, mutable or const: `Pointer[list[int]]` is
an `int**` through which an array is returned.
"""

from __future__ import annotations

import ctypes
import dataclasses
import functools
import os
import sys
import threading
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from .._core import handles
from .._core.errors import MXNetError

T = TypeVar("T")

Block = ctypes.Array[ctypes.c_char]
#: Memory that has been lent to C, by the class of the pointer that returned it.
Buffers = dict[type, list[Block]]
#: A C function, as ctypes calls it.
CFunction = Callable[..., int | None]


class _ThreadBuffers(threading.local):
    def __init__(self) -> None:
        self.lent: Buffers = {}


_thread = _ThreadBuffers()


class Loan:
    """The memory behind one returned value. The next value in its place overwrites it."""

    __slots__ = ("_blocks", "_used")

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks, self._used = blocks, 0

    def store(self, content: bytes) -> int:
        """The address of a copy of `content`."""
        blocks, index = self._blocks, self._used
        if index == len(blocks) or len(blocks[index]) < len(content):
            blocks[index : index + 1] = [ctypes.create_string_buffer(len(content) + 64)]
        self._used += 1
        blocks[index].raw = content
        return ctypes.addressof(blocks[index])


@dataclasses.dataclass(frozen=True)
class CType:
    """A C type. Its raw values are numbers; addresses and handles are integers too."""

    spelling: str
    raw: Any
    #: From a parameter's name, the function that turns its raw values into Python's.
    decoder: Callable[[str], Callable[[int], Any]] | None = None
    #: The raw value for a Python one. Without it, as without a decoder, the two are the same.
    encode: Callable[[Any, Loan], int] | None = None


#: The raw type of every pointer. Unlike `c_void_p` it reads null as 0, and not as None.
RAW_POINTER = ctypes.c_size_t


def _null_pointer(parameter: str) -> MXNetError:
    return MXNetError(f"{parameter} is a null pointer")


def _dereferencing(read: Callable[[int], T]) -> Callable[[str], Callable[[int], T]]:
    """The decoder of an address that must not be null."""

    def decode(parameter: str, address: int) -> T:
        if not address:
            raise _null_pointer(parameter)
        return read(address)

    return lambda parameter: functools.partial(decode, parameter)


def as_text(content: bytes) -> str:
    """A C string as text, from which `as_bytes` gives the same bytes back."""
    return content.decode("utf-8", "surrogateescape")


def as_bytes(text: str) -> bytes:
    """Text as a C string."""
    return text.encode("utf-8", "surrogateescape")


def _string(parse: Callable[[bytes], str], encode: Callable[[str, Loan], int]) -> CType:
    decoder = _dereferencing(lambda address: parse(ctypes.c_char_p(address).value or b""))
    return CType("const char*", RAW_POINTER, decoder, encode)


def _lend_text(text: str, loan: Loan) -> int:
    return loan.store(as_bytes(text) + b"\0")


@functools.cache
def _interned(text: str) -> Block:
    return ctypes.create_string_buffer(as_bytes(text))


def address(spelling: str) -> CType:
    """In `Annotated`: a pointer or a handle as a number, which is 0 if it is null."""
    return CType(spelling, RAW_POINTER)


INT = CType("int", ctypes.c_int)
UINT = CType("uint32_t", ctypes.c_uint32)
INT64 = CType("int64_t", ctypes.c_int64)
SIZE = CType("size_t", ctypes.c_size_t)
TEXT = _string(as_text, _lend_text)
_PLAIN = {
    int: INT,
    bool: CType("bool", ctypes.c_bool),
    float: CType("float", ctypes.c_float),
    str: TEXT,
}

UInt = Annotated[int, UINT]
Int64 = Annotated[int, INT64]
UInt64 = Annotated[int, CType("uint64_t", ctypes.c_uint64)]
Size = Annotated[int, SIZE]
Address = Annotated[int, address("void*")]
ConstAddress = Annotated[int, address("const void*")]
ByteAddress = Annotated[int, address("const char*")]
ArrayHandle = Annotated[int, address("NDArrayHandle")]
MutableStr = Annotated[str, dataclasses.replace(TEXT, spelling="char*")]
FileName = Annotated[str, _string(os.fsdecode, lambda x, loan: loan.store(os.fsencode(x) + b"\0"))]
#: A returned string that stays valid for ever, as the names of operators do in MXNet.
Name = Annotated[str, _string(as_text, lambda text, loan: ctypes.addressof(_interned(text)))]
Bytes = Annotated[
    bytes, CType("const char*", RAW_POINTER, encode=lambda x, loan: loan.store(x + b"\0"))
]

# Integers whose widths differ among the variants of a function. `export` chooses them.
Dim = Annotated[int, "dim"]
Rank = Annotated[int, "rank"]
Count = Annotated[int, "count"]
Offset = Annotated[int, "offset"]


def callback(spelling: str, result: type | None, *parameters: type) -> CType:
    """In `Annotated`: a pointer to a C function, whose types are given in ctypes' terms."""
    return CType(spelling, RAW_POINTER, _dereferencing(ctypes.CFUNCTYPE(result, *parameters)))


def handle_to(kind: type, spelling: str, lasting: bool = False) -> CType:
    """In `Annotated`: a handle to a `kind`. A lasting one is never freed, nor issued twice."""
    issue = functools.cache(handles.issue) if lasting else handles.issue

    def resolve(handle: int) -> Any:
        return handles.resolve(handle, kind)

    return CType(spelling, RAW_POINTER, lambda parameter: resolve, lambda value, loan: issue(value))


def memory(address: int, size: int) -> memoryview:
    """A buffer over `size` bytes of the caller's memory."""
    if size < 0 or (size and not address):
        raise MXNetError(f"there is no buffer of {size} bytes at address {address:#x}")
    return memoryview((ctypes.c_char * size).from_address(address) if size else bytearray())


#: The whole address space. Assigning a slice of it costs a fraction of a call through ctypes.
_MEMORY = memoryview((ctypes.c_char * sys.maxsize).from_address(0)).cast("B")
#: From this many bytes, a copy lets other threads run meanwhile.
_LONG_COPY = 1 << 16


def copy_memory(target: int, source: int, size: int) -> None:
    """`memmove`."""
    if size < _LONG_COPY:
        _MEMORY[target : target + size] = _MEMORY[source : source + size]
    else:
        ctypes.memmove(target, source, size)


class ConstPointer(int, Generic[T]):
    """An address in the caller's memory, which holds values of one C type. Null is false.

    Each parameter has a subclass of its own, which knows its name and the type of its values.
    """

    __slots__ = ()
    _parameter: ClassVar[str] = "an argument"
    _item: ClassVar[CType] = INT
    _decode: ClassVar[Callable[[int], Any] | None] = None

    def _cells(self, count: int) -> Any:
        if not self:
            raise _null_pointer(self._parameter)
        if count < 0:
            raise MXNetError(f"{self._parameter} cannot hold {count} items")
        return (self._item.raw * count).from_address(self)

    def read(self, count: int) -> list[T]:
        """The first `count` values."""
        if not count:
            return []
        raw, decode = self._cells(count)[:], type(self)._decode
        return raw if decode is None else list(map(decode, raw))

    def get(self) -> T:
        """The first value."""
        return self.read(1)[0]


class Pointer(ConstPointer[T]):
    """The caller's memory, to which results may be written."""

    __slots__ = ()

    def set(self, value: T, owner: Buffers | None = None) -> None:
        """Return `value`. Its memory lasts until the next such call on this thread or `owner`."""
        if not self:
            raise _null_pointer(self._parameter)
        encode = self._item.encode
        raw = value if encode is None else encode(value, self._loan(owner))
        self._item.raw.from_address(self).value = raw

    def fill(self, values: Sequence[T], owner: Buffers | None = None) -> None:
        """Overwrite the first values."""
        cells, encode = self._cells(len(values)), self._item.encode
        loan = self._loan(owner)
        cells[:] = values if encode is None else [encode(value, loan) for value in values]

    def _loan(self, owner: Buffers | None) -> Loan:
        return Loan((_thread.lent if owner is None else owner).setdefault(type(self), []))


#: For a pointer that one variant of a function does not have.
NULL: Pointer[Any] = Pointer(0)


def _pointer_to(item: CType, const: bool) -> CType:
    def subclass(parameter: str) -> type:
        decode = item.decoder and item.decoder(parameter)
        members = {"__slots__": (), "_parameter": parameter, "_item": item, "_decode": decode}
        return type("Pointer", (ConstPointer if const else Pointer,), members)

    def encode(values: Sequence[Any], loan: Loan) -> int:
        raw = values if item.encode is None else [item.encode(value, loan) for value in values]
        return loan.store(bytes((item.raw * len(raw))(*raw)))

    target = item.spelling
    if const:
        target = f"{target} const" if target.endswith("*") else f"const {target}"
    return CType(f"{target}*", RAW_POINTER, subclass, encode)


def _nullable(kind: CType) -> CType:
    def decoder(parameter: str) -> Callable[[int], Any]:
        decode = kind.decoder(parameter) if kind.decoder else int
        return lambda raw: decode(raw) if raw else None

    def encode(value: Any, loan: Loan) -> int:
        return 0 if value is None else kind.encode(value, loan) if kind.encode else value

    return CType(kind.spelling, kind.raw, decoder, encode)


def ctype_of(annotation: Any, chosen: Mapping[str, CType]) -> CType:
    """The C type that an annotation declares. `chosen` has those that it leaves open."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return chosen[arguments[1]] if isinstance(arguments[1], str) else arguments[1]
    if origin in (Pointer, list, ConstPointer, Sequence):
        return _pointer_to(ctype_of(arguments[0], chosen), origin in (ConstPointer, Sequence))
    if origin in (typing.Union, types.UnionType):
        return _nullable(ctype_of(arguments[0], chosen))
    return _PLAIN.get(annotation) or handle_to(annotation, f"{annotation.__name__}Handle")


def pairs(count: int, keys: ConstPointer[str], values: ConstPointer[T]) -> dict[str, T]:
    """Two parallel arrays as a dict."""
    return dict(zip(keys.read(count), values.read(count), strict=True))


def ragged(
    count: int, starts: ConstPointer[int], items: ConstPointer[int]
) -> list[tuple[int, ...]]:
    """`count` shapes that lie end to end in `items`."""
    bounds = starts.read(count + 1) if count else [0]
    flat = items.read(bounds[-1])
    return [tuple(flat[bounds[i] : bounds[i + 1]]) for i in range(count)]


def give_list(
    size: Pointer[int], out: Pointer[list[T]] | Pointer[Sequence[T]], values: list[T]
) -> None:
    """Return an array and its length."""
    size.set(len(values))
    out.set(values)
