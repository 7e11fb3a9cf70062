"""JPEGs that are cut short. MXNet's OpenCV decoded what was there, and today's gives up."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Iterator
from contextvars import ContextVar

import numpy as np

from ..._core.errors import require

_START, _END, _PROGRESSIVE = b"\xff\xd8", b"\xff\xd9", b"\xff\xc2"
_BLOCK = 8

_source = ContextVar("source", default="an image")


@contextlib.contextmanager
def decoding(source: str) -> Iterator[None]:
    """Say which file or record is decoded in the block, for a warning to name."""
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)


def _repeat_last_whole_row(pixels: np.ndarray, other_ending: np.ndarray) -> None:
    """Fill what is missing as MXNet did. The missing rows are those that depend on the ending."""
    differing = np.flatnonzero((pixels != other_ending).reshape(len(pixels), -1).any(axis=1))
    if len(differing):
        # Colour at half the resolution reaches one row up, and held back one more.
        first = differing[0]
        whole = first - 1 if first % _BLOCK == _BLOCK - 1 else first - first % _BLOCK
        if whole:
            pixels[whole:] = pixels[whole - 1]


def decode(encoded: bytes | np.ndarray, flag: int) -> np.ndarray | None:
    """`cv2.imdecode`, which also takes a JPEG that is cut short, with a warning."""
    cv2 = require("cv2", "image")
    if (pixels := cv2.imdecode(np.frombuffer(encoded, np.uint8), flag)) is not None:
        return pixels
    data = bytes(encoded)

    def ended(filler: bytes, flag: int) -> np.ndarray | None:
        return cv2.imdecode(np.frombuffer(data + filler + _END, np.uint8), flag)

    if not data.startswith(_START) or (pixels := ended(b"", flag)) is None:
        return None
    # In a progressive or a turned image, what is missing is not the last rows.
    as_stored = ended(b"", flag | cv2.IMREAD_IGNORE_ORIENTATION)
    if _PROGRESSIVE not in data and np.array_equal(pixels, np.asarray(as_stored)):
        other_ending = ended(b"\x55\xaa" * 64, flag)
        _repeat_last_whole_row(pixels, pixels if other_ending is None else other_ending)
    message = f"{_source.get()} is a JPEG that is cut short; what is missing has been filled in"
    warnings.warn(message, stacklevel=2)
    return pixels
