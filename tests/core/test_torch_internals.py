"""PyTorch's private API is used in one module alone."""

import ast

import pytest
import torch

from mxcompat import MXNetError
from mxcompat._core import torch_internals
from support.sources import MODULES, imported_names, tree

#: Converted models copy this operator code, so it can import nothing of ours. Each place says why
#: the public function, which calls the same one, will not do.
EXCEPTIONS = {
    "mxcompat._ops.random.draws": {"torch._standard_gamma"},
    "mxcompat._ops.exporting": {"torch.ops.higher_order.while_loop"},
}


def is_private(dotted):
    parts = dotted.split(".")
    return parts[:2] == ["torch", "ops"] or any(x[0] == "_" and x[-2:] != "__" for x in parts)


def names_in(root, *kinds):
    return [node for node in ast.walk(root) if isinstance(node, kinds)]


@pytest.fixture(scope="module")
def private_members():
    """The private members of PyTorch's classes, less those that our classes have too."""
    classes = torch.Tensor, torch.UntypedStorage, torch.nn.Module(), torch.Generator
    members = {name for kind in classes for name in dir(kind) if is_private(name)}
    for root in map(tree, MODULES):
        members -= {node.name for node in names_in(root, ast.FunctionDef)}
        stored = [x for x in names_in(root, ast.Attribute, ast.Name) if type(x.ctx) is ast.Store]
        members -= {getattr(x, "attr", None) or x.id for x in stored}
    return members


def private_uses(root, members):
    attributes = names_in(root, ast.Attribute)
    paths = [*imported_names(root, "mxcompat.a.b.c.d"), *map(ast.unparse, attributes)]
    for call in names_in(root, ast.Call):
        if ast.unparse(call.func) == "getattr" and isinstance(call.args[1], ast.Constant):
            paths.append(f"{ast.unparse(call.args[0])}.{call.args[1].value}")
    paths = [x for x in paths if all(map(str.isidentifier, x.split(".")))]
    found = {x for x in paths if x.startswith(("torch.", "Tensor.")) and is_private(x)}
    found -= {x.rpartition(".")[0] for x in found}
    return found | {x.attr for x in attributes if x.attr in members}


def test_no_other_module_uses_the_private_api(private_members):
    others = MODULES.keys() - {torch_internals.__name__}
    found = {module: private_uses(tree(module), private_members) for module in others}
    assert {module: uses for module, uses in found.items() if uses} == EXCEPTIONS


@pytest.mark.parametrize(
    "source",
    [
        "torch._C.Graph()",
        "from torch._dynamo import config",
        "importlib.import_module('torch._dynamo')",
        "getattr(torch, '_fused_sgd_')",
        "torch.ops.aten.add(x, y)",
        "x.untyped_storage()._share_fd_cpu_()",
    ],
)
def test_each_kind_of_use_is_seen(source, private_members):
    assert private_uses(ast.parse(source), private_members)


def test_a_missing_way_to_share_memory_is_named(monkeypatch):
    monkeypatch.setattr(torch, "UntypedStorage", object)
    with pytest.raises(MXNetError, match="cannot share memory by file descriptor"):
        torch_internals.share_memory(torch.ones(1))
