"""The forms in which MXNet's functions take numbers and lists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

numeric_types = (float, int, np.generic)


def one_or_many(obj: object) -> Sequence[Any]:
    """A list or a tuple as it is, and anything else as a list of one."""
    return obj if isinstance(obj, (list, tuple)) else [obj]
