"""The package's source, and what imports what in it, read without running it."""

import ast
import functools
import importlib.util
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def _module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


#: The path of each module.
MODULES = {_module_name(path): path for path in sorted(ROOT.glob("mxcompat/**/*.py"))}


@functools.cache
def tree(module):
    return ast.parse(MODULES[module].read_text(encoding="utf-8"))


def _running(node):
    """`node` and all within it, less what only a type checker reads."""
    yield node
    for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if for_types else ast.iter_child_nodes(node):
        yield from _running(child)


def is_dynamic_import(node):
    called = isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("importlib.")
    return called in ("import_module", "__import__", "pkgutil.resolve_name")


def imported_names(root, package):
    """The absolute names that code imports: in functions too, and by calls with a literal name."""
    for node in _running(root):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif is_dynamic_import(node) and isinstance(node.args[0], ast.Constant):
            yield importlib.util.resolve_name(node.args[0].value, package)


def _with_packages(name):
    parts = name.split(".")
    return [x for x in (".".join(parts[: i + 1]) for i in range(len(parts))) if x in MODULES]


@functools.cache
def imports(module):
    """Our modules that `module` imports, with the packages that must run for them."""
    package = ".".join(MODULES[module].relative_to(ROOT).parts[:-1])
    found = set()
    for name in imported_names(tree(module), package):
        chain = _with_packages(name)
        # The packages around `module` are running already, and count only if it reads from them.
        found |= {*chain} - {*_with_packages(module)} | {*chain[-1:]}
    return found - {module, "mxcompat"}
