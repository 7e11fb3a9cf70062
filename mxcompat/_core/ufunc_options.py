"""The keywords of NumPy's ufuncs, which `mx.np` takes only at their default values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import dtypes

_UFUNC_DEFAULTS = {
    "where": True,
    "casting": "same_kind",
    "order": "K",
    "dtype": None,
    "subok": True,
}


def np_ufunc_legal_option(key: str, value: Any) -> bool:
    """Whether NumPy's ufuncs would understand the keyword argument `key=value`."""
    if key == "dtype":
        return any(value in (name, dtypes.NUMPY[x]) for name, x in dtypes.BY_NAME.items())
    if key == "casting":
        return value in ("no", "equiv", "safe", "same_kind", "unsafe")
    return isinstance(value, {"where": object, "order": str, "subok": bool}.get(key, ()))


def check_ufunc_options(name: str, options: Mapping[str, Any]) -> None:
    """Raise unless NumPy's keywords for the ufunc `name` all have their default values."""
    for key, value in options.items():
        if key not in _UFUNC_DEFAULTS:
            raise TypeError(f"{name} has no keyword argument {key!r}")
        default = _UFUNC_DEFAULTS[key]
        if type(value) is not type(default) or value != default:
            error = NotImplementedError if np_ufunc_legal_option(key, value) else TypeError
            raise error(f"{name} supports only {key}={default!r}, not {value!r}")
