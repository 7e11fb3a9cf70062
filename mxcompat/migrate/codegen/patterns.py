"""Patterns over a graph, matched backward from their last node."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace

from ..._graph.nodes import Entry, Node
from ..roles import op_name


@dataclasses.dataclass(frozen=True)
class Op:
    """Output `output` of one of the operators `names`, whose parameters satisfy `where`.

    A match keeps the node under `key`, and each pattern with that key must match the same node.
    """

    names: Sequence[str]
    inputs: Sequence[Pattern]
    where: Callable[[SimpleNamespace], bool] | None = None
    key: str = ""
    output: int = 0


#: A string matches any value, the same wherever it stands. A list matches as any of its items.
Pattern = Op | str | list["Pattern"]


@dataclasses.dataclass(frozen=True)
class Match:
    """The values that the keys stand for, and the nodes that the operators matched."""

    values: dict[str, Entry] = dataclasses.field(default_factory=dict)
    nodes: frozenset[Node] = frozenset()

    def params(self, key: str) -> SimpleNamespace:
        """The parameters of the node that is kept under `key`."""
        return self.values[key].node.call.params


def matches(pattern: Pattern, entry: Entry, so_far: Match) -> Iterator[Match]:
    """Each way in which `pattern` describes `entry`, and agrees with `so_far`."""
    if isinstance(pattern, str):
        if so_far.values.get(pattern, entry) == entry:
            yield Match(so_far.values | {pattern: entry}, so_far.nodes)
    elif isinstance(pattern, list):
        for choice in pattern:
            yield from matches(choice, entry, so_far)
    elif _fits(pattern, entry):
        node = entry.node
        start = Match(so_far.values, so_far.nodes | {node})
        found = list(matches(pattern.key, Entry(node), start)) if pattern.key else [start]
        for operand, source in zip(pattern.inputs, node.inputs, strict=True):
            found = [match for before in found for match in matches(operand, source, before)]
        yield from found


def _fits(pattern: Op, entry: Entry) -> bool:
    node = entry.node
    return (
        op_name(node) in pattern.names
        and (entry.output, len(node.inputs)) == (pattern.output, len(pattern.inputs))
        and (pattern.where is None or pattern.where(node.call.params))
    )


def _commuting(names: Sequence[str], first: Pattern, second: Pattern, key: str) -> Pattern:
    return [Op(names, (first, second), key=key), Op(names, (second, first), key=key)]


def add(first: Pattern, second: Pattern, key: str = "") -> Pattern:
    """A sum, in either order."""
    return _commuting(("elemwise_add", "broadcast_add", "_npi_add"), first, second, key)


def multiply(first: Pattern, second: Pattern) -> Pattern:
    """A product, in either order."""
    return _commuting(("elemwise_mul", "broadcast_mul", "_npi_multiply"), first, second, "")


def subtract(first: Pattern, second: Pattern) -> Pattern:
    """A difference."""
    return Op(("elemwise_sub", "broadcast_sub", "_npi_subtract"), (first, second))


def scalar(name: str, data: Pattern, number: float) -> Pattern:
    """`_plus_scalar` or one of its kin, with a number that is `number` in float32."""
    return Op((f"_{name}_scalar",), (data,), lambda p: math.isclose(p.scalar, number, rel_tol=2e-7))


def scaled(data: Pattern, factor: float) -> Pattern:
    """`data` times `factor`, or over its reciprocal."""
    return [scalar("mul", data, factor), scalar("div", data, 1 / factor)]


def activation(kind: str, data: Pattern) -> Pattern:
    """`sigmoid` or `tanh`, as an operator or as an `Activation`."""
    return [Op((kind,), (data,)), Op(("Activation",), (data,), lambda p: p.act_type == kind)]
