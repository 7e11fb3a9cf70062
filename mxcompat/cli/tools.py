"""`mxcompat inspect`, `mxcompat check` and `mxcompat build-lib`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from typing import Any


def register(add: Any) -> None:
    """Declare the commands."""
    command = add(
        "inspect", "show what a .params, graph or .rec file holds", "net.params", _inspect
    )
    command.add_argument("file", metavar="FILE")
    command.add_argument("--json", action="store_true", help="print JSON instead of a table")

    summary = "list what in a code base is missing, removed or different here"
    command = add("check", summary, "src/", _check)
    command.add_argument("path", metavar="PATH", help="a script, a notebook or a folder")

    summary = "write a libmxnet.so and its headers for C and C++ programs"
    command = add("build-lib", summary, "-o lib", _build_lib)
    command.add_argument("-o", dest="folder", required=True, metavar="DIR", help="where to write")


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return str(tuple(value))
    # A name from the file must not be able to move the cursor.
    return value if isinstance(value, str) and value.isprintable() else repr(value)


def _table(rows: Sequence[dict[str, Any]]) -> None:
    lines = [list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  " + "  ".join(map(str.ljust, line, widths)).rstrip())


def _inspect(arguments: argparse.Namespace) -> int:
    from ..migrate import inspect

    report = inspect(arguments.file)
    if arguments.json:
        print(json.dumps(report, indent=2))
        return 0
    for key, value in report.items():
        if not isinstance(value, list):
            print(f"{key}: {_cell(value)}")
        elif value and isinstance(value[0], dict):
            print(f"{key}:")
            _table(value)
        else:
            print(f"{key}: {', '.join(map(_cell, value)) or 'none'}")
    return 0


def _check(arguments: argparse.Namespace) -> int:
    from ..migrate import check

    findings = check(arguments.path)
    for finding in findings:
        print(finding)
    blocking = sum(finding.stops_it for finding in findings)
    print(f"{blocking} missing, removed or unreadable; {len(findings) - blocking} other")
    return int(blocking > 0)


def _build_lib(arguments: argparse.Namespace) -> int:
    from ..capi.kit import build

    print(f"Wrote {build(arguments.folder)}, with include/, mxnet.pc and cmake/ beside it")
    return 0
