"""Compiling libmxnet.so: `bridge.c`, and a stub for each function in the table."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import torch

from .._core import files
from .._core.errors import MXNetError
from .table import FUNCTIONS, Function

# Run in the Python that the library starts or finds. `connected` is the address of a C function.
_BOOTSTRAP = """
import ctypes, sys
connected = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)(connected)
try:
    if sys.version_info[:2] == {version!a}:
        sys.path += [folder for folder in {path!a} if folder not in sys.path]
        for library, mode in {libraries!a}:
            ctypes.CDLL(library, mode)
    from mxcompat.capi import bridge
    connected(bridge.find, None)
except BaseException as error:
    connected(None, ascii(f"{{sys.executable}} cannot load mxcompat: {{error}}")[1:-1].encode())
"""
# Python cannot be started twice, so the library must never be unloaded.
_FLAGS = "-shared -fPIC -fvisibility=hidden -pthread -Wl,-z,nodelete -Wl,-soname,libmxnet.so"


def _compiler() -> list[str]:
    chosen = os.environ.get("CC")
    for command in [shlex.split(chosen)] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if command and shutil.which(command[0]):
            return command
    found = f"CC is {chosen!r}, which does not exist" if chosen else "there is no cc, gcc or clang"
    raise MXNetError(
        f"building libmxnet.so needs a C compiler, and {found}. Install one, or set CC"
    )


def _libpython() -> Path:
    """The shared library of this interpreter. It may exist even if the interpreter is static."""
    variable = sysconfig.get_config_var
    stem = f"libpython{variable('LDVERSION')}.so"
    folders = [variable("LIBDIR"), variable("LIBPL"), Path(sys.base_prefix, "lib")]
    for folder in filter(None, folders):
        for name in (f"{stem}.1.0", stem):
            if Path(folder, name).is_file():
                return Path(folder, name)
    raise MXNetError(
        f"building libmxnet.so needs {stem}, and {sys.executable} has none. Install your system's "
        "libpython package, or use a Python that was configured with --enable-shared"
    )


def _linked_libraries() -> list[tuple[str, int]]:
    """Where PyTorch's libraries really are, if it has only links to them, and how to load each.

    Conda's find what they need through the search path of `python`, which a C program lacks.
    """
    folder = Path(torch.__file__).with_name("lib")
    modes = {"libtorch_global_deps.so": os.RTLD_GLOBAL, "libtorch_python.so": os.RTLD_LOCAL}
    links = ((folder / name, mode) for name, mode in modes.items())
    return [(str(link.resolve()), mode) for link, mode in links if link.is_symlink()]


def _literal(text: str) -> str:
    """`text` as a C string literal."""
    return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(text)) + '"'


def _stub(function: Function) -> str:
    head = function.__name__, f'"{function!r}"', f"{function.releases:d}"
    return f"EXPORT {function!r} {{ STUB({', '.join((*head, *function.parameters))}) }}"


def source() -> str:
    """The C source of a library for the Python environment that is running."""
    # The first entry is the folder of a script, unless it is how mxcompat itself was found.
    root = str(Path(__file__).resolve().parents[2])
    path = [folder for folder in sys.path[1:] if os.path.isabs(folder)] + [root]
    version = tuple(sys.version_info[:2])
    bootstrap = _BOOTSTRAP.format(version=version, path=path, libraries=_linked_libraries())
    settings = {
        "INTERPRETER": sys.executable,
        "LIBPYTHON": str(_libpython()),
        "BOOTSTRAP": repr(bootstrap),
    }
    return "\n".join(
        [
            *(f"#define {name} {_literal(value)}" for name, value in settings.items()),
            Path(__file__).with_name("bridge.c").read_text(),
            *map(_stub, FUNCTIONS.values()),
        ]
    )


def build(directory: files.FileName) -> Path:
    """Compile `directory`/libmxnet.so, which runs on this Python environment. Returns its path."""
    if not sys.platform.startswith("linux"):
        raise MXNetError(f"libmxnet.so can be built on Linux only, not on {sys.platform}")
    compiler, text, target = _compiler(), source(), Path(directory, "libmxnet.so")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, target.name)
        command = [*compiler, *_FLAGS.split(), "-x", "c", "-", "-o", str(draft), "-ldl"]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        if done.returncode:
            raise MXNetError(f"{compiler[0]} could not compile libmxnet.so:\n{done.stderr[-2000:]}")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise MXNetError(f"cannot create {target.parent}: {error.strerror}") from error
        with files.replacing(target) as stream:
            stream.write(draft.read_bytes())
    return target
