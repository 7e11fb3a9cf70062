"""Names for layers and values. Gluon's own spell out the whole path of blocks, and grow long."""

from __future__ import annotations

import collections
import itertools
import re
from collections.abc import Iterable

from ..._graph.nodes import Node
from ..roles import op_name

#: Attributes of up to this length are named exactly as in the graph.
_LONGEST = 44
_LONGEST_NOUN = 12
#: What to call the result of an operator, where the graph has no word of its own for it.
_NOUNS = {
    "slice.*": "part",
    "activation|(leaky)?relu": "feature",
    ".*(greater|lesser|equal).*": "mask",
    "arange.*": "positions",
    "(mul|div)_scalar": "scaled",
    ".*_mul": "product",
    ".*_add": "total",
    "reshape|flatten|expand_dims|transpose": "reshaped",
    "box_.*": "boxes",
}


def layer_name(node: Node) -> str:
    """A node's name without the suffix that Gluon adds."""
    return re.sub("_fwd$", "", node.name)


def common_prefix(names: Iterable[str]) -> str:
    """The words with which all of `names` begin."""
    columns = zip(*(name.split("_") for name in names), strict=False)
    return "_".join(x[0] for x in itertools.takewhile(lambda x: len(set(x)) == 1, columns))


def last_word(label: str) -> str:
    """`conv2` for `stage1_conv2`: the end of a name, from its last word that is not a number."""
    match = re.search(r"[^\W\d_][^\W_]*[\W\d_]*$", label)
    return match[0] if match else label


def noun_for(label: str, node: Node | None) -> str:
    """A word for a value: the last of its `label`, or its operator where that says as much."""
    word = last_word(label).rstrip("0123456789_")
    op = op_name(node).removeprefix("_contrib").strip("_").lower() if node else ""
    usual = next((noun for pattern, noun in _NOUNS.items() if re.fullmatch(pattern, op)), None)
    if usual and (op.startswith("slice") or word in f"{op} {op.replace('_', '')} relu plus"):
        return usual
    return op if op and (op.endswith(word) or len(word) > _LONGEST_NOUN) else word


class Shortener:
    """Leaves a graph's names alone unless some are too long to read."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        names = [layer_name(node) for node in nodes if any(not x.op for x, _ in node.inputs)]
        long = collections.Counter(x.partition("_")[0] for x in names if len(x) > _LONGEST)
        #: The name of the whole network, which Gluon puts before that of every layer.
        self._prefixes = [
            f"{word}_"
            for word, _ in long.most_common(1)
            if 2 * sum(x.startswith(f"{word}_") for x in names) > len(names)
        ]

    def __call__(self, name: str) -> str:
        """`name` without the network's, and then without inner words until it is short enough."""
        for prefix in self._prefixes:
            name = name.removeprefix(prefix)
        words = name.split("_")
        while len("_".join(words)) > _LONGEST and len(words) > 1:
            del words[2 if len(words) > 3 else 0]
        return "_".join(words)
