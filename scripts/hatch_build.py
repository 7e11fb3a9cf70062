"""A build hook that adds `mxnet-stubs` to the wheel, so that type checkers see into `mxnet`.

They cannot follow the import finder. A stub-only package (PEP 561) tells them where each name is,
and shares no file with a real MXNet.
"""

import ast
import importlib.util
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def visible_statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The top-level statements that a type checker reads."""
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING":
            yield from statement.body
        else:
            yield statement


def exports(source: str, module: str, package: str) -> Iterator[tuple[str, str]]:
    """The names that `module` binds, each with the module of ours to import it from."""
    for statement in visible_statements(ast.parse(source).body):
        if isinstance(statement, ast.ImportFrom) and statement.level:
            relative = "." * statement.level + (statement.module or "")
            origin = importlib.util.resolve_name(relative, package)
            for alias in statement.names:
                yield (module, alias.asname) if alias.asname else (origin, alias.name)
        elif isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            yield module, statement.name
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            for target in getattr(statement, "targets", None) or [statement.target]:
                names = (x for x in ast.walk(target) if isinstance(x, ast.Name))
                yield from ((module, x.id) for x in names if isinstance(x.ctx, ast.Store))


def stub(root: Path, path: Path) -> str:
    """The stub for the source file at `path`, which is relative to `root`."""
    package = ".".join(path.parent.parts)
    module = package if path.stem == "__init__" else f"{package}.{path.stem}"
    source = next(x for x in (root / path.with_suffix(".pyi"), root / path) if x.exists())
    found = exports(source.read_text(encoding="utf-8"), module, package)
    rows = [
        f"from {origin} import {name if name == '*' else f'{name} as {name}'}\n"
        for origin, name in dict.fromkeys([*found, (module, "*")])
        if name != "__all__"
    ]
    return "".join(rows)


def is_public(path: Path) -> bool:
    """Whether scripts import the source file at `path` through the name `mxnet`."""
    parts = path.with_suffix("").parts
    return all(part[0] != "_" or part in ("__init__", "_internal") for part in parts)


class StubsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        root = Path(self.root)
        self._folder = tempfile.TemporaryDirectory()
        sources = (path.relative_to(root) for path in (root / "mxcompat").rglob("*.py"))
        for path in filter(is_public, sources):
            target = Path(self._folder.name, *path.parts[1:]).with_suffix(".pyi")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(stub(root, path), encoding="utf-8")
        build_data["force_include"][self._folder.name] = "mxnet-stubs"

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self._folder.cleanup()
