"""All that a C or C++ build needs: libmxnet.so, headers, a pkg-config file and a CMake package.

`files/` is copied as it is, but that in a file named `*.in` each @NAME@ becomes generated text.
"""

from __future__ import annotations

import re
from pathlib import Path

from ... import __version__
from ..._core import files
from ..._core.errors import MXNetError
from .. import library
from . import c_headers, op_header

_FILES = Path(__file__).with_name("files")
#: Headers that programs include by name, and the one of ours that has their contents.
_ALIASES = {
    "mxnet/c_api_test.h": "mxnet/c_api.h",
    "mxnet-cpp/op_util.h": "mxnet-cpp/base.h",
    **{
        f"mxnet-cpp/{name}.hpp": f"mxnet-cpp/{name}.h"
        for name in "executor io kvstore monitor ndarray operator optimizer symbol".split()  # noqa: SIM905
    },
}


def texts() -> dict[str, str]:
    """Every file of the kit but the library, by its path there."""
    generated = {"VERSION": __version__, "OPERATORS": op_header.functions()}
    generated |= c_headers.declarations()
    found = {f"include/{old}": f'#include "{new}"\n' for old, new in _ALIASES.items()}
    for path in sorted(filter(Path.is_file, _FILES.rglob("*"))):
        text = path.read_text("utf-8")
        if path.suffix == ".in":
            text = re.sub(r"@([A-Z_]+)@", lambda match: generated[match[1]], text)
        found[path.relative_to(_FILES).as_posix().removesuffix(".in")] = text
    return found


def build(directory: files.FileName) -> Path:
    """Write the kit into `directory`, and return the path of its libmxnet.so."""
    built = library.build(directory)
    for name, text in texts().items():
        path, content = Path(directory, name), text.encode()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise MXNetError(f"cannot create {path.parent}: {error.strerror}") from error
        # A header that is as it was keeps its time, so that `make` does not rebuild everything.
        if not path.is_file() or path.read_bytes() != content:
            with files.replacing(path) as stream:
                stream.write(content)
    return built
