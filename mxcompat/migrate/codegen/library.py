"""Copying operators' own source, and all that it refers to, into a converted model."""

from __future__ import annotations

import ast
import functools
import importlib.util
import inspect
import re
import symtable
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ..._core.errors import MXNetError
from . import text

#: The packages whose source may be copied.
_COPIED = ("mxcompat._ops", "mxcompat.migrate.standalone")
#: What the model itself may refer to.
MODEL_IMPORTS = {
    "Path": "from pathlib import Path",
    "partial": "from functools import partial",
    "torch": "import torch",
    "F": "import torch.nn.functional as F",
    "nn": "from torch import nn",
}

#: Decorators that register a function or speed it up.
_NOT_COPIED = "@operator(", "@accelerated(", "@kept_with_weight"
_NONE = frozenset[str]()
_RESERVED = {*MODEL_IMPORTS, *text.BUILTINS, "Model", "load", "x"}

#: A module's name, and a name at its top level.
Key = tuple[str, str]


@functools.cache
def _module(name: str) -> tuple[list[str], dict[str, ast.stmt]]:
    """A module's lines, and the statement that binds each of its top-level names."""
    source = inspect.getsource(sys.modules[name])
    bindings: dict[str, ast.stmt] = {}
    for statement in ast.parse(source).body:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            bindings[statement.name] = statement
        elif isinstance(statement, (ast.Import, ast.ImportFrom)):
            bindings |= {x.asname or x.name.partition(".")[0]: statement for x in statement.names}
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            found = (x for x in ast.walk(statement) if isinstance(x, ast.Name))
            bindings |= {x.id: statement for x in found if isinstance(x.ctx, ast.Store)}
    return source.splitlines(), bindings


def definition(function: Callable[..., Any]) -> ast.FunctionDef:
    """The tree of an operator's function."""
    statement = _module(function.__module__)[1][function.__name__]
    assert isinstance(statement, ast.FunctionDef)
    return statement


def _resolve(module: str, name: str) -> Key | str:
    """Where a name is defined in a package that is copied, or else the import that gives it."""
    statement = _module(module)[1][name]
    if not isinstance(statement, (ast.Import, ast.ImportFrom)):
        return module, name
    alias = next(x for x in statement.names if (x.asname or x.name.partition(".")[0]) == name)
    if isinstance(statement, ast.Import):
        return ast.unparse(ast.Import([alias]))
    relative = "." * statement.level + (statement.module or "")
    origin = importlib.util.resolve_name(relative, sys.modules[module].__package__)
    if origin.startswith(_COPIED):
        return _resolve(origin, alias.name)
    if origin.partition(".")[0] not in (*sys.stdlib_module_names, "torch"):
        raise MXNetError(f"{module} uses {origin}, which a converted model cannot import")
    line = ast.unparse(ast.ImportFrom(origin, [alias], 0))
    return MODEL_IMPORTS["F"] if line == "from torch.nn import functional as F" else line


@functools.cache
def unused_keywords(function: ast.FunctionDef) -> frozenset[str]:
    """The keyword parameters that the body never reads, such as tuning hints."""
    read = {x.id for s in function.body for x in ast.walk(s) if isinstance(x, ast.Name)}
    return frozenset(argument.arg for argument in function.args.kwonlyargs) - read


def _parameters(
    function: ast.FunctionDef, dropped: frozenset[str], optional: frozenset[str]
) -> list[str]:
    args = function.args

    def item(argument: ast.arg, default: ast.expr | None) -> str:
        default = default or (ast.Constant(None) if argument.arg in optional else None)
        return argument.arg + (f"={text.unparse(default)}" if default else "")

    positional = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(positional) - len(args.defaults)) + list(args.defaults)
    pairs = zip(args.kwonlyargs, args.kw_defaults, strict=True)
    keywords = [item(*pair) for pair in pairs if pair[0].arg not in dropped]
    star = [f"*{args.vararg.arg}"] if args.vararg else ["*"] * bool(keywords)
    rest = [f"**{args.kwarg.arg}"] if args.kwarg else []
    return [*map(item, positional, defaults), *star, *keywords, *rest]


@functools.cache
def _plain_source(
    key: Key, dropped: frozenset[str] = _NONE, optional: frozenset[str] = _NONE
) -> str:
    """A definition with its comments, but without annotations or `@operator`.

    A function loses the keywords in `dropped`, and no longer insists on those in `optional`.
    """
    source, bindings = _module(key[0])
    statement = bindings[key[1]]
    kept = {n: [source[n - 1]] for n in range(statement.lineno, (statement.end_lineno or 0) + 1)}

    def replace(first: int, last: int, new: list[str]) -> None:
        kept.update({n: [] for n in range(first, last + 1)} | {first: new})

    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            body = node.body[0]
            last = min(x.lineno for x in (body, *getattr(body, "decorator_list", ()))) - 1
            while source[last - 1].strip()[:1] in ("#", ""):
                last -= 1
            parameters = _parameters(
                node, *((dropped, optional) if node is statement else (_NONE, _NONE))
            )
            replace(node.lineno, last, text.signature(node.col_offset, node.name, parameters))
        elif isinstance(node, ast.AnnAssign) and node.value:
            new = text.lines(node.col_offset, f"{ast.unparse(node.target)} = ", node.value)
            replace(node.lineno, node.end_lineno or 0, new)
        elif isinstance(node, ast.AnnAssign) and not isinstance(statement, ast.ClassDef):
            replace(node.lineno, node.end_lineno or 0, [])
    decorators = [f"@{text.unparse(x)}" for x in getattr(statement, "decorator_list", ())]
    rows = [x for x in decorators if not x.startswith(_NOT_COPIED)]
    rows += (row for number in sorted(kept) for row in kept[number])
    return re.sub(r"  # (type: ignore|noqa).*", "", "\n".join(rows))


@functools.cache
def _free_names(source: str) -> set[str]:
    def tables(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
        yield table
        for child in table.get_children():
            yield from tables(child)

    found = (
        x for t in tables(symtable.symtable(source, "helper", "exec")) for x in t.get_symbols()
    )
    return {x.get_name() for x in found if x.is_global() and x.is_referenced()}


def _renamed(source: str, names: dict[str, str]) -> str:
    """`source` with some of its global names changed."""
    tree, rows = ast.parse(source), [row.encode() for row in source.splitlines()]
    uses = [x for x in ast.walk(tree) if isinstance(x, ast.Name) and x.id in names]
    for use in sorted(uses, key=lambda x: -x.col_offset):
        row = rows[use.lineno - 1]
        rows[use.lineno - 1] = (
            row[: use.col_offset] + names[use.id].encode() + row[use.end_col_offset :]
        )
    source = b"\n".join(rows).decode()
    if (own := getattr(tree.body[0], "name", "")) in names:
        source = re.sub(rf"^(def|class) {own}\b", rf"\1 {names[own]}", source, count=1, flags=re.M)
    return source


class Library:
    """The helpers that a model calls. Only those named in its final text are written."""

    def __init__(self) -> None:
        self._names: dict[Key, str] = {}

    def _name(self, key: Key) -> str:
        if key not in self._names:
            # Operators' own names are kept, underscores and all, so that no local hides one.
            name = key[1]
            while name in self.names or name in _RESERVED:
                name += "_"
            self._names[key] = name
        return self._names[key]

    def name_of(self, function: Callable[..., Any]) -> str:
        """What the model calls `function` by."""
        return self._name((function.__module__, function.__name__))

    @property
    def names(self) -> set[str]:
        """Every name handed out so far."""
        return set(self._names.values())

    def render(self, used: set[str]) -> tuple[list[str], set[str]]:
        """The definitions that the names in `used` need, in order, and their imports."""
        needs: dict[Key, dict[str, Key | str]] = {}
        order: list[Key] = []

        def visit(key: Key) -> None:
            if key not in needs:
                free = _free_names(_plain_source(key)) & _module(key[0])[1].keys()
                needs[key] = {name: _resolve(key[0], name) for name in sorted(free)}
                for target in needs[key].values():
                    if isinstance(target, tuple):
                        visit(target)
                order.append(key)

        for key, name in list(self._names.items()):
            if name in used:
                visit(key)
        called = {target for found in needs.values() for target in found.values()}
        sources = {}
        for key in order:
            statement = _module(key[0])[1][key[1]]
            unused = unused_keywords(statement) if isinstance(statement, ast.FunctionDef) else _NONE
            sources[key] = _plain_source(key, _NONE if key in called else unused, unused)
        needs = {
            key: {name: needs[key][name] for name in _free_names(source) & needs[key].keys()}
            for key, source in sources.items()
        }
        imports = {x for found in needs.values() for x in found.values() if isinstance(x, str)}
        definitions = []
        for key, source in sources.items():
            targets = {**needs[key], key[1]: key}
            names = {old: self._name(x) for old, x in targets.items() if isinstance(x, tuple)}
            definitions.append(_renamed(source, {k: v for k, v in names.items() if k != v}))
        # A statement that binds several names is the definition of each.
        return list(dict.fromkeys(definitions)), imports


def import_block(statements: set[str]) -> str:
    """Import statements, merged and in isort's order."""
    plain = {line for line in statements if line.startswith("import ")}
    members: dict[str, list[str]] = {}
    for line in statements - plain:
        _, module, _, name = line.split(" ", 3)
        members.setdefault(module, []).append(name)
    merged = [
        f"from {module} import {', '.join(sorted(names, key=lambda x: (not x[0].isupper(), x)))}"
        for module, names in sorted(members.items())
    ]
    rows = [*sorted(plain), *merged]
    groups = (
        [x for x in rows if x.split()[1].startswith("torch") == ours] for ours in (False, True)
    )
    return "\n\n".join("\n".join(group) for group in groups if group)
