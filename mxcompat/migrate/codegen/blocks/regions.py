"""Finding the regions that could be blocks. Only the structure counts, never a name."""

from __future__ import annotations

import collections
import re
from collections.abc import Hashable, Iterator, Sequence

from ..method import Statement
from .classes import (
    UNITS,
    Blocks,
    Instance,
    Region,
    aligned,
    is_residual,
    kind_of,
    likeness,
    omissions,
    structure,
    traits,
)
from .dataflow import Dataflow

_LARGEST_REGION = 100
_LONGEST_PERIOD = 4
_MIDDLING = range(3, 16)
#: A value with this many readers, such as a mask, may be handed to a block beside its input.
_SHARED = 3


def _region(flow: Dataflow, statements: Sequence[Statement], entry: str | None = None) -> Region:
    ordered = sorted(statements, key=flow.position.__getitem__)
    made = {name for statement in ordered for name in statement.targets}
    read = [name for statement in ordered for name in flow.operands(statement) if name not in made]
    return Region(ordered, list(dict.fromkeys([entry, *read] if entry else read)))


def _kinds(flow: Dataflow, statements: Sequence[Statement]) -> list[str]:
    return [str(kind_of(layer)) if (layer := flow.layer(x)) else "" for x in statements]


def _count_weighted(flow: Dataflow, statements: Sequence[Statement]) -> int:
    return sum(member.has_weights for member in flow.members(statements))


def find_units(flow: Dataflow, blocks: Blocks) -> None:
    """A convolution or a linear layer, with its normalization and perhaps an activation."""
    regions = []
    for chain in flow.chains():
        kinds = [*_kinds(flow, chain), "", ""]
        for i in range(len(chain)):
            if re.match(r"nn\.(Conv|Linear)", kinds[i]) and re.search(r"Norm\dd", kinds[i + 1]):
                size = 3 if kinds[i + 2] in ("activation", "nn.PReLU") else 2
                regions.append(_region(flow, chain[i : i + size]))
    blocks.extract(regions, fewest=3, family=UNITS)


def _branches(flow: Dataflow, join: Statement) -> Region | None:
    """The smallest region with a layer in which paths part from one value and meet at `join`."""
    operands = list(dict.fromkeys(flow.operands(join)))
    #: For each value that the region reads, which of the join's operands depend on it.
    frontier = {name: {index} for index, name in enumerate(operands)}
    inside, beside = {join}, set[str]()

    def order(name: str) -> int:
        return flow.position[flow.producer[name]] if name in flow.producer else -1

    def is_shared(name: str) -> bool:
        return len(flow.readers[name]) >= _SHARED and not inside.issuperset(flow.readers[name])

    has_layer = False
    while len(operands) > 1 and frontier and len(inside) < _LARGEST_REGION and len(beside) <= 2:
        name = max(frontier, key=lambda x: (order(x), len(frontier[x])))
        if has_layer and len(frontier[name]) > 1 and all(map(is_shared, frontier.keys() - {name})):
            return _region(flow, list(inside), name)
        source = flow.producer.get(name)
        readers = [x for target in source.targets for x in flow.readers[target]] if source else []
        if source and flow.is_movable(source) and inside.issuperset(readers):
            inside.add(source)
            has_layer |= any(x.kind == "layer" and x.has_weights for x in flow.members([source]))
            reached = set[int]().union(*(frontier.pop(target, ()) for target in source.targets))
            for operand in flow.operands(source):
                if operand not in beside:
                    frontier.setdefault(operand, set()).update(reached)
        elif is_shared(name):
            beside.add(name)
            del frontier[name]
        else:
            break
    return None


def _closing(flow: Dataflow, statement: Statement | None) -> Hashable:
    """A key for a statement that may end a block, such as its activation; else None."""
    if statement is None or len(set(flow.operands(statement))) != 1:
        return None
    if not flow.members([statement]):
        return flow.outline(statement).text if len(statement.targets) == 1 else None
    (kind,) = _kinds(flow, [statement])
    return kind if kind in ("activation", "nn.PReLU", "nn.LayerNorm", "ChannelShuffle") else None


def _extend(flow: Dataflow, regions: Sequence[Region]) -> None:
    """Let the regions of one structure take in the statements that follow every one of them."""
    groups = collections.defaultdict(list)
    for region in regions:
        groups[structure(flow, region)].append(region)
    taken = {statement for region in regions for statement in region.statements}
    for group in groups.values():
        while True:
            following = [flow.successor(region.statements[-1]) for region in group]
            keys = {_closing(flow, x) for x in following}
            if len(keys) != 1 or None in keys or taken.intersection(following):
                break
            if len(group) == 1 and not flow.members(filter(None, following)):
                break
            for region, statement in zip(group, filter(None, following), strict=True):
                region.statements.append(statement)


def find_branching_blocks(flow: Dataflow, blocks: Blocks, alone: bool = False) -> None:
    """Residual blocks, gates and parallel branches, from the innermost outward.

    With `alone`, one of a middling size gets a class even if there is no other like it.
    """
    tried: set[Statement] = set()
    while True:
        joins = (x for x in flow.statements if flow.is_movable(x) and len(x.targets) == 1)
        found = {join: region for join in joins if (region := _branches(flow, join))}
        waiting = found.keys() - tried
        if not waiting:
            return
        # A region that stood alone before is offered again, since a later class may take it in.
        regions, taken = [], set[Statement]()
        for join, region in reversed(found.items()):
            if waiting.isdisjoint(region.statements[:-1]) and taken.isdisjoint(region.statements):
                regions.append(region)
                taken.update(region.statements)
                tried.add(join)
        _extend(flow, regions)
        if alone:
            regions = [x for x in regions if _count_weighted(flow, x.statements) in _MIDDLING]
            regions = [x for x in regions if len(x.inputs) == 1]
        blocks.extract(regions[::-1], fewest=1 if alone else 2)


def _windows(flow: Dataflow, size: int) -> Iterator[Region]:
    for chain in flow.chains():
        for start in range(len(chain) - size + 1):
            yield _region(flow, chain[start : start + size])


def _disjoint(regions: Iterator[Region]) -> list[Region]:
    chosen, taken = [], set[Statement]()
    for region in regions:
        if taken.isdisjoint(region.statements):
            chosen.append(region)
            taken.update(region.statements)
    return chosen


def find_blocks_without_shortcut(flow: Dataflow, blocks: Blocks) -> None:
    """Runs of layers that are a residual block but for its sum, as where a MobileNet shrinks."""
    for block in blocks.all:
        template = block.template
        sums = {i for i, x in enumerate(template.statements) if is_residual(flow, template, x)}
        if not sums or _count_weighted(flow, template.statements) < 3:
            continue  # Two layers in a row may be anything.
        for count in range(1, min(4, len(template.statements) - 2)):
            for skipped in omissions(flow, block, count):
                if sums.isdisjoint(skipped) or not (block.optional | sums).issuperset(skipped):
                    continue
                wanted, size = structure(flow, template, skipped), len(template.statements) - count
                alike = (
                    region
                    for region in _windows(flow, size)
                    if structure(flow, region) == wanted
                    and likeness(flow, block, aligned(region.statements, skipped)) == size
                )
                blocks.adopt(block, _disjoint(alike), skipped)


def _periods(flow: Dataflow) -> dict[tuple[Hashable, ...], int]:
    """For each pattern of layers that follows itself, how many statements its longest run has."""
    runs: dict[tuple[Hashable, ...], int] = {}
    for chain in flow.chains():
        layers = [flow.layer(x) for x in chain]
        keys = tuple(map(traits, layers))
        for size in range(2, _LONGEST_PERIOD + 1):
            for start in range(len(chain) - size):
                period, count, first = keys[start : start + size], 1, layers[start]
                while keys[start + count * size :][:size] == period:
                    count += 1
                part = layers[start : start + size]
                are_blocks = {isinstance(x, Instance) and not x.block.is_unit for x in part}
                if len(are_blocks) > 1:
                    continue
                fewest = 2 if all(are_blocks) and len(flow.operands(chain[start])) > 1 else 3
                if first and first.has_weights and len(set(period)) == size and count >= fewest:
                    runs[period] = max(runs.get(period, 0), count * size)
    return runs


def find_alternating_layers(flow: Dataflow, blocks: Blocks) -> None:
    """A few layers that follow each other again and again, as attention and feed-forward do."""
    periods = _periods(flow)
    for period in sorted(periods, key=lambda x: -periods[x]):
        if period in _periods(flow):
            alike = (
                region
                for region in _windows(flow, len(period))
                if tuple(traits(flow.layer(x)) for x in region.statements) == period
            )
            blocks.extract(_disjoint(alike), family=period)
