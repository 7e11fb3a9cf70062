"""Block classes: regions of one structure, and those that only lack a part of it."""

from __future__ import annotations

import collections
import dataclasses
import itertools
from collections.abc import Collection, Hashable, Iterator, Sequence

from .. import text
from ..attributes import Attribute
from ..method import Statement
from .constructors import parse_constructor, with_shape
from .dataflow import Dataflow, Function

#: How many statements of a class may be optional.
_MOST_OPTIONAL = 3
UNITS = "units"


@dataclasses.dataclass
class Region:
    """Statements of which only the last is read from outside. `inputs` has the main one first."""

    statements: list[Statement]
    inputs: list[str]


@dataclasses.dataclass(eq=False)
class Block:
    """A class. `template` is one of its regions that has all of the statements."""

    template: Region
    instances: list[Instance] = dataclasses.field(default_factory=list)
    #: Classes are merged only within one family.
    family: Hashable = None

    @property
    def is_unit(self) -> bool:
        """Whether it is a layer with its normalization and activation."""
        return self.family == UNITS

    @property
    def optional(self) -> set[int]:
        """The positions of the statements that some instance lacks."""
        return {i for x in self.instances for i, found in enumerate(x.statements) if found is None}


@dataclasses.dataclass(eq=False, kw_only=True)
class Instance(Attribute):
    """An attribute of a block's class. It has a statement, or None, for each of the template's."""

    block: Block
    statements: list[Statement | None]
    members: list[Attribute]

    @property
    def has_weights(self) -> bool:
        """Whether any of its members has weights."""
        return any(member.has_weights for member in self.members)


def kind_of(attribute: Attribute) -> Hashable:
    """What attributes must share to be one member of a class."""
    if isinstance(attribute, Instance):
        return attribute.block
    if isinstance(attribute, Function):
        return "nn.Flatten" if attribute.constructor == "nn.Flatten()" else "activation"
    if attribute.kind != "layer":
        return attribute.kind, with_shape(attribute.constructor, "")
    return attribute.constructor.partition("(")[0]


def traits(attribute: Attribute | None) -> Hashable:
    """`kind_of`, but also telling pointwise and depthwise convolutions from others."""
    if isinstance(attribute, Instance) and attribute.block.is_unit:
        return tuple(map(traits, attribute.members))
    if attribute is not None and attribute.constructor.startswith("nn.Conv"):
        arguments = parse_constructor(attribute.constructor).arguments
        depthwise = arguments["groups"] == arguments["in_channels"] != "1"
        return (
            "pointwise" if arguments["kernel_size"] == "1" else "depthwise" if depthwise else "conv"
        )
    return attribute and kind_of(attribute)


def is_residual(flow: Dataflow, region: Region, statement: Statement) -> bool:
    """Whether `statement` adds the region's input to another value."""
    outline = flow.outline(statement)
    return outline.text == "V + V" and outline.values.count(region.inputs[0]) == 1


def joins_branches(flow: Dataflow, block: Block) -> bool:
    """Whether the last statement that reads several values is a concatenation."""
    joins = [x for x in block.template.statements if len(set(flow.operands(x))) > 1]
    return bool(joins) and flow.outline(joins[-1]).text.startswith("torch.cat")


def bypass(flow: Dataflow, region: Region, statement: Statement) -> str | None:
    """The value that stands for a statement's result where it is left out, if it can be."""
    values, layer = flow.outline(statement).values, flow.layer(statement)
    if is_residual(flow, region, statement):
        return next(value for value in values if value != region.inputs[0])
    if layer is None or len(values) != 1 or flow.members(region.statements).count(layer) != 1:
        return None
    return values[0]


def structure(flow: Dataflow, region: Region, skipped: Collection[int] = ()) -> Hashable:
    """A key that is equal for regions that one class can compute, if `skipped` are left out."""
    values = {name: (-1, index) for index, name in enumerate(region.inputs)}
    members: dict[Attribute, int] = {}
    rows: list[Hashable] = []
    for position, statement in enumerate(region.statements):
        if position in skipped:
            values[statement.targets[0]] = values[str(bypass(flow, region, statement))]
            continue
        outline = flow.outline(statement)
        used = [
            (members.setdefault(x, len(members)), kind_of(x)) for x in flow.members([statement])
        ]
        rows.append((outline.text, *(values[name] for name in outline.values), *used))
        values |= {name: (len(rows), index) for index, name in enumerate(statement.targets)}
    return len(region.inputs), *rows


def omissions(flow: Dataflow, block: Block, count: int) -> Iterator[tuple[int, ...]]:
    """Each choice of `count` statements that an instance of `block` could lack."""
    template, optional = block.template, block.optional
    choices = [i for i, x in enumerate(template.statements) if bypass(flow, template, x)]
    for skipped in itertools.combinations(choices, count) if count <= _MOST_OPTIONAL else ():
        if len(optional.union(skipped)) <= _MOST_OPTIONAL:
            yield skipped


def aligned(
    statements: Sequence[Statement | None], skipped: Collection[int]
) -> list[Statement | None]:
    """`statements`, with None put in at the positions `skipped`."""
    rest = iter(statements)
    return [None if i in skipped else next(rest) for i in range(len(statements) + len(skipped))]


def likeness(flow: Dataflow, block: Block, statements: Sequence[Statement | None]) -> int:
    """How many of `statements` have the traits that an instance of `block` has there."""

    def at(row: Sequence[Statement | None], position: int) -> Hashable:
        return (statement := row[position]) and traits(flow.layer(statement))

    return sum(
        any(at(x.statements, i) == at(statements, i) for x in block.instances)
        for i, statement in enumerate(statements)
        if statement is not None
    )


class Blocks:
    """The classes found so far."""

    def __init__(self, flow: Dataflow) -> None:
        self._flow, self.all = flow, list[Block]()

    def _absorb(self, larger: Block, smaller: Block) -> bool:
        """Move the instances of `smaller` to `larger`, if they only lack some of its statements."""
        flow, rows = self._flow, smaller.template.statements
        count, wanted = (
            len(larger.template.statements) - len(rows),
            structure(flow, smaller.template),
        )
        if not 0 <= count < len(rows) or larger.family != smaller.family:
            return False
        choices = [
            skipped
            for skipped in omissions(flow, larger, count)
            if structure(flow, larger.template, skipped) == wanted
        ]
        if not choices:
            return False
        skipped = max(choices, key=lambda x: likeness(flow, larger, aligned(rows, x)))
        for instance in smaller.instances:
            instance.block, instance.statements = larger, aligned(instance.statements, skipped)
        larger.instances += smaller.instances
        return True

    def _instances(self, block: Block, regions: Sequence[Region]) -> list[tuple[Region, Instance]]:
        """Regions with the same weights share an instance. Weights cannot be in two."""
        flow, groups = self._flow, collections.defaultdict(list)
        for region in regions:
            members = [x.identity for x in flow.members(region.statements)]
            numbers = [n for x in region.statements for n in flow.outline(x).numbers]
            stateless = all(isinstance(member, str) for member in members)
            groups[region.statements[0] if stateless else (*members, *numbers)].append(region)
        pairs = []
        for group in groups.values():
            uses = flow.count_uses(x for region in group for x in region.statements)
            if all(flow.uses[x] == count for x, count in uses.items() if x.has_weights):
                statements = group[0].statements
                inner = list(flow.count_uses(statements))
                label = next((x.label for x in inner if x.has_weights), "")
                instance = Instance(
                    "", "", label=label, block=block, statements=[*statements], members=inner
                )
                block.instances.append(instance)
                pairs += [(region, instance) for region in group]
        return pairs

    def extract(self, regions: Sequence[Region], fewest: int = 2, family: Hashable = None) -> bool:
        """Replace each region by a call, if its class has `fewest` instances. Was any replaced?"""
        groups = collections.defaultdict(list)
        for region in regions:
            groups[structure(self._flow, region)].append(region)
        pairs, blocks = [], list(self.all)
        for group in groups.values():
            block = Block(group[0], family=family)
            pairs += self._instances(block, group)
            blocks += [block] * bool(block.instances)
        blocks.sort(key=lambda x: (-len(x.template.statements), -len(x.instances)))
        merged: list[Block] = []
        for block in blocks:
            if not any(self._absorb(larger, block) for larger in merged):
                merged.append(block)
        calls = collections.Counter(x for _, x in pairs)
        self.all = [x for x in merged if sum(calls[y] or 1 for y in x.instances) >= fewest]
        return self._call([(region, x) for region, x in pairs if x.block in self.all])

    def adopt(self, block: Block, regions: Sequence[Region], skipped: Collection[int]) -> bool:
        """Make `regions` instances of `block` that lack the statements `skipped`."""
        pairs = self._instances(block, regions)
        for instance in {x for _, x in pairs}:
            instance.statements = aligned(instance.statements, skipped)
        return self._call(pairs)

    def _call(self, pairs: Sequence[tuple[Region, Instance]]) -> bool:
        replacements: dict[Statement, list[Statement]] = {}
        for region, instance in pairs:
            layer = f"self.{instance.name}" if instance.name else self._flow.add(instance)
            call = text.parse(text.call(layer, *region.inputs))
            replacements |= {statement: [] for statement in region.statements}
            replacements[region.statements[-1]] = [Statement(region.statements[-1].targets, call)]
        self._flow.replace(replacements)
        return bool(pairs)
