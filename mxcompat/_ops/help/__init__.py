"""What `help()` adds to the docstrings of the most used operators.

It stands apart from their functions, whose source is copied into converted models. In the text
files here, `[names]` begins a section for those operators, and `:key:` begins an entry. A key is a
parameter's name, `shapes`, or `nd` or `sym` for an example.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from importlib import resources


def _parts(heading: str, text: str) -> Iterator[tuple[str, str]]:
    """Each match of the one group in `heading`, with the text up to the next."""
    _, *pieces = re.split(heading, text, flags=re.MULTILINE)
    return zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True)


@functools.cache
def entries() -> dict[str, dict[str, str]]:
    """The entries of each operator that has any, by the operator's main name."""
    found: dict[str, dict[str, str]] = {}
    for file in resources.files(__name__).iterdir():
        if file.name.endswith(".txt"):
            for names, section in _parts(r"^\[([A-Za-z_][\w ]*)\]$", file.read_text("utf-8")):
                for name in names.split():
                    found.setdefault(name, {}).update(_parts(r"^:(\w+):", section))
    return found
