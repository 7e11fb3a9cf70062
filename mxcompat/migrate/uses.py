"""The imported names, methods and builtins that source code uses. Nothing is run."""

from __future__ import annotations

import ast
import contextlib
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

#: Python 2's syntax: a pattern within a line, and something in its place that Python 3 parses.
_OLD_SYNTAX = {
    "print statement": (r"(^|[:;])(\s*)print\b(?!\s*\([^%]*\)\s*$)\s*(>>)?", r"\1\2_ = "),
    "exec statement": (r"^(\s*)exec\s", r"\1_ = "),
    "except clause": (r"^(\s*except\b.*),\s*(\w+\s*:)", r"\1 as \2"),
    "raise statement": (r"^(\s*)raise(\s+[\w.]+\s*,)", r"\1_ = \2"),
    "long integer": (r"\b(\d+)[lL]\b", r"\1"),
    "octal number": (r"(?<![\w.])0(\d+)\b", r"0o\1"),
    "<> operator": ("<>", "!="),
    "ur string": (r"\bur(['\"])", r"r\1"),
    "backquotes": ("`(.*?)`", r"repr(\1)"),
}
_MOST_SYNTAX_ERRORS = 100
_VERSION_TEST = re.compile(r"version|\bpy_?[23]|python_?[23]", re.IGNORECASE)
_FALLBACK_ERRORS = re.compile(r"Import|ModuleNotFound|Name|Attribute")


def parse(source: str) -> tuple[ast.Module | None, list[tuple[int, str]]]:
    """The tree, if there is one once Python 2's syntax is set aside, and each fault by line."""
    lines, faults = source.split("\n"), list[tuple[int, str]]()
    while len(faults) < _MOST_SYNTAX_ERRORS:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse("\n".join(lines)), faults
        except SyntaxError as error:
            number, message = min(error.lineno or 1, len(lines)), error.msg
        for what, (pattern, replacement) in _OLD_SYNTAX.items():
            lines[number - 1], count = re.subn(pattern, replacement, lines[number - 1])
            if count:
                faults.append((number, f"this is Python 2's {what}"))
                break
        else:
            return None, [*faults, (number, message)]
    return None, faults


class Use(NamedTuple):
    """A dotted name, `.method` for a receiver that is not known, or `builtins.name`.

    A use is `guarded` if the code provides for another Python or NumPy there.
    """

    line: int
    name: str
    guarded: bool
    call: ast.Call | None = None


class Uses(ast.NodeVisitor):
    """Follows imports and plain assignments. `exists` tells what a `from x import *` brings."""

    def __init__(self, exists: Callable[[str], bool]) -> None:
        self.found: list[Use] = []
        #: Every name that the code itself gives to something.
        self.defined: set[str] = set()
        self._exists = exists
        self._aliases: dict[str, str] = {}
        self._starred: list[str] = []
        self._guarded = False

    def _note(self, line: int, name: str, call: ast.Call | None = None) -> None:
        self.found.append(Use(line, name, self._guarded, call))

    def _dotted(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            base = self._dotted(node.value)
            return base and f"{base}.{node.attr}"
        if not isinstance(node, ast.Name):
            return None
        offered = (f"{module}.{node.id}" for module in self._starred)
        return self._aliases.get(node.id) or next(filter(self._exists, offered), None)

    def _bind(self, local: str, dotted: str | None) -> None:
        self.defined.add(local)
        if dotted:
            self._aliases[local] = dotted
        else:
            self._aliases.pop(local, None)

    @contextlib.contextmanager
    def _guarding(self, guarded: object) -> Iterator[None]:
        outer, self._guarded = self._guarded, self._guarded or bool(guarded)
        yield
        self._guarded = outer

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            self.visit(node)

    def visit_Try(self, node: ast.Try) -> None:
        caught = [ast.unparse(x.type) if x.type else "" for x in node.handlers]
        only_binds = all(isinstance(x, (ast.Import, ast.ImportFrom, ast.Assign)) for x in node.body)
        with self._guarding(only_binds or any(map(_FALLBACK_ERRORS.search, caught))):
            self._visit_all([*node.body, *node.handlers])
        self._visit_all([*node.orelse, *node.finalbody])

    def visit_If(self, node: ast.If | ast.IfExp) -> None:
        test = ast.unparse(node.test)
        with self._guarding(_VERSION_TEST.search(test) or "hasattr(" in test):
            self.generic_visit(node)

    visit_IfExp = visit_If

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            top = alias.name.partition(".")[0]
            self._bind(alias.asname or top, alias.name if alias.asname else top)
            self._note(alias.lineno, alias.name)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            dotted = None if node.level else f"{node.module}.{alias.name}"
            self._bind(alias.asname or alias.name, dotted)
            if dotted:
                self._note(alias.lineno, dotted)
                self._starred += [dotted.removesuffix(".*")] * (alias.name == "*")

    def visit_Assign(self, node: ast.Assign) -> None:
        self.generic_visit(node)
        for target in node.targets:
            if isinstance(target, ast.Name):
                self._bind(target.id, self._dotted(node.value))

    def visit_arg(self, node: ast.arg) -> None:
        self._bind(node.arg, None)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        self._bind(node.name, None)
        outer = dict(self._aliases)
        self._visit_all([*node.decorator_list, node.args])
        if node.name == "hybrid_forward" and len(node.args.args) > 1:
            self._bind(node.args.args[1].arg, "mxnet.ndarray")
        self._visit_all(node.body)
        self._aliases = outer

    def visit_Call(self, node: ast.Call) -> None:
        self._use(node.func, node)
        self._visit_all([*node.args, *node.keywords])

    def visit_Name(self, node: ast.Name | ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Load):
            self._use(node)
        elif isinstance(node, ast.Name):
            self.defined.add(node.id)
        else:
            self.visit(node.value)

    visit_Attribute = visit_Name

    def _use(self, node: ast.expr, call: ast.Call | None = None) -> None:
        if dotted := self._dotted(node):
            self._note(node.lineno, dotted, call)
        elif isinstance(node, ast.Name):
            self._note(node.lineno, f"builtins.{node.id}", call)
        elif isinstance(node, ast.Attribute):
            self._note(node.end_lineno or node.lineno, f".{node.attr}", call)
            self.visit(node.value)
        else:
            self.visit(node)
