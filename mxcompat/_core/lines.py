"""Reading tables of text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import codecs
import io
from collections.abc import Callable, Iterator
from typing import TypeVar

from . import files
from .errors import MXNetError

T = TypeVar("T")

# UTF-32 comes first, since its mark begins with that of UTF-16.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def _encoding(head: bytes) -> str:
    for name, marks in _MARKS.items():
        if head.startswith(marks):
            return name
    # Without a mark, UTF-16 shows in the zero half of each digit.
    for name, digits, zeros in ("le", head[:4:2], head[1:4:2]), ("be", head[1:4:2], head[:4:2]):
        if zeros == b"\0\0" and all(digits):
            return f"utf-16-{name}"
    return "utf-8-sig"


def all_lines(path: files.FileName) -> Iterator[str]:
    """Each line with its own ending. Bytes that are not UTF-8 stay as `os.fsdecode` has them."""
    with files.reading(path) as stream:
        head = stream.peek(512)[:512]  # type: ignore[attr-defined]
        encoding, kind = _encoding(head), files.identify(head)
        if head and encoding == "utf-8-sig" and (kind.startswith("it is") or b"\0" in head):
            raise MXNetError(f"expected a table of text, but {kind}")
        try:
            with io.TextIOWrapper(stream, encoding, "surrogateescape", newline="") as text:
                yield from text
        except UnicodeError as error:
            raise MXNetError(f"it is not valid {encoding}: {error}") from error


def numbered_lines(path: files.FileName) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, and their numbers from 1."""
    stripped = enumerate(map(str.strip, all_lines(path)), 1)
    return ((number, line) for number, line in stripped if line)


def parse_line(path: files.FileName, number: int, line: str, parse: Callable[[str], T]) -> T:
    """`parse(line)`, with a ValueError restated to name the file and the line."""
    try:
        return parse(line)
    except (ValueError, OverflowError) as error:
        raise MXNetError(f"cannot load {path}: line {number}: {error}") from error


def parse_lines(path: files.FileName, parse: Callable[[str], T]) -> Iterator[T]:
    """`parse_line` of each line that is not blank."""
    return (parse_line(path, number, line, parse) for number, line in numbered_lines(path))
