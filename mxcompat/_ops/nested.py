"""The operator that runs a whole graph, which it carries as JSON. `_graph.nested` reads it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from .custom import DEFINED_RULES, DEFINITIONS
from .framework.registry import Site, operator


def _with_graph(attrs: dict[str, Any]) -> dict[str, Any]:
    return {"definition": DEFINITIONS["_CachedOp"](attrs)}


@operator("_CachedOp", resolve=_with_graph, **DEFINED_RULES)
def nested_graph(*data: Tensor, training: bool, site: Site, **resolved: Any) -> Sequence[Tensor]:
    """Run the graph whose JSON is the attribute `subgraph`, with an input for each variable."""
    return resolved["definition"].run(data, training, site)
