"""MXNet 1.9.1 over PyTorch. Use it as `import mxnet as mx` or `import mxcompat as mx`."""

from __future__ import annotations

import importlib
import os
import pkgutil
from typing import Any

#: The MXNet that this behaves as. mxcompat's own version is in its package metadata.
__version__ = "1.9.1"

# Everything loads on first use, so that commands such as `mxcompat run` start without PyTorch.
_SHORT_NAMES = {
    "nd": "ndarray",
    "sym": "symbol",
    "np": "numpy",
    "npx": "numpy_extension",
    "rnd": "random",
    "init": "initializer",
    "viz": "visualization",
    "mon": "monitor",
    "mod": "module",
    "img": "image",
    "kv": "kvstore",
}
_MEMBERS = {
    "MXNetError": "base",
    "AttrScope": "attribute",
    **dict.fromkeys(
        ("Context", "current_context", "cpu", "gpu", "cpu_pinned", "cpu_shared"), "context"
    ),
    **dict.fromkeys(("is_np_shape", "set_np_shape", "np_shape", "use_np_shape"), "util"),
    **dict.fromkeys(("is_np_array", "np_array", "use_np_array", "use_np"), "util"),
}
_MODULES = {module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"}

__all__ = sorted(
    {*_MEMBERS, *_MODULES, *(name for name, module in _SHORT_NAMES.items() if module in _MODULES)}
    - {"capi", "cli", "cpp", "horovod", "migrate"}
)


def __getattr__(name: str) -> Any:
    module = _MEMBERS.get(name) or _SHORT_NAMES.get(name, name)
    if module not in _MODULES:
        raise AttributeError(f"mxcompat has no attribute {name!r}")
    value = importlib.import_module(f"{__name__}.{module}")
    return globals().setdefault(name, getattr(value, name) if name in _MEMBERS else value)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _play_role() -> None:
    """Launchers run the training script in every role, and only workers may get past its import."""
    if os.environ.get("DMLC_ROLE", "worker") != "worker":
        __getattr__("kvstore").kvstore_server._init_kvstore_server_module()


# `mxcompat run` loads this package while Python starts, which is too early to exit.
if not globals().get("_is_preloaded"):
    _play_role()
