"""The types of the plain values that users pass: numbers, shapes and dtypes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import torch

Integer: TypeAlias = int | np.integer
Number: TypeAlias = float | np.number | np.bool_
#: A switch. Legacy scripts often write 0 and 1.
Flag: TypeAlias = bool | Integer | np.bool_
#: A shape or some axes, or one integer in their place.
ShapeLike: TypeAlias = Integer | Sequence[Integer] | np.ndarray
#: Several numbers, or one in their place.
Numbers: TypeAlias = Number | Sequence[Number] | np.ndarray
#: The begins, ends or steps of a slice. None leaves an axis open.
SliceBounds: TypeAlias = Integer | Sequence[Integer | None] | np.ndarray | None
#: A dtype or its name. None asks for the default.
DTypeLike: TypeAlias = str | type | np.dtype | torch.dtype | None

#: As in typeshed, `T | MaybeNone` is a `T` that is None only in cases that callers know of.
#: A type checker treats it as `T`, and asks for no test against None.
MaybeNone: TypeAlias = Any
