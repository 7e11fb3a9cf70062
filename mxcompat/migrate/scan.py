"""`check`: the MXNet names in a code base that we lack or treat differently. Nothing is run."""

from __future__ import annotations

import ast
import dataclasses
import functools
import importlib
import importlib.util
import json
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from .._core import files
from .._core.errors import MXNetError

#: Patterns over full names, with `nd`, `sym` and the like spelled out.
_DIFFERENCES = {
    r"(\w+\.)*random\.seed": "random streams are PyTorch's, so a seed gives other numbers",
    r".*\.(Sync)?BatchNorm(_v1)?": "moving statistics are updated in forward, as on a GPU",
    r"engine\.\w+": "there is no engine to tune, so this has no effect on speed",
    r"ndarray\.waitall": "errors are raised by the call that causes them, not here",
}
#: Methods that only MXNet's classes have, so that the receiver need not be known.
_MISSING_METHODS = dict.fromkeys(("optimize_for", "get_backend_symbol"), "no subgraph back ends")
_SKIPPED_FOLDERS = {"site-packages", "node_modules", "__pycache__"}


@dataclasses.dataclass(frozen=True, order=True)
class Finding:
    """One use of a name. In a notebook, `line` counts within the cell that `path` names."""

    path: str
    line: int
    name: str
    kind: Literal["missing", "different", "unreadable"]
    note: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.kind}: {self.name}: {self.note}"


def _member(module: ModuleType, name: str) -> Any:
    try:
        return getattr(module, name)
    except AttributeError:
        dotted = f"{module.__name__}.{name}"
        if not hasattr(module, "__path__") or importlib.util.find_spec(dotted) is None:
            raise
        return importlib.import_module(dotted)


@functools.cache
def _verdict(dotted: str) -> tuple[str, Any, str] | None:
    """(name, kind, note) for a name under `mxnet`, as far as modules and classes lead."""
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


class _Uses(ast.NodeVisitor):
    """Collects the dotted names that begin with something imported from `mxnet`."""

    def __init__(self) -> None:
        self.aliases: dict[str, str] = {}
        self.starred: list[str] = []
        self.found: list[tuple[int, str]] = []

    def _dotted(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            base = self._dotted(node.value)
            return base and f"{base}.{node.attr}"
        if not isinstance(node, ast.Name):
            return None
        offered = (f"{module}.{node.id}" for module in self.starred)
        present = (name for name in offered if (_verdict(name) or "  ")[1] != "missing")
        return self.aliases.get(node.id) or next(present, None)

    def _bind(self, local: str, dotted: str | None) -> None:
        if dotted and dotted.partition(".")[0] == "mxnet":
            self.aliases[local] = dotted
        else:
            self.aliases.pop(local, None)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            top = alias.name.partition(".")[0]
            self._bind(alias.asname or top, alias.name if alias.asname else top)
            if top == "mxnet":
                self.found.append((alias.lineno, alias.name))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = "" if node.level else node.module or ""
        for alias in node.names:
            self._bind(alias.asname or alias.name, f"{module}.{alias.name}")
            if module.partition(".")[0] == "mxnet":
                self.found.append((alias.lineno, f"{module}.{alias.name}"))
                self.starred += [module] * (alias.name == "*")

    def visit_Assign(self, node: ast.Assign) -> None:
        self.generic_visit(node)
        for target in node.targets:
            if isinstance(target, ast.Name):
                self._bind(target.id, self._dotted(node.value))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        outer = dict(self.aliases)
        for argument in (*node.args.args, *node.args.kwonlyargs):
            self._bind(argument.arg, None)
        if node.name == "hybrid_forward" and len(node.args.args) > 1:
            self._bind(node.args.args[1].arg, "mxnet.ndarray")
        self.generic_visit(node)
        self.aliases = outer

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load) and (dotted := self._dotted(node)):
            self.found.append((node.lineno, dotted))

    def visit_Attribute(self, node: ast.Attribute) -> None:
        if node.attr in _MISSING_METHODS:
            self.found.append((node.end_lineno or node.lineno, f".{node.attr}"))
        if isinstance(node.ctx, ast.Load) and (dotted := self._dotted(node)):
            self.found.append((node.lineno, dotted))
        else:
            self.generic_visit(node)


def _pieces(path: Path) -> Iterator[tuple[str, str | bytes]]:
    """A script whole, or each code cell of a notebook, with what to call it."""
    if path.suffix != ".ipynb":
        yield str(path), path.read_bytes()
        return
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        if cell["cell_type"] == "code":
            yield (
                f"{path}[cell {number}]",
                re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", "".join(cell["source"])),
            )


def _parse(source: str | bytes) -> ast.Module:
    if isinstance(source, bytes) and source[:2] in (b"\xff\xfe", b"\xfe\xff"):
        source = source.decode("utf-16")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)


def _check_file(path: Path) -> Iterator[Finding]:
    uses = _Uses()
    try:
        for label, source in _pieces(path):
            try:
                uses.visit(_parse(source))
            except SyntaxError as error:
                yield Finding(label, error.lineno or 1, "(syntax)", "unreadable", error.msg)
            for line, dotted in uses.found:
                if dotted.startswith("."):
                    yield Finding(label, line, dotted[1:], "missing", _MISSING_METHODS[dotted[1:]])
                elif verdict := _verdict(dotted):
                    yield Finding(label, line, *verdict)
            uses.found.clear()
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        yield Finding(str(path), 1, "(file)", "unreadable", str(error))


def _scripts(root: Path) -> Iterator[Path]:
    for folder, children, names in os.walk(root):
        children[:] = (x for x in children if not x.startswith(".") and x not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in names if name.endswith((".py", ".ipynb")))


def check(path: files.FileName) -> list[Finding]:
    """The findings in a script, a notebook or a folder of them, by file and line."""
    root = Path(path)
    if not root.exists():
        raise MXNetError(f"cannot check {root}: there is no such file or folder")
    scripts = _scripts(root) if root.is_dir() else [root]
    return sorted({finding for script in scripts for finding in _check_file(script)})
