"""Write what derives from the operator registry: the type stubs and docs/operators.md.

With `--check`, list the files that are out of date instead.
"""

import json
import sys
from pathlib import Path

from mxcompat._ops.framework import namespaces
from mxcompat._ops.framework.registry import LEFT_OUT, OPERATORS, Operator

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Generated from the operator registry by `make generate`."
CLASSES = {"ndarray": "NDArray", "symbol": "Symbol"}


def summary(op: Operator) -> str:
    """The first paragraph of an operator's docstring, on one line."""
    return " ".join(op.doc.partition("\n\n")[0].split())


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


def operator_page() -> str:
    """Every operator of MXNet's, and its state here."""
    theirs = json.loads((ROOT / "tests/parity/recorded/signatures.json").read_text())
    classic = {name for name in theirs if namespaces.home(name)[0] != "numpy"}
    families: dict[str, list[Operator]] = {}
    for op in sorted(
        set(OPERATORS.values()), key=lambda op: (op.name.lstrip("_").lower(), op.name)
    ):
        families.setdefault(op.function.__module__.split(".")[2], []).append(op)
    count = sum(map(len, families.values()))
    names = sum(len(op.aliases) + 1 for ops in families.values() for op in ops)
    lines = [
        "# Operators\n",
        f"<!-- {NOTICE} -->\n",
        f"{count} operators are supported, under {names} names. Each has",
        "MXNet's signature and is held to results recorded from it (see",
        "[compatibility](compatibility.md)). A name that begins `_contrib_`, `_linalg_`, `_image_`",
        "or `_sparse_` is in that submodule of `mx.nd` and `mx.sym`, without the prefix.\n",
        "## Not supported\n",
        "Loading a graph that holds one of these raises an error that names it.\n",
        "| operator | what it is |\n|---|---|",
    ]
    for name in sorted(classic - OPERATORS.keys()):
        causes = (kind for prefix, kind in LEFT_OUT.items() if name.startswith(prefix))
        lines.append(f"| `{name}` | {next(causes, 'not implemented')} |")
    for family, ops in sorted(families.items()):
        lines += [
            f"\n## Supported: {family.replace('_', ' ')}\n",
            "| operator | also called | what it does |\n|---|---|---|",
        ]
        for op in ops:
            aliases = ", ".join(f"`{alias}`" for alias in op.aliases)
            lines.append(f"| `{op.name}` | {aliases} | {summary(op).replace('|', '&#124;')} |")
    return "\n".join(lines) + "\n"


def outputs() -> dict[Path, str]:
    """The text of each generated file."""
    texts = {ROOT / "docs/operators.md": operator_page()}
    for package in CLASSES:
        folder = ROOT / "mxcompat" / package / "_stubs"
        texts[folder / "__init__.pyi"] = f"# {NOTICE}\n"
        for namespace in ("op", "_internal", *namespaces.SUBMODULES):
            texts[folder / f"{namespace}.pyi"] = stub(package, namespace)
    return texts


if __name__ == "__main__":
    stale = {
        path: text
        for path, text in outputs().items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    if "--check" in sys.argv:
        sys.exit(f"run `make generate` for: {', '.join(x.name for x in stale)}" if stale else 0)
    for path, text in stale.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
