"""The page that lists the operators: docs/operators.md."""

import json
import sys
from pathlib import Path

from mxcompat._ops.framework import namespaces
from mxcompat._ops.framework.registry import LEFT_OUT, OPERATORS, Operator

from .common import NOTICE, ROOT, summary

sys.path.append(str(ROOT / "tests"))

from parity import observe


def checks() -> dict[str, str]:
    """For each operator, how the tests hold it to MXNet."""
    texts = {name: f"not recorded; held to {what}" for name, what in observe.NOT_RECORDED.items()}
    texts |= {name: f"scenario `{scenario}`" for name, scenario in observe.observed().items()}
    for name, cases in observe.cases_by_operator().items():
        texts[name] = f"{len(cases)} case{'s' * (len(cases) > 1)}"
        if not any(case.values for case in cases):
            texts[name] += ", shapes and dtypes only"
        elif name in observe.with_gradients():
            texts[name] += ", with gradients"
    return texts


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
    checked = checks()
    lines = [
        "# Operators\n",
        f"<!-- {NOTICE} -->\n",
        f"{count} operators are supported, under {names} names. Each has MXNet's signature.",
        "A name that begins `_contrib_`, `_linalg_`, `_image_`",
        "or `_sparse_` is in that submodule of `mx.nd` and `mx.sym`, without the prefix.\n",
        "The column *checked by* names the results, recorded from the real MXNet, that `make test`",
        "holds the operator to (see [compatibility](compatibility.md)). A *case* is one call, in",
        "`tests/parity/operators/`; those of samplers compare no values. A *scenario* is a small",
        "program in `tests/parity/scenarios/` that is seen to run the operator.\n",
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
            "| operator | also called | what it does | checked by |\n|---|---|---|---|",
        ]
        for op in ops:
            aliases = ", ".join(f"`{alias}`" for alias in op.aliases)
            does = summary(op).replace("|", "&#124;")
            lines.append(
                f"| `{op.name}` | {aliases} | {does} | {checked.get(op.name, 'nothing')} |"
            )
    return "\n".join(lines) + "\n"


def outputs() -> dict[Path, str]:
    """The text of the page."""
    return {ROOT / "docs/operators.md": operator_page()}
