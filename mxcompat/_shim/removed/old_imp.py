"""The part of the module `imp` with which scripts load their settings and reload their modules."""

from __future__ import annotations

import importlib.util
import os
import sys
from importlib import reload as reload
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType
from typing import IO

PY_SOURCE, C_EXTENSION, PKG_DIRECTORY = 1, 3, 5

new_module = ModuleType
Description = tuple[str, str, int]


def _execute(name: str, path: str, loader: SourceFileLoader | None = None) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a module", name=name)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load_source(name: str, pathname: str, file: IO[str] | None = None) -> ModuleType:
    """Run the source at `pathname`, which `file` has open, as the module `name`."""
    return _execute(name, pathname, SourceFileLoader(name, os.fspath(pathname)))


def find_module(
    name: str, path: list[str] | None = None
) -> tuple[IO[bytes] | None, str, Description]:
    """The arguments for `load_module`, after the name. The caller closes the file."""
    spec = importlib.util.find_spec(name) if path is None else PathFinder.find_spec(name, path)
    if spec is None or not spec.has_location or spec.origin is None:
        raise ImportError(f"No module named {name!r} is in a file", name=name)
    if spec.submodule_search_locations:
        return None, os.path.dirname(spec.origin), ("", "", PKG_DIRECTORY)
    suffix = os.path.splitext(spec.origin)[1]
    kind = PY_SOURCE if suffix == ".py" else C_EXTENSION
    return open(spec.origin, "rb"), spec.origin, (suffix, "rb", kind)


def load_module(
    name: str, file: IO[bytes] | None, filename: str, details: Description
) -> ModuleType:
    """Load what `find_module` found."""
    is_package = details[2] == PKG_DIRECTORY
    return _execute(name, os.path.join(filename, "__init__.py") if is_package else filename)
