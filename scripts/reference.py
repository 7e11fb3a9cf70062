"""The interpreter that holds the real MXNet, for the scripts that compare with it."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def python() -> str:
    """Its path: that of `make reference`, unless MXCOMPAT_REFERENCE_PYTHON names another."""
    path = os.environ.get("MXCOMPAT_REFERENCE_PYTHON") or ROOT / ".reference/bin/python"
    if not os.path.exists(path):
        sys.exit("this needs the real MXNet: run `make reference`")
    return os.path.abspath(path)


def run(*arguments: str | Path) -> str:
    """Run it and return what it prints. Graph fusion is off: it is wrong on some real graphs."""
    hidden = ("PYTHONPATH", "MXNET_LIBRARY_PATH")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env["MXNET_SUBGRAPH_BACKEND"] = "NONE"
    return subprocess.check_output([python(), "-B", *arguments], env=env, text=True)
