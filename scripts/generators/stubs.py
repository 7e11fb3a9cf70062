"""The type stubs of the operator namespaces."""

import json
from pathlib import Path

from mxcompat._ops.framework import namespaces
from mxcompat._ops.framework.registry import OPERATORS, Operator

from .common import NOTICE, ROOT, summary

CLASSES = {"ndarray": "NDArray", "symbol": "Symbol"}


def stub_function(name: str, op: Operator, package: str) -> str:
    """The stub of one function."""
    kind, signature = CLASSES[package], op.signature
    params = [f"{x.name}: Any = ..." for x in signature.params.values() if x.type_info]
    inputs = [f"{x.name}: {kind} | None = ..." for x in signature.inputs]
    inputs = [f"*data: {kind}"] if signature.variadic else inputs
    common = ["name: str | None = ...", "attr: Any = ...", "out: Any = ..."]
    common = common if package == "symbol" else [common[2], common[0]]
    result = kind if package == "symbol" or op.outputs == 1 else "Any"
    listed = ", ".join([*inputs, *params, *common, "**kwargs: Any"])
    return f"def {name}({listed}) -> {result}:\n    {json.dumps(summary(op))}\n"


def stub(package: str, namespace: str) -> str:
    """The stubs of one module's operators."""
    first: dict[Operator, str] = {}
    rows, members = [], sorted(namespaces.members(namespace).items())
    for name, registered in members:
        op = OPERATORS[registered]
        same = first.setdefault(op, name)
        rows.append(stub_function(name, op, package) if same == name else f"{name} = {same}\n")
    imports = f"from typing import Any\n\nfrom ..{package} import {CLASSES[package]}\n"
    exported = json.dumps([name for name, _ in members])
    return f"# {NOTICE}\n{imports}\n__all__ = {exported}\n\n{''.join(rows)}"


def outputs() -> dict[Path, str]:
    """The text of each stub file."""
    texts = {}
    for package in CLASSES:
        folder = ROOT / "mxcompat" / package / "_stubs"
        texts[folder / "__init__.pyi"] = f"# {NOTICE}\n"
        for namespace in ("op", "_internal", *namespaces.SUBMODULES):
            texts[folder / f"{namespace}.pyi"] = stub(package, namespace)
    return texts
