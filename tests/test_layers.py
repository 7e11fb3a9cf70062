"""Each layer imports only from itself and from those before it."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
LAYERS = [
    "_core",
    "_ops",
    "_array _graph",
    "ndarray symbol autograd executor context base name attribute util error random operator "
    "engine runtime libinfo log registry profiler numpy numpy_extension numpy_op_signature "
    "numpy_dispatch_protocol",
    "optimizer io image kvstore metric initializer lr_scheduler recordio monitor visualization",
    "gluon module rnn model contrib callback executor_manager test_utils",
    "capi cpp horovod migrate onnx cli _shim __main__",
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
# It offers the exporter, which uses the converter.
TOP_LAYER = {ROOT / "mxcompat/contrib/onnx.py"}
SOURCES = sorted(set((ROOT / "mxcompat").rglob("*.py")) - {ROOT / "mxcompat/__init__.py"})


def imported(path):
    """The top-level modules of ours that a file imports, inside functions too."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("mxcompat."))


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_follow_the_layers(path):
    own = path.relative_to(ROOT).parts[1].removesuffix(".py")
    own = "onnx" if path in TOP_LAYER else own
    others = set(imported(path)) - {own, "__version__"}
    assert [name for name in others if LEVEL[name] > LEVEL[own]] == []
    assert {own, *others} & {"_array", "_graph"} != {"_array", "_graph"} or LEVEL[own] > 2


def test_generated_files_are_current():
    command = [sys.executable, ROOT / "scripts/generate.py", "--check"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
