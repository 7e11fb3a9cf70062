"""Running a function on a module as soon as that module has been imported."""

from __future__ import annotations

import importlib.abc
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Hook = Callable[[ModuleType], None]


class _HookedLoader(importlib.abc.Loader):
    def __init__(self, loader: Any, hooks: list[Hook]) -> None:
        self._loader, self._hooks = loader, hooks

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        for hook in self._hooks:
            hook(module)


class _HookFinder(importlib.abc.MetaPathFinder):
    def __init__(self) -> None:
        self.hooks: dict[str, list[Hook]] = {}

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        names = fullname, f"{fullname.partition('.')[0]}.*"
        if not (hooks := [hook for name in names for hook in self.hooks.get(name, ())]):
            return None
        others = (x for x in sys.meta_path if x is not self and hasattr(x, "find_spec"))
        spec = next(filter(None, (x.find_spec(fullname, path, target) for x in others)), None)
        if spec is not None and spec.loader is not None:
            spec.loader = _HookedLoader(spec.loader, hooks)
        return spec


_finder = _HookFinder()


def after_import(name: str, hook: Hook) -> None:
    """Call `hook` on the module `name`: now if it is loaded, else when it is.

    `package.*` stands for each module below a top-level package.
    """
    if sys.modules.get(name):
        hook(sys.modules[name])
        return
    if name.endswith(".*"):
        for loaded in [module for key, module in sys.modules.items() if key.startswith(name[:-1])]:
            hook(loaded)
    _finder.hooks.setdefault(name, []).append(hook)
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
