"""The image operators on `mx.np` arrays, and all of `mx.image`."""

from typing import Any

from ..ndarray.numpy_extension import image as _operators


def __getattr__(name: str) -> Any:
    if name in dir(_operators) or name.startswith("_"):
        return getattr(_operators, name)
    from .. import image  # It loads the data iterators, which most users of `npx` do without.

    return getattr(image, name)
