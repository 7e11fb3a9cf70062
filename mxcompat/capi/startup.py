"""How libmxnet.so finds and loads mxcompat. The library holds this text, and runs it in a Python
that may have no mxcompat, so it imports only the standard library.

As a script it describes the Python that runs it: the one that MXCOMPAT_PYTHON names.
"""

from __future__ import annotations

import contextlib
import ctypes
import importlib.metadata
import importlib.util
import json
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


def libpython() -> Path:
    """The shared library of this interpreter. It may exist even if the interpreter is static."""
    variable = sysconfig.get_config_var
    stem = f"libpython{variable('LDVERSION')}.so"
    # The prefix comes first: the other two say where Python was, before it was moved.
    folders = [Path(sys.base_prefix, "lib"), variable("LIBDIR"), variable("LIBPL")]
    for folder in filter(None, folders):
        for name in (f"{stem}.1.0", stem):
            if Path(folder, name).is_file():
                return Path(folder, name)
    raise LookupError(
        f"libmxnet.so needs {stem}, and {sys.executable} has none. Install your system's "
        "libpython package, or use a Python that was configured with --enable-shared"
    )


def environment(folders: list[str]) -> str:
    """As JSON: the version of this Python, and the `folders` from which it imports."""
    return json.dumps([sys.version_info[:2], [x for x in folders if os.path.isabs(x)]])


def release() -> str:
    """The version of mxcompat that is installed."""
    try:
        return importlib.metadata.version("mxcompat")
    except importlib.metadata.PackageNotFoundError:
        return "(not installed)"


def _load_linked_libraries() -> None:
    """Load PyTorch's libraries from where they really are, if it has only links to them.

    Conda's find what they need through the search path of `python`, which a C program lacks.
    """
    torch = importlib.util.find_spec("torch")
    if torch is None or torch.origin is None:
        return
    modes = {"libtorch_global_deps.so": os.RTLD_GLOBAL, "libtorch_python.so": os.RTLD_LOCAL}
    for name, mode in modes.items():
        if (link := Path(torch.origin).with_name("lib") / name).is_symlink():
            ctypes.CDLL(str(link.resolve()), mode)


class _OwnPackages:
    """Finds our environment's packages for mxcompat, and hides them from a Python host.

    A host with an old NumPy, such as MXNet's own package, would break on the first that it tried.
    """

    def __init__(self, folders: list[str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None))
        if path is None and any(caller.partition(".")[0] == "mxcompat" for caller in callers):
            return PathFinder.find_spec(name, self._folders)
        return None


@contextlib.contextmanager
def _importing_from(folders: list[str], has_host: bool) -> Iterator[None]:
    added = [folder for folder in dict.fromkeys(folders) if folder not in sys.path]
    sys.path += added
    try:
        yield
    finally:
        if has_host:
            sys.path[:] = [folder for folder in sys.path if folder not in added]
            sys.meta_path.append(_OwnPackages(added))


def connect(built_by: str, described: int, connected: int, has_host: int) -> None:
    """Load mxcompat from the environment whose JSON is at `described`, and tell the C function
    at `connected` either how to find its functions, or why it failed. `has_host` says that the
    interpreter belongs to a Python program.
    """
    report = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)(connected)
    try:
        version, folders = json.loads(ctypes.string_at(described))
        loadable = folders if list(sys.version_info[:2]) == version else []
        with _importing_from(loadable, bool(has_host)):
            if importlib.util.find_spec("mxcompat") and release() != built_by:
                raise ImportError(
                    f"it has mxcompat {release()}, and this libmxnet.so was built by {built_by}. "
                    "Install that version, or run `mxcompat build-lib` again"
                )
            _load_linked_libraries()
            from mxcompat.capi import bridge
        report(bridge.find, None)
    except BaseException as error:
        report(None, f"{sys.executable} cannot load mxcompat: {error}".encode(errors="replace"))


if __name__ == "__main__":
    # Three C strings: a mark that a Python wrote them, libpython or why there is none, and JSON.
    try:
        found = str(libpython())
    except LookupError as error:
        found = str(error)
    sys.stdout.buffer.write(os.fsencode(f"python\0{found}\0{environment(sys.path)}\0"))
