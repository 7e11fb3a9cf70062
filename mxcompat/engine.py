"""`mx.engine`: a tuning hint for MXNet's scheduler. Operators here run as they are called."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator

_hint = threading.local()


def set_bulk_size(size: int) -> int:
    """Note how many operators may be scheduled as one, and return the last such number."""
    was, _hint.size = getattr(_hint, "size", 0), int(size)
    return was


@contextlib.contextmanager
def bulk(size: int) -> Iterator[None]:
    """A `with` scope for `set_bulk_size`."""
    was = set_bulk_size(size)
    try:
        yield
    finally:
        set_bulk_size(was)
