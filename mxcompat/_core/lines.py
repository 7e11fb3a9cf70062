"""Reading tables of text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from . import files
from .errors import MXNetError

T = TypeVar("T")


def all_lines(path: files.FileName) -> Iterator[str]:
    """Each line with its own ending. Bytes that are not UTF-8 stay as `os.fsdecode` has them."""
    with files.reading(path) as stream:
        head = stream.peek(512)[:512]  # type: ignore[attr-defined]
        encoding = files.encoding_of(head)
        # An index whose keys are in braces begins as JSON does, but has a tab on that line.
        foreign = files.kind_of(head) and not re.match(rb"\{.*\t\d", head)
        if foreign or "\0" in head.decode(encoding, "ignore"):
            raise MXNetError(f"expected a table of text, but {files.identify(head)}")
        try:
            with io.TextIOWrapper(stream, encoding, "surrogateescape", newline="") as text:
                yield from text
        except UnicodeError as error:
            raise MXNetError(f"it is not valid {encoding}: {error}") from error


def numbered_lines(path: files.FileName) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, and their numbers from 1."""
    stripped = enumerate(map(str.strip, all_lines(path)), 1)
    return ((number, line) for number, line in stripped if line)


def fields(line: str) -> list[str]:
    """What stands between the tabs of a line, or between its spaces if it has no tab."""
    return line.split("\t" if "\t" in line else None)


def unquoted(field: str) -> str:
    """A field without the quotes that a spreadsheet may have put around it."""
    quoted = len(field) > 1 and field[0] == field[-1] == '"'
    return field[1:-1].replace('""', '"') if quoted else field


def parse_line(path: files.FileName, number: int, line: str, parse: Callable[[str], T]) -> T:
    """`parse(line)`, with a ValueError restated to name the file and the line."""
    try:
        return parse(line)
    except (ValueError, OverflowError) as error:
        words = number == 1 and line.lstrip('"#` ')[:1].isalpha()
        hint = "; if this is a title or a header, remove it" if words else ""
        raise MXNetError(f"cannot load {path}: line {number}: {error}{hint}") from error


def parse_lines(path: files.FileName, parse: Callable[[str], T]) -> Iterator[T]:
    """`parse_line` of each line that is not blank."""
    return (parse_line(path, number, line, parse) for number, line in numbered_lines(path))
