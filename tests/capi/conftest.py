"""Building libmxnet.so and C programs, and running those on our library or on the real one."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from mxcompat.capi import kit, startup


@pytest.fixture(scope="session")
def ours(tmp_path_factory):
    """The folder of our libmxnet.so and its headers."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    try:
        startup.libpython()
    except LookupError as error:
        pytest.skip(str(error))
    return kit.build(tmp_path_factory.mktemp("kit")).parent


@pytest.fixture(scope="session")
def real(reference_python):
    """The folder of the real libmxnet.so, which also holds MXNet's headers."""
    source = "import importlib.util as u; print(u.find_spec('mxnet').origin)"
    return Path(subprocess.check_output([reference_python, "-I", "-c", source], text=True)).parent


@pytest.fixture(scope="session")
def compiled(ours, tmp_path_factory):
    """Compiles C or C++ files with our kit alone, into a program that takes its libmxnet.so from
    LD_LIBRARY_PATH.
    """

    def compile_files(*sources):
        program = tmp_path_factory.mktemp("bin") / "program"
        compiler = ["cc"] if sources[0].suffix == ".c" else ["c++", "-std=c++11"]
        if not shutil.which(compiler[0]):
            pytest.skip("needs a C++ compiler")
        flags = f"-I{ours}/include", "-Wall", "-Werror", f"-L{ours}", "-lmxnet", "-pthread"
        subprocess.run([*compiler, *sources, *flags, "-o", program], check=True)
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
