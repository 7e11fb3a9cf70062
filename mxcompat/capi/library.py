"""Compiling libmxnet.so: `startup.c`, `bridge.c`, and a stub for each function in the table."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .._core import files
from .._core.errors import MXNetError
from . import invoking, startup
from .marshal import RAW_POINTER
from .table import FUNCTIONS, Function

# Python cannot be started twice, so the library must never be unloaded.
_FLAGS = "-shared -fPIC -fvisibility=hidden -pthread -Wl,-z,nodelete -Wl,-soname,libmxnet.so"
#: How Py_BuildValue names each type of parameter. Addresses and `size_t` are `unsigned long`.
_FORMATS = {"void*": "k", "int": "i", "bool": "i", "uint32_t": "I", "int64_t": "L", "uint64_t": "K"}


def _compiler() -> list[str]:
    chosen = os.environ.get("CC")
    for command in [shlex.split(chosen)] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if command and shutil.which(command[0]):
            return command
    found = f"CC is {chosen!r}, which does not exist" if chosen else "there is no cc, gcc or clang"
    raise MXNetError(
        f"building libmxnet.so needs a C compiler, and {found}. Install one, or set CC"
    )


def _literal(text: str) -> str:
    """`text` as a C string literal."""
    return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(text)) + '"'


def _stub(function: Function) -> str:
    """A definition with the machine's types alone. Python checks the true prototype."""
    name, names, kinds = function.__name__, list(function.parameters), function.parameters.values()
    types = ["void*" if kind.raw is RAW_POINTER else kind.spelling for kind in kinds]
    formats = "".join(_FORMATS[spelling] for spelling in types)
    arguments = [name, f'"{function!r}"', f'"({formats})"', *names]
    macro = "TIDYING_STUB" if function.releases else "STUB"
    if function.getter:
        # The last pointer leads to one value, or to the array of a shape's sizes.
        value = list(kinds)[-1].spelling.removesuffix("*")
        macro = "SHAPE_GETTER" if value.startswith("const") else "GETTER"
        arguments.insert(0, f"sizeof({value.removesuffix('*') if macro != 'GETTER' else value})")
    elif function.body is invoking.invoke_operator:
        macro = "INVOKING_STUB"
        arguments.insert(0, f"({', '.join([*names, 'NULL'][:9])})")
    declared = ", ".join(map("{} {}".format, types, names)) or "void"
    return f"EXPORT int {name}({declared}) {{ {macro}({', '.join(arguments)}) }}"


def source() -> str:
    """The C source of a library whose default environment is the one that is running."""
    try:
        libpython = startup.libpython()
    except LookupError as error:
        raise MXNetError(f"building {error}") from None
    # The first entry is the folder of a script, unless it is how mxcompat itself was found.
    folders = [*sys.path[1:], str(Path(__file__).resolve().parents[2])]
    script = Path(startup.__file__).read_text("utf-8")
    settings = {
        "INTERPRETER": sys.executable,
        "LIBPYTHON": str(libpython),
        "ENVIRONMENT": startup.environment(folders),
        "STARTUP": script,
        "STARTUP_LITERAL": ascii(script),
        "RELEASE_LITERAL": ascii(startup.release()),
    }
    return "\n".join(
        [
            *(f"#define {name} {_literal(value)}" for name, value in settings.items()),
            *(Path(__file__).with_name(name).read_text() for name in ("startup.c", "bridge.c")),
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
