"""Names that old scripts use, and that NumPy and the standard library have since removed."""

from __future__ import annotations

import collections
import collections.abc
import math
from typing import Any

from .hooks import after_import

_BUILTINS = {"int": int, "float": float, "complex": complex, "object": object, "str": str}
_BUILTINS |= {"bool": bool, "long": int, "unicode": str}
_RENAMED = {
    "float_": "float64", "complex_": "complex128", "cfloat": "complex128", "unicode_": "str_",
    "string_": "bytes_", "longfloat": "longdouble", "bool8": "bool_", "int0": "intp",
    "uint0": "uintp", "NaN": "nan", "NAN": "nan", "Inf": "inf", "Infinity": "inf", "infty": "inf",
    "PINF": "inf", "product": "prod", "cumproduct": "cumprod", "alltrue": "all", "sometrue": "any",
    "round_": "round", "row_stack": "vstack", "trapz": "trapezoid", "mat": "asmatrix",
}  # fmt: skip
_EXCEPTIONS = ("AxisError", "ComplexWarning", "RankWarning", "VisibleDeprecationWarning")


def _restore_numpy(np: Any) -> None:
    present = vars(np)
    aliases: dict[str, Any] = {
        **_BUILTINS,
        **{old: present[new] for old, new in _RENAMED.items() if new in present},
        **{name: getattr(present.get("exceptions"), name, None) for name in _EXCEPTIONS},
        "NINF": -math.inf,
        "PZERO": 0.0,
        "NZERO": -0.0,
        "math": math,
        "alen": len,
        "asscalar": lambda a: a.item(),
        "asfarray": lambda a, dtype=float: np.asarray(
            a, dtype if np.dtype(dtype).kind in "fc" else float
        ),
        "in1d": lambda ar1, *args, **kwargs: np.isin(ar1, *args, **kwargs).ravel(),
        "msort": lambda a: np.sort(a, axis=0),
    }
    for name, value in aliases.items():
        if value is not None:
            present.setdefault(name, value)


def _restore_threading(threading: Any) -> None:
    threading.Thread.isAlive = threading.Thread.is_alive  # MXNet's launchers call it.


def install() -> None:
    """Put the names back. NumPy is not imported for this; it gets its own when it loads."""
    for name in collections.abc.__all__:
        if not hasattr(collections, name):
            setattr(collections, name, vars(collections.abc)[name])
    after_import("numpy", _restore_numpy)
    after_import("threading", _restore_threading)
