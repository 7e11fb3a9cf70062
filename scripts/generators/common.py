"""What the generators share."""

from pathlib import Path

from mxcompat._ops.framework.registry import Operator

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Generated from the operator registry by `make generate`."


def summary(op: Operator) -> str:
    """The first paragraph of an operator's docstring, on one line."""
    return " ".join(op.doc.partition("\n\n")[0].split())
