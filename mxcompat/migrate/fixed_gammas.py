"""The gammas in a file of weights that BatchNorm's `fix_gamma` ignores."""

from __future__ import annotations

import re
import warnings
from collections.abc import Collection, Mapping, Sequence

from torch import Tensor

from .._core.errors import MXNetError
from .._graph import json_reader
from .archives import File
from .arrays import untagged


def _ignored(graph: File, gammas: Collection[str]) -> set[str] | None:
    """The variables that only serve as fixed gammas; None if the graph lacks any of `gammas`.

    This reads the JSON itself, so that an unknown operator elsewhere does not matter.
    """
    fixed, used = set[str](), set[str]()
    try:
        with graph.reading() as stream:
            nodes = json_reader.parse_document(stream.read())["nodes"]
        for node in nodes:
            attrs = node.get("param", {}) | node.get("attr", {}) | node.get("attrs", {})
            fixes = "BatchNorm" in node["op"] and attrs.get("fix_gamma", "1").lower() in (
                "1",
                "true",
            )
            for slot, (source, *_) in enumerate(node["inputs"]):
                (fixed if fixes and slot == 1 else used).add(nodes[source]["name"])
    except (MXNetError, LookupError, TypeError, ValueError, AttributeError):
        return None
    return fixed - used if (fixed | used).issuperset(gammas) else None


def fixed_gammas(arrays: Mapping[str, Tensor], source: File, graphs: Sequence[File]) -> set[str]:
    """The keys of the ignored gammas that are not 1. Warns of them, or that it cannot tell."""
    keys = {untagged(key): key for key in arrays}
    means = [name for name in keys if re.search("(moving|running)_mean$", name)]
    gammas = keys.keys() & {re.sub("(moving|running)_mean$", "gamma", name) for name in means}
    if not means:
        return set()
    answers = [found for graph in graphs if (found := _ignored(graph, gammas)) is not None]
    known = bool(answers) and all(found == answers[0] for found in answers)
    suspects = answers[0] & keys.keys() if known else gammas
    suspects = {name for name in suspects if (arrays[keys[name]] != 1).any()}
    if suspects and known:
        message = (
            f"these are set to 1, as fix_gamma has MXNet ignore them: {sorted(suspects)!r:.600}"
        )
        warnings.warn(message, stacklevel=3)
    elif suspects:
        warnings.warn(
            f"the gammas could not be checked, as no one graph for {source} lies beside it. MXNet "
            "takes the gamma of a BatchNorm with fix_gamma as 1, whatever is stored",
            stacklevel=3,
        )
    return {keys[name] for name in suspects if known}
