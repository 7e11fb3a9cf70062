"""Each layer imports only from itself and from those below it, and no import leads back."""

import ast
import graphlib
import itertools
import subprocess
import sys

import pytest

from support.sources import MODULES, ROOT, imported_names, imports, is_dynamic_import, tree

#: From the bottom up. A module belongs to the layer that has its longest prefix.
LAYERS = [
    "_core",
    "_ops",
    "_array _graph",
    "ndarray symbol numpy autograd executor context name attribute util error random operator "
    "engine runtime libinfo log registry profiler numpy_dispatch_protocol",
    "optimizer io image kvstore metric initializer lr_scheduler recordio monitor visualization "
    "numpy_extension numpy_op_signature",
    "gluon module rnn model contrib callback executor_manager test_utils",
    "base capi cpp horovod migrate onnx contrib.onnx cli _shim __main__",
]
LEVELS = {f"mxcompat.{x}": level for level, names in enumerate(LAYERS) for x in names.split()}

#: Below the top layer, only these import by a name that they work out, and only such modules.
DYNAMIC_IMPORTS = {
    "mxcompat": "its own submodules",
    "mxcompat._ops": "its own submodules",
    "mxcompat.contrib": "its own submodules",
    "mxcompat.gluon._support": "the submodules of the package that asks",
    "mxcompat._core.errors": "the libraries behind the extras",
}


def level(module):
    prefixes = [prefix for prefix in LEVELS if f"{module}.".startswith(f"{prefix}.")]
    assert prefixes, f"{module} is in no layer"
    return LEVELS[max(prefixes, key=len)]


def reached_from(module):
    reached = [module]
    for each in reached:
        reached += imports(each).difference(reached)
    return reached


@pytest.mark.parametrize("module", sorted(MODULES.keys() - {"mxcompat"}))
def test_imports_follow_the_layers(module):
    assert [other for other in imports(module) if level(other) > level(module)] == []


def test_arrays_and_graphs_do_not_know_each_other():
    for own, other in itertools.permutations(["mxcompat._array", "mxcompat._graph"]):
        assert [x for x in MODULES if x.startswith(own) and other in imports(x)] == []


def test_there_is_no_cycle():
    graphlib.TopologicalSorter({module: imports(module) for module in MODULES}).prepare()


def test_no_other_module_works_out_what_to_import():
    def hides_a_name(node):
        return is_dynamic_import(node) and not isinstance(node.args[0], ast.Constant)

    lower = [x for x in MODULES if x == "mxcompat" or level(x) < len(LAYERS) - 1]
    found = [module for module in lower if any(map(hides_a_name, ast.walk(tree(module))))]
    assert sorted(found) == sorted(DYNAMIC_IMPORTS)


@pytest.mark.parametrize(
    "source",
    [
        "from ..gluon import nn",
        "def later():\n    import mxcompat.gluon.nn",
        "importlib.import_module('..gluon.nn', __package__)",
        "__import__('mxcompat.gluon.nn')",
    ],
)
def test_each_kind_of_import_is_seen(source):
    assert list(imported_names(ast.parse(source), "mxcompat._array")) == ["mxcompat.gluon.nn"]


@pytest.mark.parametrize(
    "way_in", ["ndarray", "numpy_extension", "operator", "gluon", "capi", "migrate.conversion"]
)
def test_every_way_to_a_custom_operator_brings_the_built_in_ones(way_in):
    """`symbol` defines the fallbacks of `mx.np`, and `_graph` defines `_CachedOp`."""
    assert {"mxcompat.symbol", "mxcompat._graph"} <= {*reached_from(f"mxcompat.{way_in}")}


def test_generated_files_are_current():
    command = [sys.executable, ROOT / "scripts/generate.py", "--check"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
