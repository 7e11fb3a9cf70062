"""`mxcompat run`: start a script with `mxnet` meaning mxcompat."""

from __future__ import annotations

import argparse
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._core.errors import MXNetError

_START_UP = Path(__file__).resolve().parent.parent / "_shim" / "site"


def register(add: Any) -> None:
    """Declare the command."""
    summary = "run a script, and the Pythons that it starts, on mxcompat"
    command = add("run", summary, "train.py --epochs 3", handle)
    command.usage = "mxcompat run (SCRIPT | -m MODULE) [ARGS ...]"
    command.add_argument("program", nargs="+", help="a script or -m MODULE, and its arguments")


def names_a_program(words: Sequence[str]) -> bool:
    """Whether `words` begin with a script or a module."""
    return bool(words) and (len(words) > 1 if words[0] == "-m" else not words[0].startswith("-"))


def handle(arguments: argparse.Namespace) -> int:
    """Become the program, so that its signals and its exit status are its own."""
    program = arguments.program
    if program[0] != "-m" and not os.path.exists(program[0]):
        raise MXNetError(f"cannot run {program[0]}: there is no such file")
    folders = filter(None, [str(_START_UP), os.environ.get("PYTHONPATH")])
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}
    command = [sys.executable, *program]
    if os.name == "posix":
        os.execve(sys.executable, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the script too, which decides.
    return subprocess.call(command, env=environment)
