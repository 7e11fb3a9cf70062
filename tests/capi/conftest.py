"""Building libmxnet.so and C programs, and running those on our library or on the real one."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from mxcompat import MXNetError
from mxcompat.capi import FUNCTIONS, library

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture(scope="session")
def ours(tmp_path_factory):
    """The folder of our libmxnet.so."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    try:
        library._libpython()
    except MXNetError as error:
        pytest.skip(str(error))
    return library.build(tmp_path_factory.mktemp("lib")).parent


@pytest.fixture(scope="session")
def real(reference_python):
    """The folder of the real libmxnet.so, which also holds MXNet's headers."""
    source = "import importlib.util as u; print(u.find_spec('mxnet').origin)"
    return Path(subprocess.check_output([reference_python, "-I", "-c", source], text=True)).parent


@pytest.fixture(scope="session")
def header_flags(request, tmp_path_factory):
    """How to find MXNet's headers, or stand-ins made from our table where they are missing."""
    try:
        return [f"-I{request.getfixturevalue('real')}/include"]
    except pytest.skip.Exception:
        folder = tmp_path_factory.mktemp("include")
    prototypes = "".join(f"{function!r};\n" for function in FUNCTIONS.values())
    for name in ("mxnet/c_api.h", "mxnet/c_predict_api.h", "nnvm/c_api.h"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f'#include "{PROGRAMS / "stand_in.h"}"\n{prototypes}')
    # The table does not say what is const.
    return [f"-I{folder}", "-w", "-Wno-incompatible-pointer-types"]


@pytest.fixture(scope="session")
def compiled(ours, header_flags, tmp_path_factory):
    """Compiles C files into a program that takes its libmxnet.so from LD_LIBRARY_PATH."""

    def compile_files(*sources):
        program = tmp_path_factory.mktemp("bin") / "program"
        linking = f"-L{ours}", "-lmxnet", "-pthread"
        subprocess.run(["cc", *header_flags, *sources, *linking, "-o", program], check=True)
        return program

    return compile_files


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a command, in a new folder, on the libmxnet.so in the folder `on`."""

    def run_command(*command, on, **variables):
        # MXNet may be called from several threads only with the naive engine.
        settings = {"MXNET_ENGINE_TYPE": "NaiveEngine", "MXNET_SUBGRAPH_BACKEND": "NONE"}
        env = os.environ | settings | {"LD_LIBRARY_PATH": str(on)} | variables
        folder = tmp_path_factory.mktemp("run")
        return subprocess.run(
            command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=300
        )

    return run_command
