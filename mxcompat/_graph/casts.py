"""The casts that mixed precision puts before a node."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence

import torch

from .._core import dtypes
from .._ops.framework.precision import Policy
from .._ops.framework.registry import find
from .nodes import Entry, Node


def cast(entry: Entry, dtype: torch.dtype, name: str) -> Entry:
    """`entry` in the precision `dtype`, if it turns out to be a float."""
    return Entry(Node(find("amp_cast"), name, {"dtype": dtypes.NAME[dtype]}, [entry]))


def cast_together(entries: Sequence[Entry], name: str) -> list[Entry]:
    """`entries` in the widest precision among them."""
    return Node(find("amp_multicast"), name, {"num_outputs": str(len(entries))}, entries).outputs


def cast_inputs(policy: Policy, node: Node, new_name: Callable[[str], str]) -> None:
    """Have a new node read its inputs in the precision that `policy` gives it."""
    if node.op in policy.losses:
        logging.warning("AMP: in a graph, the loss %r is not scaled dynamically", node.name)
    if dtype := policy.dtype_for(node.call):
        for i in policy.positions(node.call, len(node.inputs), dtype):
            node.inputs[i] = cast(node.inputs[i], dtype, new_name("amp_cast"))
    elif node.op in policy.widest:
        node.inputs = cast_together(node.inputs, new_name("amp_multicast"))
