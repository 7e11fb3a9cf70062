"""The labels of images: .lst files, and the layout of a label that holds objects."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._core import lines
from .._core.errors import MXNetError
from .._core.files import FileName


def read_image_list(path: FileName, width: int = 0) -> Iterator[tuple[int, list[float], str]]:
    """The (id, labels, file name) on each line of a .lst file.

    Given a `width`, just that many labels are read, and the file name may be missing.
    """

    def entry(line: str) -> tuple[int, list[float], str]:
        key, *fields = map(lines.unquoted, lines.fields(line))
        labels = fields[: width or -1]
        if len(labels) < (width or 1):
            wanted = f"an id, {width or 'one or more'} label(s) and a file name, between tabs"
            raise ValueError(f"expected {wanted}, not {line[:60]!r}")
        return int(key), [float(label) for label in labels], fields[-1]

    return lines.parse_lines(path, entry)


def split_objects(label: Any) -> tuple[np.ndarray, np.ndarray]:
    """The header of a detection label, and a copy of those of its objects that have an area."""
    values = np.ravel(label)
    start, width = values[:2] if values.size >= 2 else (0, 0)
    if not (2 <= start <= values.size and 5 <= width < 2**31) or (values.size - start) % width:
        raise MXNetError(
            f"a label of {values.size} value(s) that begins {values[:2].tolist()} is not: the "
            "header's length (2 or more), an object's length (5 or more), and whole objects"
        )
    objects = values[int(start) :].reshape(-1, int(width))
    return values[: int(start)], objects[(objects[:, 3:5] > objects[:, 1:3]).all(axis=1)]
