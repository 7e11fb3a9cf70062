"""`check`: what in a code base would stop it, or behave differently, here. Nothing is run."""

from __future__ import annotations

import ast
import builtins
import collections
import dataclasses
import functools
import importlib
import importlib.util
import itertools
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

import numpy as np

from .._core import files
from .._core.errors import MXNetError
from .._shim import incidental
from .._shim.removed import python2, table
from .uses import Use, Uses, parse

Kind = Literal["missing", "removed", "unreadable", "different", "restored"]
#: A name, what kind of finding it is, and a note.
Verdict = tuple[str, Kind, str]

#: Patterns over full names, with `nd`, `sym` and the like spelled out.
_DIFFERENCES = {
    r"(\w+\.)*random\.seed": "random streams are PyTorch's, so a seed gives other numbers",
    r".*\.(Sync)?BatchNorm(_v1)?": "moving statistics are updated in forward, as on a GPU",
    r"engine\.\w+": "there is no engine to tune, so this has no effect on speed",
    r"ndarray\.waitall": "errors are raised by the call that causes them, not here",
}
#: Methods that only MXNet's classes have, so that the receiver need not be known.
_BACKEND_METHODS = "optimize_for", "get_backend_symbol"
_SKIPPED_FOLDERS = {"site-packages", "node_modules", "__pycache__"}


@dataclasses.dataclass(frozen=True, order=True)
class Finding:
    """One use of a name that `check` reports. It prints as a compiler's message does.

    Attributes:
        path: The file; for a notebook, with the cell.
        line: The line, within the cell for a notebook.
        name: The full name that the code uses.
        kind: "missing", "removed", "unreadable", "restored" or "different".
        note: What is the matter with it.

    Example:
        >>> finding = Finding("train.py", 3, "mxnet.gone", "missing", "there is no such name")
        >>> print(finding.stops_it, finding)
        True train.py:3: missing: mxnet.gone: there is no such name
    """

    path: str
    line: int
    name: str
    kind: Kind
    note: str

    @property
    def stops_it(self) -> bool:
        """Whether the code would fail here, even under `mxcompat run`."""
        return self.kind not in ("different", "restored")

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.kind}: {self.name}: {self.note}"


def _member(module: ModuleType, name: str) -> Any:
    incidental.offer(module)
    try:
        return getattr(module, name)
    except AttributeError:
        dotted = f"{module.__name__}.{name}"
        if not hasattr(module, "__path__") or importlib.util.find_spec(dotted) is None:
            raise
        return importlib.import_module(dotted)


@functools.cache
def _mxnet_verdict(dotted: str) -> Verdict | None:
    """The verdict on a name under `mxnet`, as far as modules and classes lead."""
    value: Any = importlib.import_module("mxcompat")
    parts, full = dotted.split("."), ""
    for count, part in enumerate(parts[1:], 2):
        if not isinstance(value, (ModuleType, type)) or part == "*":
            break
        try:
            value = _member(value, part) if isinstance(value, ModuleType) else getattr(value, part)
        except AttributeError:
            return ".".join(parts[:count]), "missing", "mxcompat has no such name"
        is_ours = isinstance(value, ModuleType) and value.__name__.startswith("mxcompat.")
        full = value.__name__.removeprefix("mxcompat.") if is_ours else f"{full}.{part}"
    notes = (note for pattern, note in _DIFFERENCES.items() if re.fullmatch(pattern, full))
    return next(((dotted, "different", note) for note in notes), None)


def _exists(dotted: str) -> bool:
    """Whether `from module import *` brings a name that matters here."""
    if dotted.startswith("mxnet."):
        return (_mxnet_verdict(dotted) or "  ")[1] != "missing"
    return dotted in _removals() and not hasattr(builtins, dotted.rpartition(".")[2])


@functools.cache
def _removals() -> dict[str, list[table.Removal]]:
    """What the installed Python and NumPy lack, by name. Methods are under `.name` too."""
    rows = collections.defaultdict(list)
    for row in table.from_python() + table.from_numpy(np.__version__):
        rows[row.name].append(row)
        owner, _, name = row.name.rpartition(".")
        if re.search(r"\.([A-Z]\w*|ndarray)$", owner):
            rows[f".{name}"].append(row)
    return dict(rows)


def _has_form(call: ast.Call | None, form: str) -> bool:
    """Whether a call shows an old form. Those that depend on a value's type cannot be seen."""
    if call is None:
        return False
    if form == "bytes":
        return len(call.args) < 4 and all(keyword.arg != "sep" for keyword in call.keywords)
    if form == "mode U":
        return any(re.fullmatch("'[rb]*U[rb]*'", ast.unparse(x)) for x in call.args[1:2])
    return "=" in form and any(ast.unparse(x).startswith(form) for x in call.keywords)


def _age_verdict(use: Use, defined: set[str]) -> Verdict | None:
    """What Python 3, or a later Python or NumPy, did to a name."""
    scope, _, last = use.name.rpartition(".")
    if use.guarded or (scope in ("", "builtins") and last in defined and use.name != last):
        return None
    if scope == "builtins" and last in python2.BUILTINS:
        return last, "removed", python2.advice(python2.BUILTINS[last])
    if use.name.startswith(".") and last in python2.METHODS and use.call:
        return last, "removed", python2.advice(python2.METHODS[last])
    for name in itertools.accumulate(use.name.split("."), "{}.{}".format):
        if successor := python2.MODULES.get(name) or python2.MEMBERS.get(name):
            return name, "removed", python2.advice(successor)
        for row in _removals().get(name, ()):
            if _has_form(use.call, row.form) if row.form else (use.call or name[0] != "."):
                kind: Kind = "removed" if isinstance(row.cure, table.Lost) else "restored"
                label = f"{name}({row.form})" if row.form else name
                return label.removeprefix("builtins.").lstrip("."), kind, str(row)
    return None


def _verdict(use: Use, defined: set[str]) -> Verdict | None:
    if (method := use.name.rpartition(".")[2]) in _BACKEND_METHODS:
        return method, "different", "MKLDNN changes nothing, and other back ends raise"
    if use.name.partition(".")[0] == "mxnet":
        return _mxnet_verdict(use.name)
    return _age_verdict(use, defined)


def _pieces(path: Path) -> Iterator[tuple[str, str]]:
    """A script whole, or each code cell of a notebook, with what to call it."""
    if path.suffix != ".ipynb":
        data = path.read_bytes()
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            data = data.decode("utf-16").encode()
        yield str(path), importlib.util.decode_source(data)
        return
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        if cell["cell_type"] == "code":
            yield (
                f"{path}[cell {number}]",
                re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", "".join(cell["source"])),
            )


def _check_file(path: Path) -> Iterator[Finding]:
    uses = Uses(_exists)
    try:
        for label, source in _pieces(path):
            tree, faults = parse(source)
            for line, fault in faults:
                yield Finding(label, line, "(syntax)", "unreadable", fault)
            if tree:
                uses.visit(tree)
            for use in uses.found:
                if (verdict := _verdict(use, uses.defined)) and not _is_local(verdict[0], path):
                    yield Finding(label, use.line, *verdict)
            uses.found.clear()
    except (OSError, SyntaxError, ValueError, LookupError, TypeError, RecursionError) as error:
        yield Finding(str(path), 1, "(file)", "unreadable", str(error))


def _is_local(module: str, script: Path) -> bool:
    """Whether the script has a neighbour with the name of a removed module, such as `commands`."""
    return (script.parent / f"{module}.py").exists() or (script.parent / module).is_dir()


def _scripts(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = (x for x in children if not x.startswith(".") and x not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in names if name.endswith((".py", ".ipynb")))


def check(path: files.FileName) -> list[Finding]:
    """List what in a code base mxcompat lacks or treats differently, without running any of it.

    Args:
        path: A script, a notebook, or a folder of them.

    Returns:
        The findings, by file and line.

    Example:
        >>> _ = Path("old.py").write_text("import mxnet as mx; mx.nd.no_such_operator()")
        >>> [(finding.line, finding.kind) for finding in check("old.py")]
        [(1, 'missing')]
    """
    root = Path(path)
    if not root.exists():
        raise MXNetError(f"cannot check {root}: there is no such file or folder")
    scripts = _scripts(root) if root.is_dir() else [root]
    return sorted({finding for script in scripts for finding in _check_file(script)})
