"""The `mxcompat` command. Each subcommand imports PyTorch only when it runs."""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from .._core.errors import MXNetError
from . import convert, doctor, im2rec, install, run, tools


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mxcompat",
        description="Run MXNet programs on PyTorch, and convert their checkpoints.",
        epilog="example: mxcompat run train.py --epochs 3",
    )
    parser.add_argument(
        "--version", action="version", version=f"mxcompat {doctor.version_of('mxcompat')}"
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, summary: str, example: str, handler: Any) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  mxcompat {name} {example}".rstrip(),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(handler=handler)
        return command

    for module in (run, install, convert, tools, im2rec, doctor):
        module.register(add)
    return parser


def _report(kind: str, message: str) -> None:
    """Print one line. Names come from users' files, so control characters are spelt out."""
    line = " ".join(message.splitlines())
    shown = "".join(x if x.isprintable() else ascii(x)[1:-1] for x in line)
    print(f"mxcompat: {kind}: {shown}", file=sys.stderr)


def _show_warning(message: Warning | str, *where: Any, **more: Any) -> None:
    _report("warning", str(message))


def _described(error: Exception) -> str:
    if isinstance(error, (MXNetError, OSError, ImportError)):
        return str(error)
    return f"{type(error).__name__}: {error} (PYTHONDEVMODE=1 shows where)"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 for success, 1 for a failure and 2 for bad usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    # Everything after the script belongs to the script, which argparse cannot promise.
    if words[:1] == ["run"] and run.names_a_program(words[1:]):
        arguments = argparse.Namespace(handler=run.handle, program=words[1:])
    else:
        arguments = _parser().parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # Names come from users' files.
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = int(arguments.handler(arguments))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _report("error", _described(error))
        return 1
    return status
